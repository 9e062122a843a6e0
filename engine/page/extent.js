// How much there is of a board to see, and which of its cells matter now.

import { boxAround, boxAroundBoxes, cellsOf, distance } from "./geometry.js";
import { piecesAskedAbout } from "./offer.js";

/** A board that grows is never drawn as less than this many cells each way from its middle. */
const LEAST_REACH = 1.5;
const MARGINS = { track: 0.3, hexes: 0.18, grid: 0.6, free: 0.6 };

/** @typedef {{ all: Cell[], byName: Map<string, Cell>, middle: Cell }} Plan */

/** @type {WeakMap<Board, Plan>} */
const plans = new WeakMap();

/** @param {Scene} scene @param {Board} board @returns {Plan} */
export function planOf(scene, board) {
  const known = plans.get(board);
  if (known) return known;
  const all = cellsOf(scene, board);
  const [left, top, width, height] = boxAround(
    all.map(({ at }) => at),
    0,
  );
  const offCentre = (/** @type {Cell} */ { at }) => distance(at, [left + width / 2, top + height / 2]);
  const middle = all.reduce((best, cell) => (offCentre(cell) < offCentre(best) ? cell : best));
  const plan = { all, byName: new Map(all.map((cell) => [cell.name, cell])), middle };
  plans.set(board, plan);
  return plan;
}

/** Those of the names that are cells of this board. @param {Plan} plan @param {(string | null | undefined)[]} names */
export function named({ byName }, names) {
  return names.flatMap((name) => byName.get(name ?? "") ?? []);
}

/** The cells in which the next click is wanted. @param {Table} table @param {Plan} plan */
export function litCells({ offer: { byCell, movers, picked } }, plan) {
  const starts = movers.filter(({ id }) => !picked || id === picked).map(({ from }) => from);
  return named(plan, [...byCell.keys(), ...starts]);
}

/** @param {Board} board @param {Box} cells */
function withPicture({ picture }, cells) {
  return picture ? boxAroundBoxes([cells, picture.area], 0) : cells;
}

/**
 * A board that grows shows its middle, the cells in use and those beside them.
 * @param {Table} table
 * @param {Board} board
 */
export function extentOf(table, board) {
  const { scene, view } = table;
  const plan = planOf(scene, board);
  const corners = (/** @type {Cell[]} */ cells) => cells.flatMap((cell) => cell.outline ?? [cell.at]);
  if (!board.grows)
    return { shown: plan.all, whole: withPicture(board, boxAround(corners(plan.all), MARGINS[board.layout])) };
  const withCards = view.cells.filter(({ zones }) => zones.some(({ cards }) => cards.length > 0));
  const inUse = named(plan, [...view.pieces.map(({ cell }) => cell), ...withCards.map(({ id }) => id)]);
  const beside = inUse.flatMap(({ links }) => links.map((place) => scene.board.cells[place]));
  const lit = litCells(table, plan);
  const isShown = new Set([plan.middle, ...inUse, ...beside, ...lit]);
  const shown = plan.all.filter((cell) => isShown.has(cell));
  // A rival's board has little room, which goes to the cells in use.
  const isCropped = board.owner !== null && board.owner !== table.state.seat && lit.length === 0;
  const [[x, y], reach] = [plan.middle.at, isCropped ? LEAST_REACH / 3 : LEAST_REACH / 2];
  /** @type {Point[]} */
  const least = [
    [x - reach, y - reach],
    [x + reach, y + reach],
  ];
  const drawn = isCropped ? inUse : shown;
  return { shown: drawn, whole: boxAround([...corners(drawn), ...least], MARGINS[board.layout]) };
}

/** What must be in sight, and what it would be good to see as well. @param {Table} table @param {Board} board */
export function subjectOf(table, board) {
  const { scene, prompt, trails } = table;
  const plan = planOf(scene, board);
  const asked = named(
    plan,
    piecesAskedAbout(table).map(({ cell }) => cell),
  );
  const latest = named(plan, [[...trails.values()].at(-1)?.cells.at(-1)]);
  const needed = prompt ? [...asked.slice(0, 2), ...litCells(table, plan)] : latest;
  const ahead = [];
  const sight = board.layout === "track" && prompt ? (scene.board.has_tiles ? 3 : 9) : 0;
  for (let cell = asked[0]; cell && ahead.length < sight; ahead.push(cell)) cell = scene.board.cells[cell.links[0]];
  return { needed, ahead: ahead.filter(Boolean) };
}
