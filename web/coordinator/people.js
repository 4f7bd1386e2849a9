import { element, paragraph, section } from "../shared/dom.js";
import { alarm, chosenFiles, countOf, field, form, hint, input, listing, live } from "./parts.js";
import { saveLink, select, sideBySide, stateNames, taskNames, when } from "./parts.js";
import { call } from "./server.js";

/** @typedef {import("./api").RosterRow} RosterRow */

/** @param {import("./api").Invitation[]} invitations */
export function newLinks(invitations) {
  if (invitations.length === 0) return [];
  const csv = ["participant,link", ...invitations.map(({ id, link }) => `${id},${link}`), ""].join("\n");
  return [
    paragraph(
      "A link is shown only now, and whoever has it can type as that person. Note who gets which id: Inkling keeps no names. ",
      saveLink("Save as a sheet", "links.csv", csv),
    ),
    /^https?:\/\/(127\.0\.0\.1|localhost|\[::1\]):/.test(invitations[0].link) &&
      hint("These links work only on the server’s own computer. To reach other devices, start it with --url and TLS."),
    listing(
      "New links",
      ["Participant", "Link"],
      invitations.map(({ id, link }) => [id, element("code", { class: "link" }, link)]),
    ),
  ];
}

/** @param {RosterRow} person */
function concerns(person) {
  const late = person.state === "invited" ? person.behind.slice(0, 1) : person.behind;
  const what = (/** @type {string} */ task) => (person.state === "invited" ? "Consent" : taskNames[task]);
  return [
    person.state === "wants_erasure" && "Erase their data",
    ...late.map(({ task, days }) => `${what(task)}: ${countOf(days, "day")} late`),
    person.coarse_uploads > 0 && `${countOf(person.coarse_uploads, "sitting")} from a browser that hides timing`,
  ].filter((text) => typeof text === "string");
}

/** Those who need attention come first. @param {RosterRow[]} people */
function rosterTable(people) {
  const urgency = (/** @type {RosterRow} */ person) =>
    person.state === "wants_erasure" ? 1e9 : Math.max(0, ...person.behind.map(({ days }) => days));
  const rows = people
    .toSorted((a, b) => urgency(b) - urgency(a))
    .map((person) => [
      element("a", { href: `#participants/${person.id}` }, person.id),
      stateNames[person.state] + (person.has_link ? "" : ", link revoked"),
      concerns(person).length > 0 && element("div", { class: "lines" }, alarm(concerns(person).join("\n"))),
      when(person.last_ms),
      person.keystrokes.toLocaleString("en"),
    ]);
  const active = people.filter((person) => person.state === "active").length;
  const behind = people.filter((person) => person.behind.length > 0).length;
  return [
    paragraph(`${people.length} enrolled, ${active} taking part, ${behind} behind.`),
    listing("Participants", ["Participant", "State", "Needs attention", "Last typed", "Keystrokes"], rows),
  ];
}

/** @returns {Promise<import("./parts.js").Page>} */
export async function erasedPage() {
  /** @type {{erasures: import("./api").Erasure[]}} */
  const { erasures } = await call("GET", "/participants");
  const rows = erasures.map(({ participant, at_ms, scrubbed, copies }) => [
    participant,
    scrubbed ? when(at_ms) : alarm("Not finished. Make room on the disk and restart the server."),
    element("span", { class: "lines" }, copies.map(({ name }) => name).join("\n") || "None"),
  ]);
  const copies = section(
    "Copies that you must delete",
    paragraph(
      "The server no longer holds these people’s data. Files that left it earlier still do: delete or replace them.",
    ),
    listing("Erasures", ["Participant", "Erased", "Exports, backups and downloads"], rows),
  );
  return { title: "Erased participants", contents: [copies] };
}

function importSection() {
  const chooser = input("file", "", {
    accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods,.sav,.zsav,.dta,.sas7bdat,.xpt",
    required: "",
  });
  const order = select([
    ["", "As the sheet shows"],
    ["dmy", "Day first"],
    ["mdy", "Month first"],
  ]);
  const send = async () => {
    const [file] = chosenFiles(chooser);
    const query = new URLSearchParams({ name: file.name, date_order: order.value });
    return `Imported ${countOf((await call("POST", `/sheet?${query}`, file)).values, "value")}.`;
  };
  return section(
    "Import labels and scores",
    hint(
      "A CSV or Excel sheet with a column “participant”, a column “date” if there are several visits, and any others, " +
        "such as group, age or moca_total. Every filled cell is kept, so leave names out.",
    ),
    form("Import", [sideBySide(field("Sheet", chooser), field("Order of dates", order))], send),
  );
}

/** @returns {Promise<import("./parts.js").Page>} */
export async function peoplePage() {
  const { people, erasures } = await call("GET", "/participants");
  const roster = live(people, rosterTable);
  const links = live(/** @type {import("./api").Invitation[]} */ ([]), newLinks);
  /** @type {import("./api").Invitation[]} */
  const invitations = [];
  const count = input("number", 1, { min: "1", max: "500", required: "" });
  const enrol = async () => {
    invitations.push(...(await call("POST", "/participants", { count: count.valueAsNumber })));
    links.update(invitations);
    roster.update((await call("GET", "/participants")).people);
    return `Enrolled ${count.value}.`;
  };
  return {
    title: "Participants",
    contents: [
      section("Enrol", form("Enrol", [field("How many people", count)], enrol), links.node),
      section(
        "Everyone",
        roster.node,
        erasures.length > 0 && paragraph(element("a", { href: "#participants/erased" }, `${erasures.length} erased`)),
      ),
      importSection(),
    ],
  };
}
