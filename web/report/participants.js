/** @import { Results, Described, KindQuality } from "./results" */
import { element, paragraph, section, table } from "../shared/dom.js";
import { capitalised, counted, measure, percent, pValue, whole } from "../shared/format.js";
import { qNote } from "./terms.js";

/** @param {string} text */
const indented = (text) => element("span", { class: "indented" }, text);

/** @param {Results} results */
function flowTable({ flow }) {
  return table(
    "Who was left out, and why. Each person counts once, for the first reason that applies.",
    ["", "People"],
    [
      ["Found", whole(flow.found)],
      ...flow.excluded.map(({ reason, participants }) => [indented(capitalised(reason)), `−${whole(participants)}`]),
      [element("b", {}, "Included"), element("b", {}, whole(flow.included))],
    ],
  );
}

/** @param {Described} variable @param {number} groups */
function variableRows(variable, groups) {
  const tests = [whole(variable.missing), pValue(variable.p_value), pValue(variable.q_value)];
  if (variable.groups) {
    return [
      [
        capitalised(variable.name),
        ...variable.groups.map(({ mean, sd }) => `${measure(mean)} (${measure(sd)})`),
        ...tests,
      ],
    ];
  }
  const levels = variable.levels ?? [];
  /** @param {number} group */
  const known = (group) => levels.reduce((sum, level) => sum + level.counts[group], 0);
  return [
    [capitalised(variable.name), ...Array(groups).fill(""), ...tests],
    ...levels.map(({ name, counts }) => [
      indented(name),
      ...counts.map((count, group) => (known(group) ? `${count} (${percent(count / known(group))})` : "0")),
      ...tests.map(() => ""),
    ]),
  ];
}

/** @param {Pick<Results, "cohort" | "outcome">} results */
export function cohortTable({ cohort, outcome }, title = "The cohort") {
  const tests =
    outcome.kind === "classes"
      ? "Numbers: Mann–Whitney or Kruskal–Wallis test. Counts: Fisher’s exact or χ² test."
      : `p is for the association with ${outcome.names[0]}, by Spearman’s correlation or the Kruskal–Wallis test.`;
  return table(
    `${title}: mean (SD), or count (share).`,
    ["", ...cohort.groups.map(({ name }) => name), "Missing", "p", "q"],
    [
      ["People", ...cohort.groups.map(({ participants }) => whole(participants)), "", "", ""],
      ...cohort.variables.flatMap((variable) => variableRows(variable, cohort.groups.length)),
    ],
    { note: cohort.variables.length > 0 ? `${tests} ${qNote}` : undefined },
  );
}

/** @param {Results} results */
export function participantSection(results) {
  const { found, included, rows, excluded } = results.flow;
  const count = included === found ? `All ${whole(found)}` : `${whole(included)} of ${whole(found)}`;
  return section(
    "Participants",
    paragraph(`${count} people were included${rows > included ? `, with ${counted(rows, "row")} of data` : ""}.`),
    excluded.length > 0 && flowTable(results),
    cohortTable(results),
  );
}

/** @param {KindQuality} kind */
function qualityTable(kind) {
  const dropped = kind.dropped.reduce((sum, { count }) => sum + count, 0);
  return table(
    `${capitalised(kind.kind)} data.`,
    ["", "Value"],
    [
      ["Files read", whole(kind.files)],
      ["Included people with these data", whole(kind.participants)],
      [`${capitalised(kind.unit)}s analysed`, whole(kind.amount)],
      ["Measures that could not be computed", percent(kind.missing_share)],
      ...kind.notes.map(({ name, least, median, most, share }) =>
        share == null
          ? [`${capitalised(name)}: median and range`, `${measure(median)} (${measure(least)} to ${measure(most)})`]
          : [`${capitalised(name)}: share of recordings`, percent(share)],
      ),
      ["Records set aside, in all files read", whole(dropped)],
      ...kind.dropped.map(({ reason, count }) => [indented(capitalised(reason)), whole(count)]),
    ],
    { note: kind.warnings.filter(Boolean).join(" ") },
  );
}

/** @param {Results} results */
export const qualitySection = (results) => section("Data quality", ...results.quality.map(qualityTable));
