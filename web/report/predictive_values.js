/** @import { Performance, ClassResult } from "./results" */
import { element, paragraph } from "../shared/dom.js";
import { percent } from "../shared/format.js";

/** Bayes' rule. @param {number} sensitivity @param {number} specificity @param {number} prevalence */
function valuesAt(sensitivity, specificity, prevalence) {
  const [found, missed] = [sensitivity * prevalence, (1 - sensitivity) * prevalence];
  const [cleared, alarmed] = [specificity * (1 - prevalence), (1 - specificity) * (1 - prevalence)];
  return [found / (found + alarmed), cleared / (cleared + missed)].map((share) => (Number.isNaN(share) ? null : share));
}

/** @param {Performance} performance @param {ClassResult[]} classes */
export function predictiveValues({ sensitivity, specificity }, [controls, cases]) {
  const input = element("input", {
    type: "number",
    id: "prevalence",
    min: "0.1",
    max: "99.9",
    step: "any",
    value: "10",
  });
  const outputs = ["ppv", "npv"].map((id) => element("dd", { id }));
  const update = () => {
    const prevalence = input.valueAsNumber > 0 && input.valueAsNumber < 100 ? input.valueAsNumber / 100 : NaN;
    const [value, low, high] = [
      [sensitivity?.value, specificity?.value],
      [sensitivity?.interval[0], specificity?.interval[0]],
      [sensitivity?.interval[1], specificity?.interval[1]],
    ].map(([a, b]) => valuesAt(a ?? NaN, b ?? NaN, prevalence));
    outputs.forEach((output, i) => {
      output.replaceChildren(percent(value[i]), element("small", {}, `${percent(low[i])} to ${percent(high[i])}`));
    });
  };
  input.addEventListener("input", update);
  update();
  const share = percent(cases.participants / (cases.participants + controls.participants));
  return element(
    "div",
    {},
    element("h3", {}, "What a result would mean"),
    paragraph(
      `In this study ${share} of people are cases. Where cases are rarer, more of the positive results are false.`,
    ),
    element("label", { for: "prevalence" }, "Prevalence: ", input, " %"),
    element(
      "dl",
      { class: "keys", "aria-live": "polite" },
      element("div", {}, element("dt", {}, "Positive predictive value"), outputs[0]),
      element("div", {}, element("dt", {}, "Negative predictive value"), outputs[1]),
    ),
    element(
      "p",
      { class: "note" },
      "The ranges take sensitivity and specificity both at their lower limits, then both at their upper ones.",
    ),
  );
}
