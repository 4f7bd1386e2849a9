import { element } from "../shared/dom.js";
import { button, choices, notice, showStep } from "./screen.js";
import { ask } from "./server.js";
import { say } from "./words.js";

/** @param {import("./view").Question} question @param {() => void} proceed */
export function showQuestion({ name, text, choices: offered }, proceed) {
  const status = notice();
  const number = element("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
  const radios = offered.map((value) => element("input", { type: "radio", name: "answer", value }));
  /** @param {string} answer */
  async function send(answer) {
    const response = await ask("POST", "/answers", { name, answer });
    if (response && [200, 401, 403].includes(response.status)) proceed();
    else status.textContent = say(response?.status === 400 ? "question.invalid" : "needs_connection");
  }
  function submit() {
    const answer =
      offered.length > 0 ? radios.find((radio) => radio.checked)?.value : number.value.trim().replace(",", ".");
    if (answer) send(answer);
    else status.textContent = say("question.invalid");
  }
  const fields =
    offered.length > 0
      ? radios.map((radio) => element("label", {}, radio, radio.value))
      : [element("label", {}, say("question.number"), number)];
  showStep(
    say("question.title"),
    element("fieldset", {}, element("legend", {}, text), ...fields),
    status,
    choices(
      button(say("task.send"), submit, "main"),
      button(say("question.decline"), () => send(""), "quiet"),
    ),
  );
}
