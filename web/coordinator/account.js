import { paragraph, section } from "../shared/dom.js";
import { field, form, hint, input } from "./parts.js";
import { call } from "./server.js";

/** @typedef {import("./parts.js").Page} Page */

function newPassword() {
  const attributes = { autocomplete: "new-password", required: "" };
  const [first, second] = [input("password", "", attributes), input("password", "", attributes)];
  return {
    fields: [field("New password", first, "At least 12 characters."), field("The same again", second)],
    read() {
      if (first.value !== second.value) throw new Error("The two passwords differ.");
      return first.value;
    },
  };
}

/** @param {string} token @returns {Page} */
export function setupPage(token) {
  const password = newPassword();
  const setUp = async () => {
    await call("POST", "/setup", { token, password: password.read() });
    location.replace("#study");
  };
  return {
    title: "Welcome",
    contents: [
      section("Set the coordinator’s password", form("Set password", password.fields, setUp, { loggedOut: true })),
    ],
  };
}

/** @param {() => void} proceed @returns {Page} */
export function loginPage(proceed) {
  const password = input("password", "", { autocomplete: "current-password", required: "" });
  const logIn = () => call("POST", "/login", { password: password.value }).then(proceed);
  return {
    title: "Log in",
    contents: [
      section(
        "For the study’s coordinator",
        form("Log in", [field("Password", password)], logIn, { loggedOut: true }),
        hint("Forgotten it? Start the server with --reset-password."),
      ),
      paragraph("Are you taking part in the study? You need no password. Open the link that you were sent."),
    ],
  };
}

/** @returns {Promise<Page>} */
export async function accountPage() {
  const current = input("password", "", { autocomplete: "current-password", required: "" });
  const password = newPassword();
  const change = async () => {
    await call("POST", "/password", { current: current.value, password: password.read() });
    return "The password is changed, and every other browser is logged out.";
  };
  const logOut = () => call("DELETE", "/session").then(() => location.reload());
  return {
    title: "Account",
    contents: [
      section("This browser", form("Log out", [], logOut)),
      section("Password", form("Change password", [field("Current password", current), ...password.fields], change)),
    ],
  };
}
