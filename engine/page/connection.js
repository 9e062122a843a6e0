// The socket to the server, which is opened again after any break.

import { post } from "./api.js";
import { hostKey } from "./remembered.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 4000;
const GONE = "This table is no longer on the server. It may have been deleted, or be kept in another folder of tables.";

/** @type {WebSocket} */
let socket;
/**
 * An answer that has not been acknowledged is sent again after a break. Its number makes it count once.
 * @type {TableRequest | null}
 */
let unconfirmed = null;

/** @param {TableRequest} request */
export function send(request) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** Gives whether it was taken: one answer at a time is under way. @param {number} number @param {string} choice */
export function sendAnswer(number, choice) {
  if (unconfirmed) return false;
  unconfirmed = { type: "answer", number, choice };
  send(unconfirmed);
  return true;
}

/** A socket that fails to open does not say why. */
async function isGone() {
  /** @type {Whereabouts[]} */
  const found = await post("/api/summaries", [location.pathname]).catch(() => []);
  return found[0]?.kind === "gone";
}

/**
 * @param {(message: Message) => void} onMessage
 * @param {(connection: Table["connection"]) => void} onChange
 * @param {number} [wait] before the next try, if this one fails
 */
export function connect(onMessage, onChange, wait = FIRST_RETRY_MS) {
  let [hasOpened, isClosed] = [false, false];
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${location.pathname}/socket`);
  socket.onopen = () => {
    const key = hostKey(location.pathname);
    hasOpened = true;
    onChange({ kind: "open" });
    if (key) send({ type: "host", key });
    if (unconfirmed) send(unconfirmed);
  };
  socket.onmessage = (event) => {
    /** @type {Message} */
    const message = JSON.parse(event.data);
    const isReply = message.type === "accepted" || message.type === "refused";
    if (isReply && (message.number !== null || message.type === "refused")) unconfirmed = null;
    if (message.type !== "closed") return onMessage(message);
    isClosed = true;
    onChange({ kind: "closed", reason: message.reason });
  };
  socket.onclose = async () => {
    if (isClosed) return;
    if (!hasOpened && (await isGone())) return onChange({ kind: "closed", reason: GONE });
    const pause = hasOpened ? FIRST_RETRY_MS : wait;
    onChange({ kind: "lost" });
    setTimeout(() => connect(onMessage, onChange, Math.min(pause * 1.5, LONGEST_RETRY_MS)), pause);
  };
}
