let csrfToken = "";

/** Who is logged in. */
export const me = { name: "", role: "" };

export class LoggedOut extends Error {}

/**
 * Calls the API and gives its answer. A refusal is thrown, with the server's own words.
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file goes as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(`/api${path}`, {
    method,
    headers: { "X-CSRF-Token": csrfToken, "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : body && JSON.stringify(body),
  }).catch(() => null);
  if (response?.status === 401)
    throw new LoggedOut("You are logged out. Log in again in a new tab, then try again here.");
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer)
    throw new Error(answer?.error ?? "The server did not answer. Check that it is running.");
  csrfToken = answer.csrf ?? csrfToken;
  return answer;
}

/** Takes up the cookie's session, which another tab may have renewed. */
export const joinSession = async () => Object.assign(me, await call("GET", "/session"));
