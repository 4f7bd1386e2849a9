const name = "inkling-link";

/** Out of the address and into this tab, so that Back cannot lead one person to the page of another. */
function takeToken() {
  const given = location.hash.replace(/[^\w]/g, "");
  try {
    if (given) sessionStorage.setItem(name, given);
    history.replaceState(null, "", location.pathname);
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return given;
  }
}

/** One person's, for as long as the page lives. */
export const token = takeToken();

/** Drafts and unsent work stay on the device, for when the link is opened again. */
export function closeLink() {
  try {
    sessionStorage.removeItem(name);
  } finally {
    location.replace(location.pathname);
  }
}

addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && location.reload());
