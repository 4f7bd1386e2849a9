import { element } from "../shared/dom.js";
import { categoryOf } from "./key_log.js";
import { say } from "./words.js";

/** @typedef {import("./view").KeyKind} KeyKind */

/**
 * How far a tap is from the key's middle, in the key's own width and height: 0.5 is on its edge.
 * @param {PointerEvent} tap @param {HTMLElement} key
 */
function tapDistance(tap, key) {
  const box = key.getBoundingClientRect();
  const distance = Math.hypot((tap.clientX - box.left) / box.width - 0.5, (tap.clientY - box.top) / box.height - 0.5);
  return Math.round(Math.min(distance, 100) * 1000) / 1000;
}

/** @param {HTMLTextAreaElement} field @param {string} text Empty to delete backwards. */
function edit(field, text) {
  const { selectionStart: start, selectionEnd: end, value } = field;
  if (text && value.length >= field.maxLength) return;
  const deleted = text || start < end ? "" : ([...value.slice(0, start)].at(-1) ?? "");
  const atEnd = end === value.length;
  field.setRangeText(text, start - deleted.length, end, "end");
  if (atEnd) field.scrollTop = field.scrollHeight;
  field.dispatchEvent(new Event("input"));
}

/**
 * Our own keyboard, since a phone's hides the timing of its keys.
 * @param {HTMLTextAreaElement} field
 * @param {import("./key_log.js").KeyLog} log
 */
export function touchKeyboard(field, log) {
  /** @type {(() => void)[]} */
  const relabels = [];
  let shifted = false;

  /** @param {boolean} on */
  function setShift(on) {
    shifted = on;
    for (const relabel of relabels) relabel();
  }

  /**
   * @param {string} label @param {Record<string, string>} attributes @param {() => void} act
   * @param {KeyKind} [kind] Modifiers have none, and are not logged.
   */
  function key(label, attributes, act, kind) {
    const button = element("button", { type: "button", tabindex: "-1", ...attributes }, label);
    button.addEventListener("pointerdown", (tap) => {
      button.setPointerCapture(tap.pointerId);
      if (kind) log.press(tap.pointerId, { ...kind, tap_distance: tapDistance(tap, button) }, tap.timeStamp);
      act();
    });
    button.addEventListener("pointerup", (tap) => log.release(tap.pointerId, tap.timeStamp));
    button.addEventListener("pointercancel", () => log.interrupt());
    // Voice control and switches click with no pointer, and so with no timing.
    button.addEventListener("click", (click) => {
      if (click.detail > 0 || /** @type {PointerEvent} */ (click).pointerType) return;
      log.interrupt();
      act();
    });
    return button;
  }

  /** @param {string} character @param {Omit<KeyKind, "key">} place */
  function characterKey(character, place) {
    const shown = () => (shifted ? character.toLocaleUpperCase() : character);
    const type = () => {
      edit(field, shown());
      if (shifted) setShift(false);
    };
    const button = key(character, {}, type, { key: categoryOf(character), ...place });
    relabels.push(() => (button.textContent = shown()));
    return button;
  }

  function shiftKey() {
    const attributes = { class: "wide sign", "aria-label": say("keyboard.shift"), "aria-pressed": "false" };
    const button = key("⇧", attributes, () => setShift(!shifted));
    relabels.push(() => button.setAttribute("aria-pressed", String(shifted)));
    return button;
  }

  /** @param {"letters" | "symbols"} name */
  function layer(name) {
    const zones = ["top", "home", "bottom"];
    const rows = say(`keyboard.${name}`)
      .split(" ")
      .map((row, index) =>
        [...row].map((character, column) =>
          characterKey(
            character,
            name === "letters" ? { zone: zones[index], hand: column < 5 ? "left" : "right" } : {},
          ),
        ),
      );
    const erase = () => edit(field, "");
    rows.at(-1)?.unshift(shiftKey());
    rows
      .at(-1)
      ?.push(key("⌫", { class: "wide sign", "aria-label": say("keyboard.backspace") }, erase, { key: "backspace" }));
    return element("div", {}, ...rows.map((row) => element("div", { class: "row" }, ...row)));
  }

  const letters = layer("letters");
  const symbols = layer("symbols");
  symbols.hidden = true;
  const switcher = key(say("keyboard.to_symbols"), { class: "wide" }, () => {
    [letters.hidden, symbols.hidden] = [symbols.hidden, letters.hidden];
    switcher.textContent = say(letters.hidden ? "keyboard.to_letters" : "keyboard.to_symbols");
  });
  const lastRow = element(
    "div",
    { class: "row" },
    switcher,
    characterKey(",", {}),
    key(say("keyboard.space"), { class: "space" }, () => edit(field, " "), { key: "space", hand: "neither" }),
    characterKey(".", {}),
    key("↵", { class: "wide sign", "aria-label": say("keyboard.enter") }, () => edit(field, "\n"), { key: "enter" }),
  );
  const attributes = { class: "keyboard", role: "group", "aria-label": say("keyboard.name") };
  const keyboard = element("div", attributes, letters, symbols, lastRow);
  // The field keeps the focus and its caret, and a long press opens no menu.
  for (const name of ["mousedown", "contextmenu"]) keyboard.addEventListener(name, (event) => event.preventDefault());
  field.inputMode = "none";
  field.addEventListener("keydown", () => log.interrupt());
  return keyboard;
}
