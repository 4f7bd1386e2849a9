/** What one participant has on this device. Where the browser allows no storage, it lasts as long as the page. */
export class Shelf {
  /** @type {Map<string, string>} */
  #unstored = new Map();
  #prefix;

  /** @param {string} participant */
  constructor(participant) {
    this.#prefix = `inkling/${participant}/`;
  }

  /** Whether all of it would survive a reload. */
  get isSafe() {
    return this.#unstored.size === 0;
  }

  /** @param {string} name @param {object} value */
  put(name, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#prefix + name, text);
      this.#unstored.delete(this.#prefix + name);
    } catch {
      this.#unstored.set(this.#prefix + name, text);
    }
  }

  /** @param {string} name */
  remove(name) {
    this.#unstored.delete(this.#prefix + name);
    storage()?.removeItem(this.#prefix + name);
  }

  /** @param {string} name */
  get(name) {
    return new Map(this.under(name)).get(name);
  }

  /** @param {string} start @returns {[string, any][]} Each name that starts so, with its value. */
  under(start) {
    return [...new Map([...Object.entries(storage() ?? {}), ...this.#unstored])]
      .filter(([key]) => key.startsWith(this.#prefix + start))
      .map(([key, text]) => [key.slice(this.#prefix.length), JSON.parse(text)]);
  }

  clear(start = "") {
    for (const [name] of this.under(start)) this.remove(name);
    if ("draft/".startsWith(start)) globalThis.caches?.delete(this.#prefix).catch(() => {});
  }

  /** A draft that is too large for the other storage. Says whether it would survive a reload. @param {string} name @param {Blob} sound */
  putSound(name, sound) {
    return this.#withSounds((sounds) => sounds.put(name, new Response(sound)).then(() => true));
  }

  /** @param {string} name */
  getSound(name) {
    return this.#withSounds(async (sounds) => (await sounds.match(name))?.blob());
  }

  /** @param {string} name */
  removeSound(name) {
    return this.#withSounds((sounds) => sounds.delete(name));
  }

  /** @param {string[]} names */
  keepOnlySounds(names) {
    const wanted = names.map((name) => new Request(name).url);
    return this.#withSounds(async (sounds) => {
      for (const request of await sounds.keys()) if (!wanted.includes(request.url)) await sounds.delete(request);
    });
  }

  /** @template Result @param {(sounds: Cache) => Promise<Result>} use */
  async #withSounds(use) {
    try {
      return await use(await caches.open(this.#prefix));
    } catch {
      return undefined;
    }
  }
}

function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
