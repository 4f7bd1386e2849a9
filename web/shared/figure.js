import { element } from "./dom.js";

/** Okabe and Ito's colours, which people with any colour vision can tell apart. */
export const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
export const [blue, red] = palette;
export const grey = "#767676";

const ink = "#222";
const labels = { labelFontSize: 11, titleFontSize: 12, titleFontWeight: "normal", labelColor: ink, titleColor: ink };
const config = {
  font: "Helvetica, Arial, sans-serif",
  view: { stroke: null },
  axis: { ...labels, grid: false, domainColor: ink, tickColor: ink, titlePadding: 8, labelLimit: 260, tickCount: 5 },
  legend: { ...labels, orient: "bottom", title: null, labelLimit: 220 },
  title: { fontSize: 12, fontWeight: "normal", anchor: "start", frame: "group" },
  range: { category: palette },
  mark: { color: blue },
};

/** @type {Promise<unknown>[]} */
const drawings = [];

/** Marks the page as ready once every chart is drawn. */
export async function finishDrawing() {
  await Promise.all(drawings);
  document.body.dataset.ready = "true";
}

/** @param {string} name @param {string} svg */
function save(name, svg) {
  const address = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  element("a", { href: address, download: `${name}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

/**
 * A numbered Vega-Lite chart that can be saved as SVG. Users' text belongs in its data and titles, never in a field
 * name or an expression.
 * @param {string} name For the saved file.
 * @param {string} caption
 * @param {object} spec
 */
export function figure(name, caption, spec) {
  const chart = element("div", { class: "chart" });
  const button = element("button", { type: "button" }, "Save as SVG");
  const drawn = vegaEmbed(
    chart,
    { description: caption, ...spec },
    { config, renderer: "svg", actions: false, ast: true, tooltip: false },
  );
  drawings.push(drawn);
  button.addEventListener("click", async () => save(name, await (await drawn).view.toSVG()));
  return element("figure", {}, chart, element("figcaption", {}, caption, " ", button));
}

/** A quantitative encoding. @param {string} field @param {string | null} title @param {object} scale */
export const quantity = (field, title, scale = { zero: false }) => ({ field, type: "quantitative", title, scale });

/** An encoding of labels, in the data's order. @param {string} field */
export const label = (field) => ({ field, type: "nominal", title: null, sort: null });

/** A dashed line at a value. @param {"x" | "y"} channel @param {number} value */
export const guide = (channel, value) => ({
  data: { values: [{ at: value }] },
  mark: { type: "rule", color: grey, strokeDash: [4, 3] },
  encoding: { [channel]: { field: "at", type: "quantitative" } },
});

/** The dashed line y = x. @param {number} low @param {number} high */
export const diagonal = (low, high) => ({
  data: { values: [{ at: low }, { at: high }] },
  mark: { type: "line", color: grey, strokeDash: [4, 3], strokeWidth: 1 },
  encoding: { x: { field: "at", type: "quantitative" }, y: { field: "at", type: "quantitative" } },
});
