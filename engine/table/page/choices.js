// A question's buttons. Moves go by their piece and then their cell, and a long list of cells is folded away.

import { pointAt } from "./boards.js";
import { button, html, once } from "./dom.js";
import { portrait, turned } from "./figures.js";
import { drawCloseUp } from "./reserve.js";

/** A menu of labels no longer than this is laid out in rows. */
const SHORT_LABEL = 16;
const HOT_KEYS = 9;
/** With more choices than this on the board, those of one cell share a button. With more buttons, they are folded. */
const MOST_LISTED = 24;
const MOST_ON_A_PHONE = 4;

/**
 * A button: one that gives a `choice`, or one that narrows the question to a piece or cell, its `pick`.
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} about
 * @property {string | null} [cell]
 * @property {Piece} [piece]
 * @property {Choice} [choice]
 * @property {string} [pick]
 * @property {() => void} press
 */

/** Whether the player has opened the folded list, as one who plays by keyboard will want it each time. */
let isUnfolded = false;

/** @param {Table} table @param {string} name */
function shortName({ scene }, name) {
  return scene.board.cells.find((cell) => cell.name === name)?.short_name ?? name;
}

/** @param {Table} table @param {Choice} choice @returns {Entry} */
function choiceEntry(table, choice) {
  const { state, offer } = table;
  const { view } = state;
  const { movers } = offer;
  const isMove = movers.some(({ moves }) => moves.includes(choice));
  const holder = view.pieces.find(({ panel }) => panel.id === choice.holder);
  const subject = !isMove && (holder?.id || holder?.is_die) ? holder : undefined;
  const piece = holder && choice.turns !== undefined ? turned(holder, choice.turns) : subject;
  // What moves is shown above, so a move in the usual words needs only its end.
  const label = isMove ? choice.label.replace(/^.* → /, "") : choice.label;
  const about = choice.about || (subject?.about ?? "");
  return { label, about, cell: choice.cell ?? piece?.cell, piece, choice, press: () => table.choose(choice.name) };
}

/** @param {Table} table @param {Mover} mover @returns {Entry} */
function moverEntry(table, { id, piece, from }) {
  const label = [piece?.name ?? piece?.panel.label, from && shortName(table, from)].filter(Boolean).join(" ");
  return { label, about: "", cell: from, piece, pick: id, press: () => table.narrow(id, null) };
}

/** @param {Table} table @param {string} cell @param {Choice[]} choices @returns {Entry} */
function cellEntry(table, cell, choices) {
  if (choices.length === 1) return choiceEntry(table, choices[0]);
  return {
    label: `${shortName(table, cell)}…`,
    about: "",
    cell,
    pick: cell,
    press: () => table.narrow(table.offer.picked, cell),
  };
}

/** The buttons for what is on a board, if there is cause to set them apart, and the rest. @param {Table} table */
function entriesOf(table) {
  const { picked, cell, movers, open, byCell } = table.offer;
  const leaving = picked || (movers.length === 1 && !cell) ? [] : movers.filter(({ from }) => !cell || from === cell);
  const lifts = leaving.map((mover) => moverEntry(table, mover));
  const plain = (/** @type {Choice[]} */ choices) => choices.map((choice) => choiceEntry(table, choice));
  if (cell) return { placed: lifts, rest: plain(byCell.get(cell) ?? []) };
  const placed = new Set([...byCell.values()].flat());
  if (placed.size <= MOST_LISTED) return { placed: lifts, rest: plain(open) };
  const cells = [...byCell].map(([name, choices]) => cellEntry(table, name, choices));
  return { placed: [...lifts, ...cells], rest: plain(open.filter((choice) => !placed.has(choice))) };
}

/** @param {Choice} choice */
function drawNotes({ risks, warning }) {
  const share = (/** @type {string} */ percent) => `${parseInt(percent.replace(/\D/g, ""), 10)}%`;
  return [
    risks.map(({ what, percent, chance }) =>
      html("span", { class: "risk", title: chance, "--share": share(percent) }, `${percent} ${what}`),
    ),
    warning && html("span", { class: "warning" }, `⚠ ${warning}`),
  ];
}

