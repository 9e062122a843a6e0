// The lit cells of one board.

import { grouped, svg } from "./dom.js";
import { describePiece } from "./figures.js";
import { outline, shrunk } from "./geometry.js";
import { describeCell } from "./ground.js";

/** With more cells than this lit, each is marked only lightly, so that the board can still be read. */
const MOST_BRIGHT = 40;

/** @typedef {{ cell: Cell, about: string, choice: string | undefined, classes: string, isUnder: boolean }} Mark */

/** @param {Choice} choice */
function describeChoice({ label, risks }) {
  return [label, ...risks.map(({ percent, what }) => `${percent} ${what}`)].join("; ");
}

/**
 * @param {Offer} offer
 * @param {Map<string, Cell>} cells the board's
 * @param {Piece[]} pieces those on it
 * @returns {Mark[]}
 */
export function marksOf(offer, cells, pieces) {
  const [stacks, leaving] = [grouped(pieces, ({ cell }) => cell), grouped(offer.movers, ({ from }) => from ?? "")];
  const names = new Set([...offer.byCell.keys(), ...leaving.keys()]);
  return [...names].flatMap((name) => {
    const [cell, choices, stack] = [cells.get(name), offer.byCell.get(name) ?? [], stacks.get(name) ?? []];
    const movers = offer.picked && choices.length > 0 ? [] : (leaving.get(name) ?? []);
    if (!cell) return [];
    const isSole = choices.length === 1 && movers.length === 0;
    // Where it matters which piece is clicked, the pieces lie on top.
    const arePiecesLit = movers.some(({ piece }) => piece) || choices.some((choice) => !choice.cell && choice.holder);
    const classes = [
      choices.length > 0 ? "legal" : movers.some(({ piece }) => !piece) ? "source bare" : "source",
      stack.length > 0 && "full",
      arePiecesLit && stack.some(({ edges }) => edges) && "unseen",
      offer.byCell.size > MOST_BRIGHT && !offer.picked ? "faint" : cell.terrain && "sheer",
      (offer.cell === name || offer.picked === name) && "picked",
    ];
    const about = [...choices.map(describeChoice), cell.terrain && describeCell(cell), ...stack.map(describePiece)];
    return [
      {
        cell,
        about: about.filter(Boolean).join("\n"),
        choice: isSole ? choices[0].name : undefined,
        classes: classes.filter(Boolean).join(" "),
        isUnder: stack.length === 0 || (!isSole && arePiecesLit),
      },
    ];
  });
}

/** @param {Board} board @param {Mark} mark */
export function drawMark(board, { cell, about, choice, classes }) {
  const [cx, cy] = cell.at;
  return svg(
    "g",
    { class: classes, "data-choice": choice, "data-cell": cell.name, "data-at": cell.name },
    svg("title", {}, about),
    outline(board.layout === "hexes" ? shrunk(cell, 0.92) : cell, {}),
    svg("circle", { cx, cy, r: 0.09 }),
  );
}
