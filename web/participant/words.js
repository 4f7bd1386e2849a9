import english from "./wording.json";

/** @type {Record<string, string>} */
let wording = english;

/** @param {import("./view").View} view */
export function useWordingOf(view) {
  wording = view.wording;
  document.documentElement.lang = view.language;
  document.documentElement.dir = wording.direction;
}

/**
 * The text for a key, with each `{name}` filled in.
 * @param {keyof typeof english} key
 * @param {Record<string, string>} values
 */
export function say(key, values = {}) {
  return wording[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
