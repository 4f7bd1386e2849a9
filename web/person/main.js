/** @import { Person } from "./person" */
import { element, pageData, paragraph, section, table } from "../shared/dom.js";
import { byHorizon, capitalised, fixed, measure, percent, withInterval } from "../shared/format.js";

const mostMeasures = 60;

/** @param {Person} person */
function resultParts({ probabilities = [], estimates = [], horizon, time_column: column, threshold, predicted }) {
  /** @param {string} name */
  const subject = (name) => (horizon ? `Risk of ${name} ${byHorizon(horizon, column)}` : `Probability of ${name}`);
  return [
    ...probabilities.map((own) =>
      element("p", { class: "result" }, `${subject(own.name)}: ${withInterval(own, percent)}`),
    ),
    threshold != null &&
      paragraph(`The study’s threshold is ${percent(threshold)}, so the model’s call is ${predicted}.`),
    probabilities.length > 0 &&
      element(
        "p",
        { class: "note" },
        "Probabilities hold where the condition is as common as it was in the training study. An interval is a 95 % interval, for the model’s calibration alone.",
      ),
    estimates.length > 0 &&
      table(
        "Estimates, with the interval that holds the true value for nine people in ten.",
        ["", "Estimate (90 % interval)", "Shown to be predictable"],
        estimates.map((own) => [own.name, withInterval(own, measure), own.predictable ? "yes" : "no"]),
      ),
  ];
}

/** The grey band is two standard deviations each way. @param {number | null} t */
const place = (t) =>
  t != null &&
  element("span", { class: "place" }, element("span", { style: `left: ${50 + 12.5 * Math.max(-4, Math.min(4, t))}%` }));

/** @param {Person} person */
function measureSection({ measures = [], reference }) {
  if (measures.length === 0) return null;
  const shown = [...measures].sort((a, b) => Math.abs(b.t ?? 0) - Math.abs(a.t ?? 0)).slice(0, mostMeasures);
  const unadjusted = shown.some(({ adjusted, t }) => !adjusted && t != null);
  return section(
    "Measures",
    paragraph(
      reference
        ? `Each is set against ${reference}, at this person’s age, sex and education where those are known. About one measure in twenty lies outside the grey band by chance.`
        : "This model holds no norms. Run its study again to add them.",
    ),
    table(
      shown.length < measures.length
        ? `The ${shown.length} most unusual of ${measures.length} measures.`
        : "The measures, most unusual first.",
      ["", "Value", "Expected", "t", "Share who are lower", ""],
      shown.map((own) => [
        `${own.name}${own.unit && ` (${own.unit})`}${own.adjusted || own.t == null ? "" : " †"}`,
        measure(own.value),
        measure(own.expected),
        fixed(own.t, 1),
        percent(own.below),
        place(own.t),
      ]),
      {
        note: `t is Crawford and Garthwaite’s, which allows for a small reference group.${unadjusted ? " † Not adjusted for age, sex or education." : ""}`,
      },
    ),
  );
}

/** @param {string | false} text */
const banner = (text) => text && element("p", { class: "banner" }, text);

/** @type {Person} */
const person = pageData();
document
  .querySelector("main")
  ?.replaceChildren(
    element(
      "div",
      {},
      element("h1", {}, `Participant ${person.participant} ${person.occasion}`),
      banner(person.simulated && "The model was trained on simulated data, and says nothing about real people."),
      banner(!person.usable && "The model was not shown to beat chance, so its scores should not be used."),
      banner(person.note && `${capitalised(person.note)}.`),
      ...resultParts(person),
      measureSection(person),
      element("p", { class: "byline" }, `The model: ${person.model} For research only: this is not a diagnosis.`),
    ),
  );
document.body.dataset.ready = "true";
