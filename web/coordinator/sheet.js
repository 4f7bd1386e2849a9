import { element, paragraph, section } from "../shared/dom.js";
import {
  alarm,
  chosenFiles,
  countOf,
  field,
  form,
  hint,
  input,
  listing,
  live,
  select,
  sideBySide,
  when,
} from "./parts.js";
import { call } from "./server.js";

/** @typedef {import("./api").Preview} Preview */

/** @param {Preview} preview @param {Set<string>} skipped */
function previewParts({ columns, added, replaced, unlisted, examples }, skipped) {
  const keep = (/** @type {string} */ header) => {
    const box = input("checkbox", "", { "aria-label": `Keep ${header}`, ...(!skipped.has(header) && { checked: "" }) });
    box.addEventListener("change", () => (box.checked ? skipped.delete(header) : skipped.add(header)));
    return box;
  };
  return [
    listing(
      "Columns of the sheet",
      ["Column", "Understood as", "Example", "Keep"],
      columns.map(({ worksheet, header, meaning, example, optional }) => [
        [worksheet, header].filter(Boolean).join(": "),
        meaning,
        example,
        optional && keep(header),
      ]),
    ),
    paragraph(
      `${countOf(added, "new value")}. `,
      replaced > 0 && alarm(`${countOf(replaced, "value")} would be replaced.`),
    ),
    listing(
      "Replaced values",
      ["Participant", "Label", "Visit", "Now", "In the sheet"],
      examples.map(({ participant, name, date, was, value }) => [participant, name, date || "–", was, value]),
    ),
    unlisted > 0 &&
      paragraph(
        alarm(`These people have ${countOf(unlisted, "value")} at visits that the sheet does not list. `),
        "If the sheet corrects those dates, tick “The sheet holds all their visits”, which removes them.",
      ),
  ];
}

/** @param {import("./api").Import[]} imports @param {() => Promise<void>} redraw */
function importsTable(imports, redraw) {
  const undo = async (/** @type {number} */ entry) => {
    const { values } = await call("POST", "/sheet/undo", { entry });
    await redraw();
    return `Put back ${countOf(values, "value")}. Those that were changed since stay.`;
  };
  return listing(
    "Recent imports",
    ["Imported", "By", "Changed", "Action"],
    imports.map(({ entry, at_ms, actor, detail }) => [
      when(at_ms),
      actor,
      detail,
      form("Undo", [], () => undo(entry), { look: "plain" }),
    ]),
  );
}

/** @param {import("./api").Study["labels"]} labels @param {() => Promise<void>} redraw */
function removalForm(labels, redraw) {
  const column = select([["", "Choose…"], ...labels.map(({ name }) => /** @type {[string, string]} */ ([name, name]))]);
  column.required = true;
  const sure = input("checkbox", "", { required: "" });
  const remove = () => call("DELETE", `/columns/${encodeURIComponent(column.value)}`).then(redraw);
  const fields = [
    field("Column to remove", column),
    element("label", {}, sure, "Delete it for everyone, with its history and the reports on the server"),
  ];
  return labels.length > 0 && form("Remove the column", fields, remove, { look: "danger" });
}

/** @param {import("./api").Import[]} imports */
export async function sheetSections(imports) {
  const labelsNow = async () => /** @type {import("./api").Study} */ (await call("GET", "/study")).labels;
  const redrawColumns = async () => removal.update(await labelsNow());
  /** @type {{node: HTMLElement, update: (labels: import("./api").Study["labels"]) => void}} */
  const removal = live(await labelsNow(), (labels) => [removalForm(labels, redrawColumns)]);
  const recent = live(imports, (all) => [importsTable(all, redrawColumns)]);

  const chooser = input("file", "", {
    accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.sav,.zsav,.dta,.sas7bdat,.xpt",
    required: "",
  });
  const order = select([
    ["", "As the sheet shows"],
    ["dmy", "Day first"],
    ["mdy", "Month first"],
  ]);
  const dates = input("text");
  const whole = input("checkbox");
  /** @type {Set<string>} */
  const skipped = new Set();
  /** @returns {Promise<Preview>} */
  const send = (/** @type {boolean} */ preview) => {
    const [file] = chosenFiles(chooser);
    const query = new URLSearchParams({
      name: file.name,
      date_order: order.value,
      date: dates.value.trim(),
      whole: String(whole.checked),
      skip: JSON.stringify([...skipped]),
      preview: String(preview),
    });
    return call("POST", `/sheet?${query}`, file);
  };
  const take = async () => {
    const { added, replaced } = await send(false);
    recent.update((await call("GET", "/participants")).imports);
    await redrawColumns();
    return `Imported ${countOf(added + replaced, "value")}.`;
  };
  const shown = live(/** @type {Preview | null} */ (null), (preview) =>
    preview ? [...previewParts(preview, skipped), form("Import", [], take)] : [],
  );
  for (const control of [chooser, order, dates, whole]) control.addEventListener("input", () => shown.update(null));
  const fields = [
    sideBySide(
      field("Sheet", chooser),
      field("Order of dates", order),
      field("Column of visit dates", dates, "Only if the preview misses it."),
    ),
    element("label", {}, whole, "The sheet holds all their visits"),
  ];
  return [
    section(
      "Import labels and scores",
      hint(
        "A CSV, Excel, ODS, SPSS, Stata or SAS file with a column of participants, the date if there are several visits, and any others, such as group, age or MoCA. Nothing is kept until you have seen the preview.",
      ),
      form("Preview", fields, async () => shown.update(await send(true))),
      shown.node,
      recent.node,
    ),
    section("Columns", hint("Removing a column cannot be undone."), removal.node),
  ];
}
