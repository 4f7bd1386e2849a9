/** @import { Results } from "./results" */
import { paragraph, section } from "../shared/dom.js";
import { capitalised, counted } from "../shared/format.js";
import { featureTable } from "./features.js";

/** @param {Results} results */
export function sumSection(results) {
  if (!results.sums) return null;
  const rows = results.sums.map((sum) => ({
    ...sum,
    name: capitalised(sum.name),
    unit: counted(sum.measures, "measure"),
    definition: "",
    predictor: true,
  }));
  return section(
    "Groups of measures",
    paragraph("Each row adds up a group of measures. A word that is in two of a group’s categories counts twice."),
    featureTable("The sum of each group.", rows, results),
  );
}
