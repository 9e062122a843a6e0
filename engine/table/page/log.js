// The log, with the latest dice and results.

import { fill, html, part, redraw } from "./dom.js";
import { PIPS } from "./figures.js";
import { painted, seatColour } from "./look.js";
import { drawRecent, forgetRecent, linkNames } from "./named.js";

const MOST_DICE = 8;
const MOST_MOMENTS = 3;

const log = part("log");
/** False while the reader has scrolled back. */
let isFollowing = true;
let lastTop = 0;
/** The results since this page last answered. @type {LogLine[]} */
let moments = [];

function keepUp() {
  if (isFollowing) log.scrollTop = log.scrollHeight;
}

new ResizeObserver(keepUp).observe(log);
log.addEventListener("scroll", () => {
  isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 30 || isFollowing && log.scrollTop >= lastTop;
  lastTop = log.scrollTop;
});

/** @param {number[]} dice */
function drawDice(dice) {
  const hasPips = dice.every((face) => face >= 1 && face <= PIPS.length);
  const pips = (/** @type {number} */ face) => Array.from({ length: 9 }, (_, place) => html("i", { class: PIPS[face - 1].includes(place) && "pip" }));
  return dice.slice(0, MOST_DICE).map((face) => html("span", { class: hasPips ? "die pips" : "die" }, hasPips ? pips(face) : face));
}

/** @param {Scene} scene @param {LogLine} line */
function drawLine(scene, { text, heading, moment, footnotes }) {
  const seat = scene.seats.findIndex(({ name }) => text.startsWith(name) && !/\w/.test(text.charAt(name.length)));
  return html("li", { class: heading ? "heading" : moment && "moment", ...(seat >= 0 && painted(seatColour(scene, seat))) },
    heading ? text : linkNames(scene, text),
    footnotes && html("details", {}, html("summary", {}, "how"), footnotes.map((footnote) => html("p", {}, footnote))));
}

export function forgetMoments() {
  moments = [];
}

/** @param {Table} table */
export function drawLog(table) {
  const { scene, state } = table;
  const isRewound = log.children.length > state.log_from;
  [...log.children].slice(state.log_from).forEach((line) => line.remove());
  state.log.forEach((line) => log.append(drawLine(scene, line)));
  const roll = state.log.findLast((line) => line.dice);
  if (roll?.dice) fill(part("dice"), drawDice(roll.dice), html("p", {}, roll.text));
  else if (isRewound) fill(part("dice"));
  if (isRewound) forgetRecent();
  moments = [...isRewound ? [] : moments, ...state.log.filter((line) => line.moment)].slice(-MOST_MOMENTS);
  redraw(part("moments"), moments, () => moments.map((line) => drawLine(scene, line)));
  drawRecent(table);
  keepUp();
}
