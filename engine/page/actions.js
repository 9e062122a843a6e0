// What the player's clicks and keys do.

import { notePace } from "./auto.js";
import { askToConfirm } from "./confirm.js";
import { sendAnswer } from "./connection.js";
import { NOT_NARROWED, choicesOf, soleChoiceOf } from "./offer.js";
import { noteAnswer } from "./playback.js";
import { current, update } from "./store.js";
import { capitalised } from "./words.js";

const FLASH_MS = 6000;

/** @type {number | undefined} */
let flashing;

/** Says something for a few seconds. @param {string} text */
export function flash(text) {
  clearTimeout(flashing);
  flashing = setTimeout(() => update({ flash: null }), FLASH_MS);
  update({ flash: capitalised(text) + (/[.?!]$/.test(text) ? "" : ".") });
}

/** @param {string} title @param {Dialog["draw"]} draw */
export function showDialog(title, draw) {
  update({ dialog: { title, draw } });
}

export function closeDialog() {
  update({ dialog: null });
}

/** Gives a choice, with no more asked. @param {Choice} choice */
export function answer(choice) {
  const { prompt, state, connection } = current();
  if (!prompt || connection.kind === "closed") return;
  // After a break, a shared screen does not know who is at it.
  if (connection.kind === "lost" && state.is_hot_seat) return;
  if (!sendAnswer(prompt.number, choice.name)) return;
  notePace(prompt, choice);
  update({ flash: null });
  noteAnswer(prompt.choices.length > 1);
}

/** @param {Choice} choice */
export function choose(choice) {
  if (choice.confirm) askToConfirm([choice]);
  else answer(choice);
}

/** @param {string | null} picked @param {string | null} cell */
export function narrow(picked, cell) {
  update({ narrowed: { picked, cell }, pointed: null });
}

/** Gives whether the click did anything. @param {Piece} piece */
export function pressPiece(piece) {
  const table = current();
  const [sole, holder] = [soleChoiceOf(table, piece), choicesOf(table, piece)[0]?.holder];
  if (sole) choose(sole);
  else if (holder) narrow(table.offer.picked === holder ? null : holder, null);
  return Boolean(holder);
}

/** Gives whether the click did anything. @param {string} clicked */
export function pressCell(clicked) {
  const { picked, movers, byCell, landings } = current().offer;
  const cell = landings.get(clicked) ?? clicked;
  const choices = byCell.get(cell) ?? [];
  const leaving = picked && choices.length > 0 ? [] : movers.filter(({ id, from }) => from === cell && id !== picked);
  if (choices.length + leaving.length > 1) narrow(choices.length > 0 ? picked : null, cell);
  else if (choices.length === 1) choose(choices[0]);
  else if (leaving.length === 1) narrow(leaving[0].id, null);
  else return false;
  return true;
}

/** Puts down whatever was picked up. Gives whether there was anything. */
export function cancel() {
  const { offer } = current();
  if (!offer?.picked && !offer?.cell) return false;
  update({ narrowed: NOT_NARROWED });
  return true;
}
