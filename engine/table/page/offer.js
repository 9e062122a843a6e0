// Answers that take more than one click: a piece and then its destination, or a cell and then one of the choices there.

import { grouped } from "./dom.js";

/** @type {{ question: string, picked: string | null, cell: string | null }} */
let narrowed = { question: "", picked: null, cell: null };

/** @param {State} state */
function questionOf({ seat, prompt }) {
  return JSON.stringify([seat, prompt?.number, prompt?.text]);
}

/** @param {State} state @param {string | null} picked @param {string | null} cell */
export function narrow(state, picked, cell) {
  narrowed = { question: questionOf(state), picked, cell };
}

/** The stable name of whatever has a zone, which may itself have dots in it. @param {string} zone */
export function holderOfZone(zone) {
  return zone.includes(".") ? zone.slice(0, zone.lastIndexOf(".")) : "game";
}

/** @param {State} state @returns {Offer} */
export function offerOf(state) {
  const choices = state.prompt?.choices ?? [];
  const pieces = new Map(state.view.pieces.map((piece) => [piece.panel.id, piece]));
  const cells = new Set(state.view.cells.map((panel) => panel.id));
  const subjectOf = (/** @type {Choice} */ { holder, from }) => holder ?? from ?? "";
  // A piece that comes from off the board has no `from`.
  const isMove = (/** @type {Choice} */ { cell, from, holder }) =>
    cell !== null && (from !== undefined || pieces.get(holder ?? "")?.cell === null);
  const placeOf = (/** @type {Choice} */ { cell, holder, card }) =>
    cell ?? pieces.get(holder ?? "")?.cell ?? (card && cells.has(holderOfZone(card[0])) ? holderOfZone(card[0]) : "");

  // In an open step, another player may take away what was picked.
  const isGone = narrowed.picked !== null && !choices.some((choice) => subjectOf(choice) === narrowed.picked);
  if (narrowed.question !== questionOf(state) || isGone) narrow(state, null, null);
  const { picked, cell } = narrowed;

  const movers = [...grouped(choices.filter(isMove), subjectOf)].map(([id, moves]) => ({
    id,
    piece: pieces.get(id),
    from: moves[0].from,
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
  return { picked, held, cell: isCellLit ? cell : null, movers, open, byCell };
}

/** Dice that look the same are one choice. @param {Piece} piece */
function likeness({ kind, owner, cell, panel }) {
  return JSON.stringify([kind, owner, cell, panel.values]);
}

/** The choices that a click on a piece leads to, its moves among them. @param {Table} table @param {Piece} piece */
export function choicesOf({ state: { prompt, view } }, piece) {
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

/** Gives whether the click did anything. @param {Table} table @param {Piece} piece */
export function pressPiece(table, piece) {
  const [sole, holder] = [soleChoiceOf(table, piece), choicesOf(table, piece)[0]?.holder];
  if (sole) table.choose(sole.name);
  else if (holder) table.narrow(table.offer.picked === holder ? null : holder, null);
  return Boolean(holder);
}

/** Gives whether the click did anything. @param {Table} table @param {string} cell */
export function pressCell(table, cell) {
  const { picked, movers, byCell } = table.offer;
  const choices = byCell.get(cell) ?? [];
  const leaving = picked && choices.length > 0 ? [] : movers.filter(({ id, from }) => from === cell && id !== picked);
  if (choices.length + leaving.length > 1) table.narrow(choices.length > 0 ? picked : null, cell);
  else if (choices.length === 1) table.choose(choices[0].name);
  else if (leaving.length === 1) table.narrow(leaving[0].id, null);
  else return false;
  return true;
}

/** Gives whether there was anything to cancel. @param {Table} table */
export function cancel(table) {
  if (!table.offer?.picked && !table.offer?.cell) return false;
  table.narrow(null, null);
  return true;
}

/** Escape cancels, and so does a click on nothing in particular. @param {Table} table */
export function cancelOnEscape(table) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) cancel(table);
  });
  document.addEventListener(
    "click",
    (event) => {
      if (!/** @type {Element} */ (event.target).closest(".frame, #prompt, dialog, button")) cancel(table);
    },
    { capture: true },
  );
}
