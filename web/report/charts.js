/** @import { ClassResult, Compared, Curve } from "./results" */
import { blue, diagonal, grey, guide, label, palette, quantity } from "../shared/figure.js";

const unit = { domain: [0, 1] };
const square = { width: 280, height: 280 };

/** Each class keeps one colour through the report. @param {string[]} names */
export const classColour = (names) => ({
  ...label("group"),
  scale: { domain: names, range: palette },
  legend: { symbolOpacity: 1 },
});

/** @param {Curve[]} classes */
export function rocChart(classes) {
  const drawn = classes.filter(({ roc }) => roc);
  const values = drawn.flatMap(({ name, roc = [] }) =>
    [[0, 0, 0, 0], ...roc].map(([x, y, low, high], order) => ({ group: name, x, y, low, high, order })),
  );
  const x = quantity("x", "1 − specificity", unit);
  const color = drawn.length > 1 ? classColour(classes.map(({ name }) => name)) : { value: blue };
  const band = { x, y: quantity("low", "Sensitivity", unit), y2: { field: "high" }, color };
  const line = { x, y: quantity("y", "Sensitivity", unit), order: { field: "order" }, color };
  return {
    ...square,
    data: { values },
    layer: [
      { mark: { type: "area", opacity: drawn.length > 1 ? 0.08 : 0.16 }, encoding: band },
      { mark: { type: "line", strokeWidth: 2 }, encoding: line },
      diagonal(0, 1),
    ],
  };
}

/** @param {{name: string, calibration?: {predicted: number, observed: import("./results").Estimate}[]}[]} classes */
export function calibrationChart(classes) {
  const drawn = classes.filter(({ calibration }) => calibration);
  const values = drawn.flatMap(({ name, calibration = [] }) =>
    calibration.map(({ predicted, observed }) => ({
      group: name,
      x: predicted,
      y: observed.value,
      low: observed.interval[0],
      high: observed.interval[1],
    })),
  );
  const x = quantity("x", "Predicted probability", unit);
  const color = drawn.length > 1 ? classColour(classes.map(({ name }) => name)) : { value: blue };
  return {
    ...square,
    data: { values },
    layer: [
      { mark: "rule", encoding: { x, y: quantity("low", "Observed share", unit), y2: { field: "high" }, color } },
      {
        mark: { type: "circle", size: 55, opacity: 1 },
        encoding: { x, y: quantity("y", "Observed share", unit), color },
      },
      diagonal(0, 1),
    ],
  };
}

/**
 * A dot for each person and a box for the quartiles, a class to a row.
 * @param {[number, number][]} points Class and value.
 * @param {string[]} names
 * @param {{title: string, width: number, row: number, threshold?: number}} layout
 */
export function stripChart(points, names, { title, width, row, threshold }) {
  // The golden ratio spreads neighbouring values apart, the same way each time.
  const values = points.map(([group, x], i) => ({ group: names[group], x, spread: ((i * 0.618) % 1) - 0.5 }));
  const y = {
    ...label("group"),
    scale: { domain: names },
    axis: { domain: false, ticks: false, labelPadding: 6, labelLimit: 90 },
  };
  /** @param {string} field @param {string} [aggregate] */
  const x = (field, aggregate) => ({
    ...quantity(field, title, { zero: false, padding: 6 }),
    aggregate,
    axis: { tickCount: 4 },
  });
  const dots = {
    mark: { type: "circle", size: row > 50 ? 34 : 16, opacity: 0.65 },
    encoding: {
      x: x("x"),
      y,
      yOffset: quantity("spread", null, { domain: [-0.9, 0.9] }),
      color: { ...classColour(names), legend: null },
    },
  };
  const box = { type: "bar", height: row * 0.7, fill: null, stroke: "#222", strokeWidth: 0.7 };
  return {
    width,
    height: row * names.length,
    data: { values },
    layer: [
      dots,
      { mark: box, encoding: { y, x: x("x", "q1"), x2: { field: "x", aggregate: "q3" } } },
      {
        mark: { type: "tick", size: row * 0.7, thickness: 2, color: "#222", opacity: 1 },
        encoding: { y, x: x("x", "median") },
      },
      ...(threshold == null ? [] : [guide("x", threshold)]),
    ],
  };
}

/**
 * @param {[number, number][]} points
 * @param {{x: string, y: string, size: number, identity?: boolean}} layout `identity` draws y = x, on equal axes.
 */
export function scatterChart(points, { x, y, size, identity }) {
  const all = points.flat();
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const scale = { zero: false, padding: 6, ...(identity && { domain: [low, high] }) };
  const mark = { type: "circle", size: points.length > 300 ? 10 : 26, opacity: points.length > 300 ? 0.35 : 0.65 };
  return {
    width: size,
    height: size,
    data: { values: points.map(([a, b]) => ({ x: a, y: b })) },
    layer: [
      { mark, encoding: { x: quantity("x", x, scale), y: { ...quantity("y", y, scale), axis: { minExtent: 38 } } } },
      ...(identity ? [diagonal(low, high)] : []),
    ],
  };
}

/** Estimates with their intervals, the first one in colour. @param {Compared[]} rows @param {string} metric @param {number} chance */
export function forestChart(rows, metric, chance) {
  const values = rows
    .filter(({ value }) => value != null)
    .map(({ name, value, interval }, i) => ({ name, value, low: interval?.[0], high: interval?.[1], first: i === 0 }));
  const scale =
    chance > 0
      ? unit
      : { domain: [Math.max(-1, Math.min(0, ...values.map(({ low }) => low ?? 0))), 1], clamp: true, nice: true };
  const y = { ...label("name"), axis: { domain: false, ticks: false, labelPadding: 8 } };
  const color = { condition: { test: "datum.first", value: blue }, value: grey };
  return {
    width: 400,
    height: { step: 22 },
    data: { values },
    layer: [
      {
        mark: { type: "rule", strokeWidth: 1.5 },
        encoding: { y, x: quantity("low", metric, scale), x2: { field: "high" }, color },
      },
      { mark: { type: "square", size: 60, opacity: 1 }, encoding: { y, x: quantity("value", metric, scale), color } },
      guide("x", chance),
    ],
  };
}

/**
 * A line for each group, with a dot and its interval, if any, at each point.
 * @param {{group: string, x: number, y: number | null, low?: number | null, high?: number | null}[]} values
 * @param {{x: string, y: string, width: number, height: number, scale?: object, dots?: boolean}} layout
 */
export function lineChart(values, { x, y, width, height, scale, dots = true }) {
  const names = [...new Set(values.map(({ group }) => group))];
  const shared = {
    x: quantity("x", x, { zero: true, padding: 6 }),
    color: names.length > 1 ? classColour(names) : { value: blue },
  };
  const point = { ...shared, y: quantity("y", y, scale) };
  const marks = [
    {
      mark: { type: "rule", clip: true },
      encoding: { ...shared, y: quantity("low", y, scale), y2: { field: "high" } },
    },
    { mark: { type: "circle", size: 40, opacity: 1, clip: true }, encoding: point },
  ];
  return {
    width,
    height,
    data: { values },
    layer: [{ mark: { type: "line", clip: true }, encoding: point }, ...(dots ? marks : [])],
  };
}

/** Small charts in rows. Vega-Lite's own wrapping `concat` draws nothing in 6.5. @param {object[]} charts */
export function panels(charts, columns = 3) {
  const rows = [];
  for (let i = 0; i < charts.length; i += columns) rows.push({ hconcat: charts.slice(i, i + columns), spacing: 18 });
  return { vconcat: rows, spacing: 22 };
}
