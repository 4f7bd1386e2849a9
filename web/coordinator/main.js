import { element, paragraph } from "../shared/dom.js";
import { accountPage, loginPage, setupPage } from "./account.js";
import { linksPage } from "./links.js";
import { erasedPage, peoplePage } from "./people.js";
import { personPage } from "./person.js";
import { auditPage, exportPage } from "./records.js";
import { resultsPage } from "./results.js";
import { joinSession, LoggedOut, me } from "./server.js";
import { studyPage } from "./study.js";
import { teamPage } from "./team.js";

/** @typedef {import("./parts.js").Page} Page */

const participantsPage = (part = "") =>
  part === "erased" ? erasedPage() : part === "links" ? linksPage() : part ? personPage(part) : peoplePage();

/** By the first part of the address after #. @type {Map<string, {label: string, open: (part?: string) => Promise<Page>}>} */
const pages = new Map([
  ["study", { label: "Study", open: studyPage }],
  ["participants", { label: "Participants", open: participantsPage }],
  ["results", { label: "Results", open: resultsPage }],
  ["export", { label: "Export", open: exportPage }],
  ["audit", { label: "Audit log", open: auditPage }],
  ["team", { label: "Team", open: teamPage }],
  ["account", { label: "Account", open: accountPage }],
]);

/** Pages whose requests the server would refuse. @type {Record<string, string[]>} */
const closedTo = { analyst: ["study", "audit", "team"], coordinator: ["team"] };

/** @param {Page} page @param {string} [current] The page to mark in the menu. With none there is no menu. */
function draw({ title, contents }, current) {
  const menu = [...pages]
    .filter(([name]) => !closedTo[me.role]?.includes(name))
    .map(([name, { label }]) =>
      element("a", { href: `#${name}`, ...(name === current && { "aria-current": "page" }) }, label),
    );
  const heading = element("h1", { tabindex: "-1" }, title);
  document.title = `${title} – Inkling`;
  document.querySelector("nav")?.replaceChildren(...(current ? menu : []));
  document.querySelector("main")?.replaceChildren(element("div", {}, heading, ...contents));
  scrollTo(0, 0);
  heading.focus({ preventScroll: true });
}

async function route() {
  const { hash } = location;
  const [first, part] = hash.slice(1).split("/");
  if (first === "setup" || first === "join") return draw(setupPage(part ?? "", first === "setup"));
  const name = pages.has(first) ? first : "participants";
  try {
    await joinSession();
    const page = await pages.get(name)?.open(part);
    if (page && hash === location.hash) draw(page, name);
  } catch (error) {
    if (error instanceof LoggedOut) draw(loginPage(route));
    else
      draw({ title: "This page cannot be shown", contents: [paragraph(/** @type {Error} */ (error).message)] }, name);
  }
}

addEventListener("hashchange", route);
route();
