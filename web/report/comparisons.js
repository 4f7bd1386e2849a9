/** @import { Results, Compared } from "./results" */
import { element, paragraph, section, table } from "../shared/dom.js";
import { figure, grey, quantity, red } from "../shared/figure.js";
import { capitalised, counted, fixed, measure, percent, pValue, withInterval } from "../shared/format.js";
import { forestChart, panels, rocChart } from "./charts.js";
import { metricName, qNote } from "./terms.js";

/** Rows that were evaluated on the same folds, each against the first. @param {string} caption @param {Compared[]} rows @param {Results} results */
export function comparisonTable(caption, rows, results) {
  return table(
    caption,
    ["", `${metricName(results)} (95 % interval)`, "Difference", "p", "q"],
    rows.map((row) =>
      row.not_run
        ? [row.name, `not run: ${row.not_run}`, "", "", ""]
        : [
            capitalised(row.name),
            withInterval(row),
            ...("difference" in row ? [fixed(row.difference), pValue(row.p_value), pValue(row.q_value)] : ["", "", ""]),
          ],
    ),
    { note: `Differences are from the first row, by the Nadeau–Bengio corrected t-test. ${qNote}` },
  );
}

/** @param {Results} results */
function permutationFigure(results) {
  const { observed, permuted } = results.permutation;
  if (permuted.length === 0) return paragraph("No permutation test was run.");
  const repeats = counted(results.settings.protocol.permutation_repeats, "repeat");
  const values = permuted.filter((value) => value != null);
  const bounded = results.outcome.chance > 0;
  const step = bounded ? 0.02 : (Math.max(observed, ...values) - Math.min(observed, ...values)) / 40 || 0.01;
  const bins = values.map((value) => Math.floor(value / step));
  const bars = [...new Set(bins)].map((bin) => ({
    value: bin * step,
    end: (bin + 1) * step,
    count: bins.filter((own) => own === bin).length,
  }));
  const x = quantity("value", metricName(results), bounded ? { domain: [0, 1] } : { zero: false, padding: 10 });
  const y = { ...quantity("count", "Shuffles", { zero: true }), axis: { tickMinStep: 1, tickCount: 3 } };
  return figure(
    "permutations",
    `The whole analysis, refitted on ${permuted.length} shuffles of the outcome among people (grey) and on the true outcome (red), each with ${repeats}. p = ${pValue(results.headline.p_value)}.`,
    {
      width: 600,
      height: 110,
      layer: [
        {
          data: { values: bars },
          mark: { type: "rect", color: grey, stroke: "#fff" },
          encoding: { x, x2: { field: "end" }, y, y2: { datum: 0 } },
        },
        {
          data: { values: [{ value: observed }] },
          mark: { type: "rule", color: red, strokeWidth: 2 },
          encoding: { x },
        },
      ],
    },
  );
}

/** @param {Compared[]} models */
function callsTable(models) {
  const threshold = models[0].calls?.threshold;
  if (models.length < 2 || threshold == null) return null;
  return table(
    `Each model’s calls at a score of ${measure(threshold)}, fixed in advance.`,
    ["", "Sensitivity", "Specificity", "Accuracy"],
    models.map(({ name, calls }) => [
      capitalised(name),
      ...[calls?.sensitivity, calls?.specificity, calls?.accuracy].map((share) => withInterval(share, percent)),
    ]),
  );
}

/** @param {Compared[]} models */
function classParts(models) {
  if (!models[0].classes) return [];
  const rows = models.flatMap(({ name, accuracy, classes = [] }) => [
    [`${capitalised(name)}: accuracy ${percent(accuracy?.value)}`, "", "", "", ""],
    ...classes.map((own) => [
      element("span", { class: "indented" }, own.name),
      withInterval(own.precision),
      withInterval(own.recall),
      fixed(own.f1),
      withInterval(own.auc),
    ]),
  ]);
  const charts = models.map(({ name, classes = [] }) => ({
    ...rocChart(classes),
    width: 185,
    height: 185,
    title: { text: capitalised(name), limit: 235 },
  }));
  return [
    table("Each model, for each class against the rest.", ["", "Precision", "Recall", "F1", "AUC"], rows),
    figure("models-roc", "Each model’s ROC curves, with pointwise 95 % bands.", panels(charts)),
  ];
}

/** @param {Results} results */
function matchedTable(results) {
  if (!results.matched) return null;
  const { covariate, models, means_before: before, means_after: after } = results.matched;
  const means =
    before && after
      ? ` The groups’ means were ${before.map(measure).join(" and ")}, and are now ${after.map(measure).join(" and ")}.`
      : "";
  return comparisonTable(
    `In the ${models[0].participants} people who could be paired on ${covariate}.${means}`,
    models,
    results,
  );
}

/** @param {Compared[]} compared */
function comparedCorrelations(compared) {
  const { targets } = compared[0];
  if (!targets) return null;
  return table(
    "Spearman’s ρ with each outcome (95 % interval), on those folds.",
    ["", ...targets.map(({ name }) => name)],
    compared.map((row) => [
      capitalised(row.name),
      ...(row.targets ?? []).map(({ spearman }) => withInterval(spearman)),
    ]),
  );
}

/** @param {Results} results */
export function comparisonSection(results) {
  const { models, baselines, modalities, compared } = results;
  const against = [{ ...models[0], name: "The model" }, ...baselines];
  /** @param {string} title @param {Node | null | undefined | false} content */
  const part = (title, content) => (content ? [element("h3", {}, title), content] : []);
  return section(
    "Is it better than knowing less?",
    paragraph(
      "A model is only worth its data if it beats what could be guessed without them. These baselines had the same people and folds.",
    ),
    figure(
      "baselines",
      "The model and its baselines, with 95 % intervals. The dashed line is chance.",
      forestChart(against, metricName(results), results.outcome.chance),
    ),
    comparisonTable("The model against its baselines.", against, results),
    permutationFigure(results),
    ...part(
      "Other models of this recipe",
      models.length > 1 &&
        comparisonTable(
          "The first model is the headline, named in advance. The best of the others would be an optimistic figure.",
          models,
          results,
        ),
    ),
    callsTable(models),
    ...classParts(models),
    ...part(
      "Each kind of data",
      modalities &&
        comparisonTable(
          `Together and alone, in the ${modalities[0].participants} people who have every kind.`,
          modalities,
          results,
        ),
    ),
    ...part(
      "Other recipes",
      compared &&
        comparisonTable(
          `On the same folds of the ${compared[0].participants} people whom all include.`,
          compared,
          results,
        ),
    ),
    compared && comparedCorrelations(compared),
    ...part("Matched subsample", matchedTable(results)),
  );
}
