// Pieces away from the board: dice and reserves in their owner's panel, and any piece looked at closely.

import { pressPiece, showDialog } from "./actions.js";
import { answering } from "./clicks.js";
import { button, classes, html } from "./dom.js";
import { describePiece, portrait } from "./figures.js";
import { choicesOf, soleChoiceOf } from "./offer.js";
import { describeValues } from "./value-words.js";
import { grouped, spaced } from "./words.js";

/** In pixels. */
const WIDTHS = { closeUp: 84, loose: 46, onAPhone: 38 };
/** With more different pieces than this in reserve, only those that can be chosen are laid out. */
const MOST_LAID_OUT = 6;

/** Whether a closer look would show anything. @param {Piece} piece */
export function hasMoreToTell({ id, height, panel }) {
  return Boolean(id || height) || describeValues(panel).length > 0;
}

/** Like pieces, together. @param {Piece[]} pieces */
function alike(pieces) {
  const likeness = (/** @type {Piece} */ { panel, ...piece }) =>
    JSON.stringify([{ ...piece, height: 0 }, panel.values, panel.lasting]);
  return [...grouped(pieces, likeness).values()];
}

/**
 * A piece's picture, beside all that is known of it.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} count
 * @param {number} width
 */
export function drawCloseUp(scene, piece, count, width) {
  const { name, panel, face, flipped, about, edges } = piece;
  const notes = [
    about,
    flipped && "Flipped",
    edges && `Edges, clockwise: ${edges.map(spaced).join(", ")}`,
    describeValues(panel).join(", "),
  ];
  return html(
    "div",
    { class: "close-up" },
    portrait(scene, piece, width),
    html(
      "div",
      {},
      html("b", {}, count > 1 ? `${count} × ${name ?? panel.label}` : panel.label, " ", face),
      notes.map((note) => note && html("small", {}, note)),
    ),
  );
}

/** @param {string} title @param {Piece[]} pieces */
export function showPieces(title, pieces) {
  const groups = alike(pieces);
  showDialog(title, ({ scene }) =>
    html(
      "div",
      { class: "close-ups" },
      groups.map((group) => drawCloseUp(scene, group[0], group.length, WIDTHS.closeUp)),
    ),
  );
}

/** @param {Table} table @param {Piece} piece @param {number} count */
function pieceButton(table, piece, count) {
  const [isLit, about, sole] = [choicesOf(table, piece).length > 0, describePiece(piece), soleChoiceOf(table, piece)];
  const press = () => void (pressPiece(piece) || piece.is_die || showPieces(piece.panel.label, [piece]));
  const picture = portrait(table.scene, piece, table.isPhone ? WIDTHS.onAPhone : WIDTHS.loose);
  // A die that shows another face is another picture, and tumbles in.
  const contents = [
    html("span", { key: piece.symbol, class: piece.is_die && "tumbling" }, picture),
    count > 1 && html("b", {}, count),
  ];
  return button(contents, press, {
    key: piece.panel.id,
    class: classes("loose", isLit && "lit", table.offer.held === piece.panel.id && "picked"),
    title: about,
    "aria-label": about,
    "data-piece": piece.panel.id,
    "data-choice": sole?.name,
    tabindex: piece.is_die && !isLit && -1,
    ...(isLit && answering(table.prompt, `piece ${piece.panel.id}`)),
  });
}

/** @param {Table} table @param {Piece[]} pieces one owner's */
export function drawDice(table, pieces) {
  const kinds = grouped(
    pieces.filter(({ is_die, cell }) => is_die && cell === null),
    ({ kind }) => kind,
  );
  return [...kinds].map(([kind, dice]) =>
    html(
      "div",
      { class: "zone", "data-dice": kind },
      html("h3", {}, spaced(kind)),
      html(
        "div",
        { class: "tray" },
        dice.map((die) => pieceButton(table, die, 1)),
      ),
    ),
  );
}

/**
 * The listed pieces that are off the board, and any other that can be placed on it.
 * @param {Table} table
 * @param {Piece[]} pieces one owner's
 */
export function drawReserve(table, pieces) {
  const isLit = (/** @type {Piece} */ piece) => choicesOf(table, piece).length > 0;
  const isMover = (/** @type {Piece} */ piece) => table.offer.movers.some(({ id }) => id === piece.panel.id);
  const reserve = pieces.filter((piece) => piece.cell === null && !piece.is_die && (piece.id || isMover(piece)));
  if (reserve.length === 0) return null;
  const groups = alike(reserve);
  const laidOut = groups.length > MOST_LAID_OUT ? groups.filter((group) => group.some(isLit)) : groups;
  const seeAll = () => showPieces("Off the board", reserve);
  if (laidOut.length === 0)
    return button([html("b", { class: "heap" }, reserve.length), "Off the board"], seeAll, { class: "count" });
  return html(
    "div",
    { class: "zone reserve" },
    html("h3", {}, "Off the board ", html("b", {}, reserve.length)),
    html(
      "div",
      { class: "tray" },
      laidOut.map((group) => pieceButton(table, group.find(isLit) ?? group[0], group.length)),
      laidOut.length < groups.length && button("See all", seeAll, { class: "all" }),
    ),
  );
}
