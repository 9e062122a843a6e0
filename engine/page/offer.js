// Answers that take more than one click: a piece and then its destination, or a cell and then one of the choices there.

import { cellsOf } from "./geometry.js";
import { grouped } from "./words.js";

/** @type {Narrowed} */
export const NOT_NARROWED = { picked: null, cell: null };

/**
 * It stays the same for as long as a question stands, whatever becomes of its choices.
 * @param {Prompt | null} prompt
 */
export function questionOf(prompt) {
  return prompt ? JSON.stringify([prompt.seat, prompt.number, prompt.topic || prompt.text]) : "";
}

/** Whether the seat is asked something that the others wait for. @param {Table} table */
export function isAwaited({ prompt, view }) {
  return prompt !== null && !(prompt.topic === "action" && view.ready.includes(prompt.seat));
}

/** The stable name of whatever has a zone, which may itself have dots in it. @param {string} zone */
export function holderOfZone(zone) {
  return zone.includes(".") ? zone.slice(0, zone.lastIndexOf(".")) : "game";
}

/**
 * Pieces fall if every choice is the lowest free cell of a column, and every column with room has one.
 * @param {Table} table @param {Map<string, Choice[]>} byCell
 * @returns {Offer["landings"]}
 */
function landingsOf({ scene, view }, byCell) {
  const [board] = scene.board.boards;
  if (scene.board.boards.length !== 1 || board.layout !== "grid" || byCell.size === 0) return new Map();
  const taken = new Set(view.pieces.map(({ cell }) => cell));
  const columns = [...grouped(cellsOf(scene, board), ({ at }) => at[0]).values()];
  const landings = new Map();
  for (const column of columns.map((cells) => cells.toSorted((a, b) => a.at[1] - b.at[1]))) {
    const free = column.filter(({ name }) => !taken.has(name));
    const lit = column.filter(({ name }) => byCell.has(name));
    const isSettled = free.every((cell, at) => cell === column[at]);
    if (column.length < 2 || !isSettled || lit.length > 1 || lit[0] !== free.at(-1)) return new Map();
    free.forEach(({ name }) => landings.set(name, lit[0].name));
  }
  return landings;
}

/** @param {Table} table @returns {Offer} */
export function offerOf(table) {
  const { prompt, view } = table;
  const choices = prompt?.choices ?? [];
  const pieces = new Map(view.pieces.map((piece) => [piece.panel.id, piece]));
  const cells = new Set(view.cells.map((panel) => panel.id));
  const subjectOf = (/** @type {Choice} */ { holder, from }) => holder ?? from ?? "";
  // A piece that comes from off the board has no `from`.
  const isMove = (/** @type {Choice} */ { cell, from, holder }) =>
    cell !== null && (Boolean(from) || pieces.get(holder ?? "")?.cell === null);
  const placeOf = (/** @type {Choice} */ { cell, holder, card }) =>
    cell ?? pieces.get(holder ?? "")?.cell ?? (card && cells.has(holderOfZone(card[0])) ? holderOfZone(card[0]) : "");

  // In an open step, another player may take away what was picked.
  const isGone = table.narrowed.picked && !choices.some((choice) => subjectOf(choice) === table.narrowed.picked);
  const { picked, cell } = isGone ? NOT_NARROWED : table.narrowed;

  const movers = [...grouped(choices.filter(isMove), subjectOf)].map(([id, moves]) => ({
    id,
    piece: pieces.get(id),
    from: moves[0].from ?? undefined,
    moves,
  }));
  // A lone mover need not be picked up.
  const open = choices.filter((choice) =>
    picked ? subjectOf(choice) === picked : movers.length === 1 || !isMove(choice),
  );
  const byCell = grouped(
    open.filter((choice) => !picked || choice.cell !== null),
    placeOf,
  );
  byCell.delete("");
  const isCellLit = cell !== null && (byCell.has(cell) || movers.some(({ from }) => from === cell));
  const held = picked ?? (movers.length === 1 ? movers[0].id : null);
  const landings = movers.length === 0 ? landingsOf(table, byCell) : new Map();
  return { picked, held, cell: isCellLit ? cell : null, movers, open, byCell, landings };
}

/** Dice that look the same are one choice. @param {Piece} piece */
function likeness({ kind, owner, cell, panel }) {
  return JSON.stringify([kind, owner, cell, panel.values]);
}

/** The choices that a click on a piece leads to, its moves among them. @param {Table} table @param {Piece} piece */
export function choicesOf({ prompt, view }, piece) {
  const about = (/** @type {Piece} */ { panel }) => prompt?.choices.filter(({ holder }) => holder === panel.id) ?? [];
  const own = about(piece);
  if (own.length > 0 || !piece.is_die) return own;
  const alike = view.pieces.filter((other) => other.is_die && likeness(other) === likeness(piece));
  return alike.map(about).find((choices) => choices.length > 0) ?? [];
}

/** The choice that a click on a piece gives at once, if there is one. @param {Table} table @param {Piece} piece */
export function soleChoiceOf(table, piece) {
  const choices = choicesOf(table, piece);
  const isMover = table.offer.movers.some(({ id }) => id === choices[0]?.holder);
  return choices.length === 1 && !isMover ? choices[0] : undefined;
}

/**
 * The pieces on a board that the question is about. On a track, those are one's own unless it names others.
 * @param {Table} table
 */
export function piecesAskedAbout({ scene, prompt, view, offer }) {
  if (!prompt) return [];
  const named = [prompt.piece, offer.held, ...(prompt.parts ?? []).map(({ piece }) => piece)];
  const placed = view.pieces.filter(({ cell }) => cell !== null);
  const own = placed.filter(({ owner }) => owner === prompt.seat && scene.board.layout === "track");
  const found = placed.filter(({ panel }) => named.includes(panel.id));
  return found.length > 0 ? found : own;
}
