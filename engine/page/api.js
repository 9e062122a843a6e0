// Asking the server something. Every failure is an error in plain words.

const UNREACHABLE = "The server does not answer. Check that `turnwright serve` is still running, and try again.";

/** @param {string} path @param {RequestInit} [request] */
export async function get(path, request) {
  const response = await fetch(path, request).catch(() => null);
  // A proxy whose server is down answers with a page of its own.
  const answer = await response?.json().catch(() => undefined);
  if (!response || answer === undefined) throw new Error(UNREACHABLE);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {string} path @param {unknown} body */
export function post(path, body) {
  return get(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
}
