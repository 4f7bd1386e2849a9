import { ask } from "./server.js";

/** @typedef {import("./view").DueTask} DueTask */

/** @param {DueTask} task */
export const sittingOf = (task) => [task.name, task.keyboard, task.sitting].filter((part) => part !== "").join("/");

/** Finished work, which stays on the device until the server has acknowledged it. */
export class Outbox {
  #shelf;
  #finished;
  #sending = Promise.resolve();

  /** @param {import("./shelf.js").Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
    this.#finished = new Set(shelf.under("unsent/").map(([, item]) => item.sitting));
  }

  /** Whether the task is done, though the server may not know it yet. @param {DueTask} task */
  holds(task) {
    return this.#finished.has(sittingOf(task));
  }

  get isEmpty() {
    return this.#shelf.under("unsent/").length === 0;
  }

  /** @returns {"unsent" | "unsaved" | "refused" | null} */
  get trouble() {
    if (!this.isEmpty) return this.#shelf.isSafe ? "unsent" : "unsaved";
    return this.#shelf.under("refused/").length > 0 ? "refused" : null;
  }

  /** @param {string} id @param {DueTask} task @param {object} upload */
  add(id, task, upload) {
    this.#finished.add(sittingOf(task));
    this.#shelf.put(`unsent/${id}`, { id, sitting: sittingOf(task), upload });
  }

  /** Sends what it can. An upload keeps its id, so one whose acknowledgement was lost still counts once. */
  flush() {
    return (this.#sending = this.#sending.then(() => this.#send()));
  }

  async #send() {
    for (const [name, item] of this.#shelf.under("unsent/")) {
      const response = await ask("PUT", `/uploads/${item.id}`, item.upload);
      // A hotel's or a proxy's page is neither an acknowledgement nor a refusal.
      const answer = await response?.json().catch(() => null);
      const refused = answer?.error && [400, 403, 409, 413].includes(response?.status ?? 0);
      if (!answer?.stored && !refused) return;
      // A conflict means that the server has this sitting already.
      if (refused && response?.status !== 409) this.#shelf.put(`refused/${item.id}`, item);
      this.#shelf.remove(name);
    }
  }
}
