import { paragraph } from "../shared/dom.js";
import { setClock } from "./clock.js";
import { showConsent, showStop, showStopped } from "./consent.js";
import { Outbox, sittingOf } from "./outbox.js";
import { button, choices, nameStudy, notice, showStep } from "./screen.js";
import { ask } from "./server.js";
import { Shelf } from "./shelf.js";
import { doTask } from "./task.js";
import { say, useWordingOf } from "./words.js";

/** @type {import("./view").View} */
let view;
/** @type {Shelf} */
let shelf;
/** @type {Outbox} */
let outbox;
/** Tasks that were put off go to the end of the line. @type {string[]} */
const skipped = [];
/** Work was finished since the server last said what is due. */
let stale = false;

/** @type {import("./consent.js").Actions} */
const actions = {
  back: () => showNext(),
  post: async (path, body) => {
    const response = await ask("POST", path, body);
    // A conflict means that the consent text has just changed, and the page then shows the new one.
    if (response?.ok || response?.status === 409) await open();
    else showOffline();
  },
};

function showOffline() {
  showStep(say("offline.title"), paragraph(say("offline.body")), choices(button(say("offline.retry"), open, "main")));
}

/** @returns {Promise<"fresh" | "bad_link" | "offline">} */
async function refresh() {
  const response = await ask("GET", "");
  if (response?.status === 401) return "bad_link";
  const fresh = response?.ok && (await response.json().catch(() => null));
  if (!fresh) return "offline";
  view = fresh;
  shelf ??= new Shelf(view.participant);
  outbox ??= new Outbox(shelf);
  setClock(view.now_ms);
  useWordingOf(view);
  nameStudy(view);
  return "fresh";
}

/** Sends finished work, then asks what is due. Says whether both were done. */
async function catchUp() {
  await outbox.flush();
  stale = !outbox.isEmpty || (await refresh()) !== "fresh";
  return !stale;
}

async function open() {
  const result = await refresh();
  if (result === "bad_link") showStep(say("bad_link.title"), paragraph(say("bad_link.body")));
  else if (result === "offline") showOffline();
  else showNext();
}

function showNext(justFinished = false) {
  if (view.state === "stopped" || view.state === "wants_erasure") {
    shelf.clear();
    showStopped(view, actions);
  } else if (view.consent.given) {
    showHome(justFinished);
  } else {
    showConsent(view, actions);
  }
}

function tasksLeft() {
  const place = (/** @type {import("./view").DueTask} */ task) => skipped.lastIndexOf(sittingOf(task));
  return view.due.filter((task) => !outbox.holds(task)).sort((a, b) => place(a) - place(b));
}

/** @param {import("./view").DueTask} task */
function startTask(task) {
  return doTask(task, shelf, outbox, async (end) => {
    if (end === "offline") return showOffline();
    if (end === "skipped") skipped.push(sittingOf(task));
    if (end === "finished") {
      // A slow connection is not waited for: the home screen goes on trying.
      stale = true;
      await Promise.race([catchUp(), new Promise((resolve) => setTimeout(resolve, 2000))]);
    }
    showNext(end === "finished");
  });
}

function nextVisit() {
  if (!view.next_day) return say("home.finished");
  const options = /** @type {const} */ ({ weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });
  return say("home.next", { day: new Date(view.next_day).toLocaleDateString(view.language, options) });
}

/** @param {boolean} justFinished */
function showHome(justFinished) {
  const tasks = tasksLeft();
  const behind = stale || !outbox.isEmpty;
  const status = notice(outbox.trouble ? say(outbox.trouble) : justFinished && !behind ? say("sent") : "");
  const leaving = showStep(
    say(tasks.length === 0 && !behind ? "home.done" : justFinished ? "home.thanks" : "home.title"),
    status,
    tasks.length > 0 ? paragraph(say("home.due", { count: String(tasks.length) })) : !behind && paragraph(nextVisit()),
    view.may_record && tasks.length === 0 && paragraph(say("home.recorder")),
    choices(
      tasks.length > 0 && button(say("home.start"), () => startTask(tasks[0]), "main"),
      button(say("home.stop"), () => showStop(actions), "quiet"),
    ),
  );

  async function retry() {
    if (behind && (await catchUp()) && !leaving.aborted) showNext(true);
  }
  const timer = setInterval(retry, 10_000);
  leaving.addEventListener("abort", () => clearInterval(timer));
  addEventListener("online", retry, { signal: leaving });
  // A tab that was left open overnight has new tasks.
  document.addEventListener("visibilitychange", () => document.hidden || behind || open(), { signal: leaving });
  retry();
}

addEventListener("hashchange", () => location.reload());
addEventListener("beforeunload", (event) => shelf?.isSafe === false && event.preventDefault());
open();