/** @param {Scene} scene @param {Entry} entry @param {number | false} key */
function drawEntry(scene, { label, about, cell, piece, choice, pick, press }, key) {
  const laid = choice?.turns === undefined ? undefined : piece;
  const point = (/** @type {boolean} */ isOn) => () => pointAt(scene, isOn ? (cell ?? null) : null, laid);
  const pointing = {
    onpointerenter: point(true),
    onfocus: point(true),
    onpointerleave: point(false),
    onblur: point(false),
  };
  const attributes = {
    type: "button",
    "data-choice": choice?.name,
    "data-pick": pick,
    "aria-keyshortcuts": key,
    onclick: once(press),
  };
  return html(
    "button",
    { ...attributes, ...pointing },
    key && html("kbd", { "aria-hidden": "true" }, key),
    piece && portrait(scene, piece),
    html("b", {}, label),
    about && html("small", {}, about),
    choice && drawNotes(choice),
  );
}

/** @param {Scene} scene @param {Entry[]} entries @param {boolean} mayHaveKeys */
function drawMenu(scene, entries, mayHaveKeys) {
  const isShort = entries.every(
    ({ label, about, choice }) => !choice || (label.length <= SHORT_LABEL && !about && choice.risks.length === 0),
  );
  // A key beside a choice that is itself a number would mislead.
  const hasKeys = mayHaveKeys && !isShort && !entries.some(({ choice }) => /^-?\d+$/.test(choice?.name ?? ""));
  const buttons = entries.map((entry, place) => drawEntry(scene, entry, hasKeys && place < HOT_KEYS && place + 1));
  return entries.length > 0 && html("div", { class: isShort ? "choices short" : "choices" }, buttons);
}

/** What has been picked so far, and the way back. @param {Table} table */
function drawPicked(table) {
  const { scene, state, offer } = table;
  const { picked, held, cell, movers } = offer;
  const piece = state.view.pieces.find(({ panel }) => panel.id === held);
  const places = [held && !piece && `From ${shortName(table, held)}`, cell && `At ${shortName(table, cell)}`].filter(
    Boolean,
  );
  if (!held && !cell)
    return movers.length > 0 && html("p", { class: "advice" }, "Click what is to move, and then where to.");
  return html(
    "div",
    { class: "held" },
    piece && drawCloseUp(scene, piece),
    places.length > 0 && html("b", {}, places.join(" · ")),
    (picked || cell) && button("Cancel", () => table.narrow(null, null), { id: "cancel", title: "Escape" }),
  );
}

/** Counters in a stack are small, so the others are offered in case the wrong one was picked up. @param {Table} table */
function drawStackMates(table) {
  const { picked, cell, movers } = table.offer;
  const start = movers.find(({ id }) => id === picked)?.from;
  const mates = movers.filter(({ id, from }) => start && !cell && from === start && id !== picked);
  const menu = drawMenu(
    table.scene,
    mates.map((mover) => moverEntry(table, mover)),
    false,
  );
  return menu && [html("p", { class: "advice after" }, "Or another from this stack:"), menu];
}

/** @param {Table} table */
export function drawChoices(table) {
  const { placed, rest } = entriesOf(table);
  const list = drawMenu(table.scene, placed, false);
  const isCramped = matchMedia("(max-width: 820px)").matches && !table.offer.cell;
  const isFolded = placed.length > (isCramped ? MOST_ON_A_PHONE : MOST_LISTED);
  const ontoggle = (/** @type {Event} */ event) => (isUnfolded = /** @type {HTMLDetailsElement} */ (event.target).open);
  const summary = html("summary", {}, `Click on the board, or choose from a list of ${placed.length}`);
  return [
    drawPicked(table),
    isFolded ? html("details", { class: "listed", open: isUnfolded, ontoggle }, summary, list) : list,
    drawMenu(table.scene, rest, true),
    drawStackMates(table),
  ];
}
