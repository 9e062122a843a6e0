// The lit cells of one board.

import { answering } from "./clicks.js";
import { classes, svg } from "./dom.js";
import { planOf } from "./extent.js";
import { describePiece, isTile } from "./figures.js";
import { outline, shrunk } from "./geometry.js";
import { describeCell } from "./ground.js";
import { grouped } from "./words.js";

/** With more cells than this lit, each is marked only lightly, so that the board can still be read. */
const MOST_BRIGHT = 40;

/** @param {Choice} choice */
function describeChoice({ label, risks }) {
  return [label, ...risks.map(({ percent, what }) => `${percent} ${what}`)].join("; ");
}

/**
 * Where pieces fall, all of the column above takes the click.
 * @param {Table} table
 * @param {Board} board
 * @param {Cell} cell
 */
function drawShaft({ scene, offer }, board, { name, at: [x, y] }) {
  const column = planOf(scene, board).all.filter((cell) => offer.landings.get(cell.name) === name);
  const top = Math.min(...column.map(({ at }) => at[1]));
  return column.length > 1 && svg("path", { class: "shaft", d: `M${x - 0.5} ${top - 0.5}h1V${y}h-1z` });
}

/** @param {Table} table @param {Board} board @param {Cell} cell @param {Mover[]} leaving @param {Piece[]} stack */
function markOf(table, board, cell, leaving, stack) {
  const { offer, prompt, pointed } = table;
  const choices = offer.byCell.get(cell.name) ?? [];
  const movers = offer.picked && choices.length > 0 ? [] : leaving;
  const isSole = choices.length === 1 && movers.length === 0;
  // Where it matters which piece is clicked, the pieces lie on top.
  const arePiecesLit = movers.some(({ piece }) => piece) || choices.some((choice) => !choice.cell && choice.holder);
  const looks = classes(
    choices.length > 0 ? "legal" : movers.some(({ piece }) => !piece) ? "source bare" : "source",
    stack.length > 0 && "full",
    arePiecesLit && stack.some((piece) => isTile(table.scene, piece)) && "plain",
    offer.byCell.size > MOST_BRIGHT && !offer.picked ? "faint" : (cell.terrain || board.picture) && "sheer",
    (offer.cell === cell.name || offer.picked === cell.name) && "picked",
    pointed?.cell === cell.name && "pointed",
  );
  const about = [...choices.map(describeChoice), cell.terrain && describeCell(cell), ...stack.map(describePiece)];
  const id = offer.landings.size > 0 ? `column ${cell.at[0]}` : isSole ? choices[0].name : `pick ${cell.name}`;
  const attributes = {
    key: id,
    class: looks,
    "data-choice": isSole && choices[0].name,
    "data-cell": cell.name,
    "data-at": cell.name,
  };
  const drawn = svg(
    "g",
    { ...attributes, ...answering(prompt, id) },
    svg("title", {}, about.filter(Boolean).join("\n")),
    offer.landings.size > 0 && drawShaft(table, board, cell),
    outline(board.layout === "hexes" ? shrunk(cell, 0.92) : cell, {}),
    svg("circle", { cx: cell.at[0], cy: cell.at[1], r: 0.09 }),
  );
  return { drawn, isUnder: stack.length === 0 || (!isSole && arePiecesLit) };
}

/**
 * The marks that lie under the pieces, and those that lie over them.
 * @param {Table} table
 * @param {Board} board
 * @param {Piece[]} pieces those on it
 */
export function drawMarks(table, board, pieces) {
  const { byCell, movers } = table.offer;
  const [stacks, leaving] = [grouped(pieces, ({ cell }) => cell), grouped(movers, ({ from }) => from ?? "")];
  const cells = planOf(table.scene, board).all.filter(({ name }) => byCell.has(name) || leaving.has(name));
  const marks = cells.map((cell) =>
    markOf(table, board, cell, leaving.get(cell.name) ?? [], stacks.get(cell.name) ?? []),
  );
  const layer = (/** @type {boolean} */ isUnder) =>
    svg(
      "g",
      {},
      marks.filter((mark) => mark.isUnder === isUnder).map(({ drawn }) => drawn),
    );
  return { under: layer(true), over: layer(false) };
}
