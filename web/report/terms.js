/** @import { Results } from "./results" */

const metricNames = { auc: "AUC", balanced_accuracy: "Balanced accuracy", r2: "R²" };

/** @param {Results} results */
export const metricName = (results) => metricNames[results.headline.metric];

export const qNote = "q is p adjusted for the number of tests (Benjamini–Hochberg).";
