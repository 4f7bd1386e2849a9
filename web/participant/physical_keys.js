import { categoryOf } from "./key_log.js";

/** The keys of each row, by `code`, which names a place on the keyboard whatever the layout. */
const rows = Object.entries({
  number: [..."1234567890"].map((digit) => `Digit${digit}`),
  top: [...[..."QWERTYUIOP"].map((letter) => `Key${letter}`), "BracketLeft", "BracketRight"],
  home: [...[..."ASDFGHJKL"].map((letter) => `Key${letter}`), "Semicolon", "Quote", "Backslash"],
  bottom: [...[..."ZXCVBNM"].map((letter) => `Key${letter}`), "Comma", "Period", "Slash"],
});

/** @param {string} code */
function placeOf(code) {
  for (const [zone, codes] of rows) {
    const column = codes.indexOf(code);
    if (column >= 0) return zone === "number" ? { zone } : { zone, hand: column < 5 ? "left" : "right" };
  }
  if (code === "IntlBackslash") return { zone: "bottom", hand: "left" };
  return code === "Space" ? { hand: "neither" } : {};
}

/** @param {KeyboardEvent} event */
function categoryOfEvent({ key, code }) {
  if (!/^[A-Z]\w/.test(key)) return categoryOf(key);
  if (key === "Enter") return "enter";
  if (key === "Backspace" || key === "Delete") return "backspace";
  if (/^(Arrow|Page|Home|End)/.test(key)) return "navigation";
  return key === "Process" && code.startsWith("Key") ? "letter" : "other";
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {import("./key_log.js").KeyLog} log
 * @param {() => void} onHiddenKey For a phone's own keyboard, which tells a page nothing of its keys.
 */
export function timePhysicalKeys(field, log, onHiddenKey) {
  field.addEventListener("keydown", (event) => {
    // A dead key only changes the next, as Shift does, so that an accented letter counts once.
    if (event.repeat || /^(Dead|Compose|Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Fn|Tab)$/.test(event.key))
      return;
    if (!event.code) onHiddenKey();
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (shortcut || !event.code) log.interrupt();
    else log.press(event.code, { key: categoryOfEvent(event), ...placeOf(event.code) }, event.timeStamp);
  });
  field.addEventListener("keyup", (event) => log.release(event.code, event.timeStamp));
}
