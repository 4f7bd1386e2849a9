/** @import { Results } from "./results" */

const metricNames = { auc: "AUC", balanced_accuracy: "Balanced accuracy", r2: "R²", c_index: "C-index" };

/** @param {Results} results */
export const metricName = (results) => metricNames[results.headline.metric];

export const qNote = "q is p adjusted for the number of tests (Benjamini–Hochberg).";

/** "a, b and c". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
