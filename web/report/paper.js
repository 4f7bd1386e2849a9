/** @import { Results } from "./results" */
import { element, paragraph, section, table } from "../shared/dom.js";

/** @param {Results} results */
export function paperSection({
  methods,
  checklist,
  recipe,
  study,
  external_details: external,
  version,
  input_hash: hash,
}) {
  const credits = [study.credit, external?.study.credit].filter(Boolean).join(" ");
  return section(
    "For the paper",
    element("h3", {}, "Methods"),
    element("p", { id: "methods" }, methods.paragraph),
    recipe.source && paragraph(`The recipe follows ${recipe.source}`),
    credits && paragraph(`Data: ${credits}`),
    table(
      "The TRIPOD+AI items that this run can answer. The others, such as setting, sample size and ethics, are for the authors.",
      ["Item", "Topic", "Answer"],
      checklist.map(({ item, topic, answer }) => [item, topic, answer]),
      { prose: true },
    ),
    element(
      "p",
      { class: "byline" },
      `Inkling ${version}. Input hash ${hash.slice(0, 16)}. Every figure here is in results.json.`,
    ),
  );
}
