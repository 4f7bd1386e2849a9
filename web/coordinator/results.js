import { element, paragraph, section } from "../shared/dom.js";
import { alarm, field, form, hint, input, live, select, sideBySide, when } from "./parts.js";
import { call } from "./server.js";
import { changeStudy } from "./study.js";

/** @typedef {import("./api").Job} Job */

/** @param {Job} job */
function jobSection(job) {
  const links = job.files
    .toSorted((a, b) => Number(b.name.endsWith(".html")) - Number(a.name.endsWith(".html")))
    .map(({ name }) => {
      const href = `/api/jobs/${job.id}/${name}`;
      const link = name.endsWith(".html")
        ? element("a", { href, target: "_blank" }, element("strong", {}, "Open the report"))
        : element("a", { href }, name);
      return element("li", {}, link);
    });
  const status = {
    running: "Running… ",
    done: "",
    failed: alarm("It failed. "),
    erased: "Removed when a participant was erased. Run it again.",
  }[job.state];
  const cancel = () => call("DELETE", "/jobs/running").then(() => "");
  return section(
    `${job.id}. ${job.kind === "run" ? `Recipe “${job.recipe}”` : "Tracking"}`,
    hint(when(job.at_ms)),
    element("p", { class: "lines" }, status, job.message),
    links.length > 0 && element("ul", { class: "files" }, ...links),
    job.state === "running" && form("Cancel", [], cancel, { look: "plain" }),
  );
}

/** @param {import("./api").Study} study @param {(job: object) => Promise<void>} start */
function recipeForm({ protocol, labels, recipes }, start) {
  /** @type {(names: string[]) => [string, string][]} */
  const options = (names) => names.map((name) => [name, name]);
  const recipe = select(options(recipes), "default");
  const outcome = select([["", "Choose…"], ...options(labels.map(({ name }) => name))], protocol.outcome);
  const positive = input("text", protocol.positive);
  const covariates = input("text", protocol.covariates.join(", "));
  const windowDays = input("number", protocol.window_days, { min: "0", required: "" });
  const run = async () => {
    await changeStudy({
      outcome: outcome.value,
      positive: positive.value,
      covariates: covariates.value.split(",").filter((name) => name.trim()),
      window_days: windowDays.valueAsNumber,
    });
    await start({ kind: "run", recipe: recipe.value });
  };
  const fields = [
    sideBySide(
      field("Label to predict", outcome),
      field("Its value for a case", positive, "Such as MCI. Empty for a score."),
    ),
    sideBySide(
      field("Covariates", covariates, "Such as age, sex."),
      field("Days from a visit", windowDays, "How far data may be from a dated visit."),
    ),
    field("Recipe", recipe),
  ];
  return form("Run the recipe", fields, run);
}

/** @returns {Promise<import("./parts.js").Page>} */
export async function resultsPage() {
  const [study, first] = await Promise.all([call("GET", "/study"), call("GET", "/jobs")]);
  const jobs = live(/** @type {Job[]} */ (first), (all) => all.map(jobSection));
  jobs.node.setAttribute("aria-live", "polite");
  let shown = JSON.stringify(first);
  async function watch() {
    /** @type {Job[]} */
    const all = await call("GET", "/jobs").catch(() => JSON.parse(shown));
    if (shown !== JSON.stringify(all)) jobs.update(all);
    shown = JSON.stringify(all);
    if (all[0]?.state === "running" && jobs.node.isConnected) setTimeout(watch, 1000);
  }
  const start = (/** @type {object} */ job) => call("POST", "/jobs", job).then(watch);
  setTimeout(watch, 1000);
  return {
    title: "Results",
    contents: [
      section("Run a recipe", hint("The study file of each export takes these choices too."), recipeForm(study, start)),
      section(
        "Track each person",
        paragraph("Compares each person with their own baseline. It needs no labels."),
        form("Run tracking", [], () => start({ kind: "track" })),
      ),
      jobs.node,
    ],
  };
}
