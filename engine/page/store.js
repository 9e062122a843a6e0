// The table's one store. Whatever changes it goes through `update`, and the whole page is drawn from it.

import { aimCameras } from "./camera.js";
import { LOOSE } from "./fit.js";
import { NOT_NARROWED, offerOf, questionOf } from "./offer.js";
import { slotsFor } from "./slots.js";

/** The store before the server has spoken. @type {Omit<Table, "scene" | "state" | "view" | "offer">} */
const EMPTY = {
  log: [],
  connection: { kind: "open" },
  addresses: [],
  isPhone: false,
  lines: 0,
  prompt: null,
  queue: [],
  story: [],
  storyFrom: 0,
  trails: new Map(),
  pace: "Normal",
  narrowed: NOT_NARROWED,
  slots: [],
  number: null,
  isListOpen: false,
  passing: [],
  cardsRead: [],
  tightness: LOOSE,
  foldedSeats: [],
  cameras: new Map(),
  enlarged: null,
  pointed: null,
  dialog: null,
  flash: null,
  dismissed: [],
  copied: null,
  secondsGone: 0,
};

let table = /** @type {Table} */ (EMPTY);
/** @type {(table: Table, before: Table) => void} */
let listener = () => {};

export function current() {
  return table;
}

/** @param {typeof listener} onChange */
export function subscribe(onChange) {
  listener = onChange;
}

/** @param {Partial<Table>} changes */
export function update(changes) {
  const before = table;
  table = { ...before, ...changes };
  if (table.view) table = withConsequences(table, before);
  listener(table, before);
}

/** Works out the parts of the store that follow from the rest. @param {Table} changed @param {Table} before */
function withConsequences(changed, before) {
  const next = { ...changed };
  const question = questionOf(next.prompt);
  if (question !== questionOf(before.prompt)) {
    Object.assign(next, { narrowed: NOT_NARROWED, number: null, pointed: null });
    next.tightness = { ...next.tightness, prompt: 0, isLoosening: next.prompt !== null };
  }
  if (next.narrowed !== before.narrowed) next.tightness = { ...next.tightness, prompt: 0 };
  const isNewScreen = (next.view.outcome && !before.view?.outcome) || next.state.seat !== before.state?.seat;
  if (isNewScreen) next.tightness = LOOSE;
  if (next.dialog?.question !== undefined && next.dialog.question !== question) next.dialog = null;
  if (next.prompt !== before.prompt || next.view !== before.view || next.narrowed !== before.narrowed) {
    next.offer = offerOf(next);
    next.slots = slotsFor(next, before);
  }
  next.cameras = aimCameras(next);
  return next;
}
