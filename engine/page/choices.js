// A question's buttons. Those that can as well be clicked on the table come last, and are folded away when room is
// short.

import { cancel, choose, narrow } from "./actions.js";
import { answering, isTap } from "./clicks.js";
import { askToConfirm } from "./confirm.js";
import { button, classes, html } from "./dom.js";
import { portrait } from "./figures.js";
import { PROMPT_TIGHTNESS } from "./fit.js";
import { drawPicker, isNumber, needsPicker } from "./picker.js";
import { drawCloseUp } from "./reserve.js";
import { cellNamed } from "./slots.js";
import { update } from "./store.js";

/** A menu of labels no longer than this is laid out in rows. */
const SHORT_LABEL = 14;
const MOST_UNFOLDED = 16;
const CLIPPED_LABEL = 12;
const PORTRAIT_PX = 34;

/** A chance, in hundredths. @param {Risk} risk */
export function shareOf({ chance }) {
  const [part, whole = 1] = chance.split("/").map(Number);
  return (100 * part) / whole || 0;
}

/** @param {Choice} choice */
export function drawNotes({ risks, warning }) {
  const drawRisk = (/** @type {Risk} */ risk) =>
    html("span", { class: "risk", title: risk.chance, "--share": `${shareOf(risk)}%` }, `${risk.percent} ${risk.what}`);
  return [
    risks.length > 0 && html("span", { class: "risks" }, risks.map(drawRisk)),
    warning && html("span", { class: "warning" }, `⚠ ${warning}`),
  ];
}

/** Up to its colon, or its first few letters. @param {string} label */
function clipped(label) {
  const [head] = label.split(": ");
  return head.length <= CLIPPED_LABEL + 1 ? head : `${head.slice(0, CLIPPED_LABEL)}…`;
}

/** @param {Table} table @param {Slot} slot */
function drawSlot({ scene, prompt, tightness }, { entry, digit, isVacant }) {
  const { id, label, about, cell, piece, choice, narrows, isOnTable } = entry;
  const isBare = isOnTable || tightness.prompt >= PROMPT_TIGHTNESS.bare;
  const isClipped = tightness.prompt >= PROMPT_TIGHTNESS.clipped && !isOnTable;
  const contents = [
    digit && tightness.prompt < PROMPT_TIGHTNESS.packed && html("kbd", { "aria-hidden": "true" }, digit),
    piece && portrait(scene, piece, PORTRAIT_PX),
    html("b", {}, isClipped ? clipped(label) : label),
    about && !isBare && html("small", {}, about),
    choice && !isClipped && drawNotes(choice),
  ];
  if (isVacant) return html("button", { key: id, type: "button", disabled: true }, contents);
  const pointed = cell ? { cell, piece: typeof choice?.turns === "number" ? piece : undefined } : null;
  const point = pointed && (() => update({ pointed }));
  const leave = pointed && (() => update({ pointed: null }));
  const press = (/** @type {MouseEvent} */ event) => {
    // What a button leaves out is shown before it counts, unless a hover has shown it.
    const isUnread = isClipped || (isBare && about && !isOnTable && isTap(event));
    if (choice && isUnread) askToConfirm([choice]);
    else if (choice) choose(choice);
    else narrow(narrows?.picked ?? null, narrows?.cell ?? null);
  };
  return button(contents, press, {
    key: id,
    title: isBare && [isClipped && label, about].filter(Boolean).join(". "),
    "data-choice": choice?.name,
    "data-pick": narrows && (narrows.cell ?? narrows.picked),
    "aria-keyshortcuts": digit,
    ...answering(prompt, id),
    onpointerenter: point,
    onfocus: point,
    onpointerleave: leave,
  });
}

/** @param {Table} table @param {Slot[]} slots */
function drawMenu(table, slots) {
  const isTerse = (/** @type {Slot} */ { entry: { label, about, choice, isOnTable } }) =>
    isOnTable || (label.length <= SHORT_LABEL && !about && !choice?.risks.length);
  const { prompt: tightness } = table.tightness;
  const isRows = slots.every(isTerse) || tightness >= PROMPT_TIGHTNESS.packed;
  const isColumns = tightness >= PROMPT_TIGHTNESS.columns || (table.isPhone && slots.length > 2);
  const form = isRows ? "rows" : isColumns && "columns";
  return (
    slots.length > 0 &&
    html(
      "div",
      { class: classes("choices", form) },
      slots.map((slot) => drawSlot(table, slot)),
    )
  );
}

/** What has been picked so far, and the way back. @param {Table} table */
function drawHeld({ scene, view, offer: { picked, held, cell, movers } }) {
  if (!held && !cell)
    return movers.length > 0 && html("p", { class: "advice" }, "Pick what is to move, and then where to.");
  const piece = view.pieces.find(({ panel }) => panel.id === held);
  const places = [
    held && !piece && `From ${cellNamed(scene, held)?.short_name}`,
    cell && `At ${cellNamed(scene, cell)?.short_name}`,
  ];
  return html(
    "div",
    { class: "held" },
    piece && drawCloseUp(scene, piece, 1, PORTRAIT_PX),
    html("b", {}, places.filter(Boolean).join(" · ")),
    (picked || cell) && button("Cancel", cancel, { id: "cancel", title: "Escape" }),
  );
}

/** @param {Table} table @param {Slot[]} slots */
function drawList(table, slots) {
  const { isPhone, isListOpen, tightness } = table;
  if (slots.length === 0) return null;
  if (!isPhone && slots.length <= MOST_UNFOLDED && tightness.prompt < PROMPT_TIGHTNESS.folded)
    return drawMenu(table, slots);
  const where = slots.some(({ entry }) => entry.cell) ? "on the board" : "what is lit";
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    update({ isListOpen: !isListOpen });
  };
  const count = slots.filter(({ isVacant }) => !isVacant).length;
  const summary = html("summary", { onclick: toggle }, `Pick ${where}, or from a list of ${count}`);
  return count > 0 && html("details", { class: "listed", open: isListOpen }, summary, drawMenu(table, slots));
}

/** @param {Table} table */
export function drawChoices(table) {
  const numbers = table.slots
    .filter(({ entry, isVacant }) => !isVacant && isNumber(entry))
    .flatMap(({ entry }) => entry.choice ?? []);
  const hasPicker = needsPicker(numbers);
  const slots = table.slots.filter(({ entry }) => !hasPicker || !isNumber(entry));
  return [
    drawHeld(table),
    hasPicker && drawPicker(table, numbers),
    drawMenu(
      table,
      slots.filter(({ entry }) => !entry.isOnTable),
    ),
    drawList(
      table,
      slots.filter(({ entry }) => entry.isOnTable),
    ),
  ];
}
