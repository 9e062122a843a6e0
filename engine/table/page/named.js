// The cards that the log names. Each can be read, and those that have come and gone since this page last answered stay in sight.

import { drawSmallCards, listedCard, showCards } from "./cards.js";
import { fill, html, part } from "./dom.js";

/** Shorter names, such as "7" or "K", turn up in other senses. */
const SHORTEST_NAME = 3;
const MOST_KEPT = 6;

/** @type {Map<string, Card>} */
let byName = new Map();
/** @type {RegExp | null} */
let anyName = null;
/** @type {Set<Card>} */
const recent = new Set();

/** @param {Scene} scene */
export function learnNames(scene) {
  const cards = Object.keys(scene.cards).map((id) => listedCard(scene, id));
  byName = new Map(cards.filter(({ name }) => name.length >= SHORTEST_NAME).map((card) => [card.name, card]));
  // The words alone do not tell which of two namesakes is meant.
  cards.filter((card) => byName.get(card.name) !== card).forEach((card) => byName.delete(card.name));
  const patterns = [...byName.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  anyName = patterns.length ? new RegExp(`(?<![\\p{L}\\d])(${patterns.join("|")})(?![\\p{L}\\d])`, "u") : null;
  recent.clear();
}

/** @param {string} text @returns {(string | Card)[]} */
function split(text) {
  return anyName ? text.split(anyName).map((piece, place) => place % 2 && byName.get(piece) || piece) : [text];
}

/** @param {Scene} scene @param {string} text @returns {Child} */
export function linkNames(scene, text) {
  return split(text).map((piece) => typeof piece === "string" ? piece
    : html("span", { class: "named", title: piece.text, onclick: () => showCards(scene, piece.name, [piece]) }, piece.name));
}

export function forgetRecent() {
  recent.clear();
}

/** @param {Table} table */
export function drawRecent(table) {
  const { view, log, log_from } = table.state;
  for (const card of log_from > 0 ? log.flatMap((line) => split(line.text)) : []) {
    if (typeof card === "string") continue;
    recent.delete(card);
    recent.add(card);
  }
  const zones = [view.table, ...view.seats, ...view.cells].flatMap((panel) => panel.zones).filter((zone) => !zone.pile);
  const inSight = new Set(zones.flatMap((zone) => zone.cards.map((card) => card.id)));
  const gone = [...recent].filter((card) => !inSight.has(card.id)).slice(-MOST_KEPT);
  fill(part("recent"), gone.length > 0 && [html("h3", {}, "Just seen"), drawSmallCards(table, gone)]);
}
