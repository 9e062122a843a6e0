// Words on a board or a piece. They are never too small to read: they grow, or are narrowed, or else are left out.

import { svg } from "./dom.js";

const LEAST_PX = 11.2;
/** How far letters may be narrowed. */
const NARROWEST = 0.7;

/** In ems. @param {string} text */
function widthOf(text) {
  const letters = [...text.replace(/\p{Variation_Selector}/gu, "")];
  return letters.reduce(
    (sum, letter) => sum + (/[-.,:'il1 ]/.test(letter) ? 0.42 : letter < "\u2000" ? 0.66 : 1.15),
    0,
  );
}

/**
 * Lengths are in hundredths of a cell.
 * @typedef {object} Lettering
 * @property {number} size what it would like to be
 * @property {number} [most] what it may grow to
 * @property {number} room how wide it may be
 * @property {number} [y]
 * @property {number} [line] how many lines below `y` it stands
 * @property {string} [kind]
 */

/**
 * @param {string | null | undefined} text
 * @param {number} px the width of a cell on the screen
 * @param {Lettering} lettering
 */
export function letter(text, px, { size, most = size, room, y = 0, line = 0, kind }) {
  if (!text) return null;
  const least = (100 * LEAST_PX) / px;
  const chosen = Math.max(least, Math.min(size, room / widthOf(text)));
  const width = chosen * widthOf(text);
  if (chosen > Math.max(size, most) || width * NARROWEST > room) return null;
  const narrowed = width > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: kind, y: y + line * chosen, "font-size": chosen.toFixed(2), ...narrowed }, text);
}

/**
 * A name in one or two lines, or nothing if any of it would be lost.
 * @param {string} name
 * @param {number} px
 * @param {Lettering} lettering
 */
export function letterName(name, px, lettering) {
  const words = name.split(" ");
  const split = (/** @type {number} */ at) => [words.slice(0, at).join(" "), words.slice(at).join(" ")].filter(Boolean);
  const longest = (/** @type {string[]} */ lines) => Math.max(...lines.map(widthOf));
  const ways = words.map((_, at) => split(at)).toSorted((a, b) => longest(a) - longest(b));
  const lines = widthOf(name) * lettering.size <= lettering.room ? [name] : ways[0];
  const drawn = lines.map((text, row) => letter(text, px, { ...lettering, line: row - (lines.length - 1) / 2 }));
  return drawn.every(Boolean) ? drawn : null;
}

/**
 * Something drawn in hundredths of a cell, about a point of a board.
 * @param {Point} at
 * @param {Child} drawn
 * @param {Attributes} [attributes]
 */
export function at([x, y], drawn, attributes) {
  return drawn && svg("g", { transform: `translate(${x} ${y}) scale(.01)`, ...attributes }, drawn);
}
