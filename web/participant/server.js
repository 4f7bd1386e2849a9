import { token } from "./link.js";

/**
 * A request as the holder of this page's link. Null where the server cannot be reached.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export function ask(method, path, body) {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const bytes = sent instanceof Blob ? sent.size : (sent?.length ?? 0);
  return fetch(`/api/me${path}`, {
    method,
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: sent,
    credentials: "omit",
    // As the server allows: 500 bytes a second get through.
    signal: AbortSignal.timeout?.(30_000 + 2 * bytes),
  }).catch(() => null);
}

/** @returns {Promise<string>} The picture as a data address, or an empty one where it cannot be had. */
export async function fetchPicture() {
  const response = await ask("GET", "/picture");
  const picture = response?.ok && (await response.blob().catch(() => null));
  if (!picture) return "";
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(picture);
  });
}
