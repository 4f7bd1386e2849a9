import { element, paragraph, section } from "../shared/dom.js";
import { alarm, chosenFiles, countOf, field, form, hint, input, listing, live } from "./parts.js";
import { select, sideBySide, stateNames, taskNames, when } from "./parts.js";
import { newLinks } from "./people.js";
import { call } from "./server.js";

/** @typedef {import("./api").Person} Person */
/** Calls a route under this person, then draws their data again. */
/** @typedef {(method: string, path: string, body?: object) => Promise<any>} Change */

/** @param {Person} person */
function standing({ state, has_link, consented_ms, tasks }) {
  const rows = tasks.map(({ task, sittings, keystrokes, last_ms }) => [
    taskNames[task],
    String(sittings),
    keystrokes.toLocaleString("en"),
    when(last_ms),
  ]);
  return [
    paragraph(
      state === "wants_erasure" ? alarm(stateNames[state]) : stateNames[state],
      has_link ? "." : ". Their link is revoked.",
      ...(consented_ms ? [" Consented on ", when(consented_ms), "."] : []),
    ),
    listing("Typing", ["Task", "Sittings", "Keystrokes", "Last"], rows),
  ];
}

/** @param {import("./api").Study} study @param {Change} change */
function labelForm(study, change) {
  const known = [...new Set(["group", "age", "sex", "education", ...study.labels.map(({ name }) => name)])].map(
    (name) => element("option", { value: name }),
  );
  const scales = study.scale_items.map(({ name, min, max }) => element("option", { value: name }, `${min} to ${max}`));
  const name = input("text", "", { list: "labels", required: "" });
  const value = input("text", "", { required: "" });
  const date = input("date");
  const save = async () => {
    await change("PUT", "/label", { name: name.value, value: value.value, date: date.value });
    name.value = value.value = "";
    name.focus();
    return "Saved.";
  };
  const fields = sideBySide(field("Label or scale", name), field("Value", value), field("Visit (optional)", date));
  return form("Save value", [fields, element("datalist", { id: "labels" }, ...known, ...scales)], save);
}

/** @param {Change} change */
function fileForm(change) {
  const kind = select([
    ["wearable", "Wearable export"],
    ["transcript", "Transcript"],
  ]);
  const chooser = input("file", "", { multiple: "", required: "" });
  const date = input("date");
  const speaker = input("text");
  const details = sideBySide(
    field("Date of the conversation", date),
    field("Their label in it", speaker, "Such as PAR. Leave it empty if only they speak."),
  );
  details.hidden = true;
  kind.addEventListener("change", () => (details.hidden = kind.value !== "transcript"));
  const send = async () => {
    const files = chosenFiles(chooser);
    for (const file of files) {
      const query = new URLSearchParams({
        kind: kind.value,
        name: file.name,
        date: date.value,
        speaker: speaker.value,
      });
      await change("POST", `/files?${query}`, file);
    }
    chooser.value = "";
    return `Read and kept ${countOf(files.length, "file")}.`;
  };
  return form("Upload", [sideBySide(field("Kind", kind), field("Files", chooser)), details], send);
}

/** @param {Change} change */
function linkSection(change) {
  const links = live(/** @type {import("./api").Invitation[]} */ ([]), newLinks);
  const look = /** @type {const} */ ({ look: "plain" });
  return section(
    "Link",
    hint("A new link ends the old one. Stopping refuses further typing until they consent again."),
    sideBySide(
      form("Make a new link", [], async () => links.update([await change("POST", "/link")]), look),
      form("Revoke the link", [], () => change("DELETE", "/link").then(() => (links.update([]), "Revoked.")), look),
      form("Mark as stopped", [], () => change("POST", "/stop").then(() => "Stopped."), look),
    ),
    links.node,
  );
}

/** @param {string} id */
function eraseSection(id) {
  const confirmation = input("text", "", { required: "", autocomplete: "off" });
  const erase = async () => {
    if (confirmation.value.trim().toUpperCase() !== id) throw new Error(`Type ${id} to erase this participant.`);
    await call("DELETE", `/participants/${id}`);
    location.replace("#participants/erased");
  };
  return section(
    "Erase",
    paragraph(
      "This removes their typing, text, labels and files, and every report on the server. It cannot be undone.",
    ),
    form("Erase for good", [field("Type their id to confirm", confirmation)], erase, { look: "danger" }),
  );
}

/** @param {string} id @returns {Promise<import("./parts.js").Page>} */
export async function personPage(id) {
  const address = `/participants/${encodeURIComponent(id)}`;
  /** @type {[Person, import("./api").Study]} */
  const [person, study] = await Promise.all([call("GET", address), call("GET", "/study")]);
  /** @type {Change} */
  const change = async (method, path, body) => {
    const answer = await call(method, address + path, body);
    const fresh = await call("GET", address);
    for (const part of [summary, labels, files]) part.update(fresh);
    return answer;
  };
  const remover = (/** @type {Parameters<Change>} */ ...request) =>
    form("Remove", [], () => change(...request).then(() => ""), { look: "plain" });

  const summary = live(person, standing);
  const labels = live(person, (fresh) => [
    listing(
      "Labels",
      ["Label", "Value", "Visit", "Action"],
      fresh.labels.map(({ name, value, date }) => [name, value, date || "–", remover("PUT", "/label", { name, date })]),
    ),
  ]);
  const files = live(person, (fresh) => [
    listing(
      "Uploaded files",
      ["File", "Kind", "Date", "Action"],
      fresh.files.map((file) => [file.name, file.kind, file.date || "–", remover("DELETE", `/files/${file.id}`)]),
    ),
  ]);
  return {
    title: id,
    contents: [
      section("Progress", summary.node),
      section("Labels and scale scores", labels.node, labelForm(study, change)),
      section("Wearable exports and transcripts", files.node, fileForm(change)),
      linkSection(change),
      eraseSection(id),
    ],
  };
}
