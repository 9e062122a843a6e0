// Fetches a game's pictures: all of them, and in the scene's order, whatever this player can see. So neither the
// server's log nor the network can tell from the requests which cards are in a hand.

import { addresses } from "./pictures.js";

const AT_ONCE = 3;
/** In milliseconds. A thousand pictures must not draw the table a thousand times. */
const BETWEEN_DRAWINGS = 150;

/** @type {string[]} */
let waiting = [];
/** @type {Set<string>} */
const underWay = new Set();
/** @type {number | undefined} */
let drawing;

/**
 * Opened by itself, an SVG at a blob's address would be a page of this site. One at a data address is of none.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
async function addressFor(blob) {
  if (!blob.type.includes("svg")) return URL.createObjectURL(blob);
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return String(reader.result);
}

/** @param {() => void} redraw */
async function fetchNext(redraw) {
  const stamp = waiting.shift();
  if (stamp === undefined) return;
  underWay.add(stamp);
  try {
    const response = await fetch(`/pictures/${stamp}`);
    if (response.ok) addresses.set(stamp, await addressFor(await response.blob()));
  } catch {
    // The connection is lost. A scene comes when it is back, and this is tried again.
  }
  underWay.delete(stamp);
  drawing ??= setTimeout(() => {
    drawing = undefined;
    redraw();
  }, BETWEEN_DRAWINGS);
  void fetchNext(redraw);
}

/** @param {Scene} scene @param {() => void} redraw called once some have come */
export function fetchPictures({ pictures: { stamps } }, redraw) {
  waiting = stamps.filter((stamp) => !addresses.has(stamp) && !underWay.has(stamp));
  for (let more = AT_ONCE - underWay.size; more > 0; more--) void fetchNext(redraw);
}
