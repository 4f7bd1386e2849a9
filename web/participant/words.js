import { Shelf } from "./shelf.js";
import english from "./wording.json";

/** The last wording that the server gave, for pages that it cannot give one to: offline, or with a dead link. */
const remembered = new Shelf("wording");
/** @type {Record<string, string>} */
let wording = english;

/** @param {Pick<import("./view").View, "wording" | "language">} view */
export function useWordingOf(view) {
  wording = { ...english, ...view.wording };
  document.documentElement.lang = view.language;
  document.documentElement.dir = wording.direction;
  remembered.put("last", { wording, language: view.language });
}

if (remembered.get("last")) useWordingOf(remembered.get("last"));

/**
 * The text for a key, with each `{name}` filled in.
 * @param {keyof typeof english} key
 * @param {Record<string, string>} values
 */
export function say(key, values = {}) {
  return wording[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
