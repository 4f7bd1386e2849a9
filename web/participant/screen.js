import { element } from "../shared/dom.js";
import { closeLink } from "./link.js";
import { say } from "./words.js";

/** @typedef {import("../shared/dom.js").Child} Child */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let study = { study: "", contact: "", participant: "" };
let leaving = new AbortController();

/** @param {{study: string, contact: string, participant: string}} view */
export function nameStudy(view) {
  study = view;
}

/**
 * Replaces all that is shown.
 * @param {string} title @param {string} layout @param {...Child} children
 * @returns {AbortSignal} Aborts when the next screen comes.
 */
export function fillScreen(title, layout, ...children) {
  leaving.abort();
  leaving = new AbortController();
  document.title = study.study ? `${title} – ${study.study}` : title;
  main.className = layout;
  main.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
  scrollTo(0, 0);
  return leaving.signal;
}

/** One step, whose heading a screen reader reads out. @param {string} title @param {...Child} children */
export function showStep(title, ...children) {
  const heading = element("h1", { tabindex: "-1" }, title);
  const signal = fillScreen(
    title,
    "",
    element("p", { class: "study" }, study.study),
    heading,
    ...children,
    study.participant &&
      element(
        "div",
        { class: "whose" },
        say("whose", { id: study.participant }),
        button(say("close"), closeLink, "quiet"),
      ),
    study.contact && element("p", { class: "contact" }, say("contact", { contact: study.contact })),
  );
  heading.focus({ preventScroll: true });
  return signal;
}

let lastPressMs = -Infinity;

/** @param {string} label @param {() => unknown} act @param {"main" | "quiet" | ""} look */
export function button(label, act, look = "") {
  const node = element("button", { type: "button", class: look }, label);
  node.addEventListener("click", (click) => {
    // A tremor's second tap would land on whatever the first one brought up.
    const repeated = click.detail > 1 && click.timeStamp - lastPressMs < 500;
    lastPressMs = click.timeStamp;
    if (!repeated) act();
  });
  return node;
}

/** @param {...Child} buttons */
export const choices = (...buttons) => element("div", { class: "choices" }, ...buttons);

/** Does this now and then, and when the connection returns, until the screen is left. @param {AbortSignal} leaving @param {() => unknown} retry */
export function keepTrying(leaving, retry) {
  const timer = setInterval(retry, 10_000);
  leaving.addEventListener("abort", () => clearInterval(timer));
  addEventListener("online", retry, { signal: leaving });
}

export const notice = (text = "") => element("p", { class: "notice", role: "status" }, text);
