import { element, paragraph } from "../shared/dom.js";
import { button, choices, notice, showStep } from "./screen.js";
import { say } from "./words.js";

/**
 * @typedef {object} Actions
 * @property {(path: string, body: object) => void} post Tells the server, then shows what comes next.
 * @property {(erase: boolean) => void} stop
 * @property {() => void} back
 */

/** @param {import("./view").View} view @param {Actions} actions */
export function showConsent({ consent, state }, actions) {
  const decline = () =>
    state === "invited"
      ? showStep(say("declined.title"), paragraph(say("declined.body")), choices(button(say("back"), actions.back)))
      : showStop(actions);
  showStep(
    say("consent.title"),
    state === "active" && notice(say("consent.changed")),
    ...consent.text.split(/\n\s*\n/).map((text) => paragraph(text)),
    element("h2", {}, say("consent.kept")),
    element("ul", {}, ...consent.statements.map((text) => element("li", {}, text))),
    choices(
      button(say("consent.agree"), () => actions.post("/consent", { version: consent.version }), "main"),
      button(say("consent.decline"), decline),
    ),
  );
}

/** @param {Actions} actions */
export function showStop(actions) {
  showStep(
    say("stop.title"),
    paragraph(say("stop.body")),
    choices(
      button(say("back"), actions.back, "main"),
      button(say("stop.keep"), () => actions.stop(false)),
      button(say("stop.erase"), () => confirmErasure(actions)),
    ),
  );
}

/** @param {Actions} actions */
function confirmErasure(actions) {
  showStep(
    say("erase.title"),
    paragraph(say("erase.body")),
    choices(
      button(say("back"), actions.back, "main"),
      button(say("erase.confirm"), () => actions.stop(true)),
    ),
  );
}

/** @param {import("./view").View} view @param {Actions} actions @param {string} news */
export function showStopped(view, actions, news) {
  return showStep(
    say("stopped.title"),
    paragraph(say("stopped.body")),
    notice(news),
    view.state === "wants_erasure"
      ? paragraph(say("erasing.body"))
      : choices(
          button(say("stopped.rejoin"), () => showConsent(view, actions)),
          button(say("stopped.erase"), () => confirmErasure(actions)),
        ),
  );
}
