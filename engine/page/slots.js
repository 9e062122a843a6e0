// The prompt's buttons, and their places. While a question stands, each keeps its place and its digit.

import { turned } from "./figures.js";
import { holderOfZone, questionOf } from "./offer.js";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** With more choices than this on a board, they are left to the board whatever their labels say. */
const MOST_WORDED = 8;

/** @param {Scene} scene @param {string | null | undefined} name */
export function cellNamed(scene, name) {
  return scene.board.cells.find((cell) => cell.name === name);
}

/**
 * The card that a choice stands for, if a click on the table can reach it.
 * @param {View} view
 * @param {Choice} choice
 */
function reachableCard({ table, seats }, { card }) {
  const panel = card && [table, ...seats].find(({ id }) => id === holderOfZone(card[0]));
  const zone = card && panel?.zones.find(({ name }) => name === card[0].split(".").pop());
  const found = card && zone?.cards[card[1]];
  const isBuried = zone?.pile && !zone.stacks && JSON.stringify(zone.cards.at(-1)) !== JSON.stringify(found);
  return found && found.id !== null && !isBuried ? found : undefined;
}

/** @param {Table} table @param {Choice} choice @param {boolean} isOneOfMany @returns {Entry} */
function choiceEntry({ scene, view, offer }, choice, isOneOfMany) {
  const isMove = offer.movers.some(({ moves }) => moves.includes(choice));
  const holder = view.pieces.find(({ panel }) => panel.id === choice.holder);
  const subject = !isMove && (holder?.id || holder?.is_die) ? holder : undefined;
  const piece = holder && typeof choice.turns === "number" ? turned(holder, choice.turns) : subject;
  // What moves is shown above, so a move in the usual words needs only its end.
  const label = isMove ? choice.label.replace(/^.* → /, "") : choice.label;
  const [cell, card] = [cellNamed(scene, choice.cell ?? piece?.cell), reachableCard(view, choice)];
  const saysMore = choice.risks.length > 0 || choice.warning !== null;
  const isPlain = card
    ? label.includes(card.name)
    : subject?.is_die
      ? true
      : cell && !choice.about && label.endsWith(cell.short_name);
  const isOnTable = !offer.cell && (cell && isOneOfMany ? true : Boolean(isPlain) && !saysMore);
  const id = offer.landings.size > 0 && cell ? `column ${cell.at[0]}` : choice.name;
  return { id, label, about: choice.about || (subject?.about ?? ""), cell: cell?.name, piece, choice, isOnTable };
}

/** @param {Table} table @param {Mover} mover @returns {Entry} */
function moverEntry({ scene, offer }, { id, piece, from }) {
  const label = [piece?.name ?? piece?.panel.label, cellNamed(scene, from)?.short_name].filter(Boolean).join(" ");
  const isOnTable = !offer.cell && !offer.picked;
  return { id: `pick ${id}`, label, about: "", cell: from, piece, narrows: { picked: id, cell: null }, isOnTable };
}

/** @param {Table} table @param {string} cell @param {Choice[]} choices @returns {Entry} */
function cellEntry(table, cell, choices) {
  if (choices.length === 1) return choiceEntry(table, choices[0], true);
  const [label, narrows] = [`${cellNamed(table.scene, cell)?.short_name}…`, { picked: table.offer.picked, cell }];
  return { id: `pick ${cell}`, label, about: "", cell, narrows, isOnTable: true };
}

/** @param {Table} table @returns {Entry[]} */
function entriesOf(table) {
  const { picked, cell, movers, open, byCell } = table.offer;
  // Counters in a stack are small, so the others are offered in case the wrong one was picked up.
  const start = cell ?? movers.find(({ id }) => id === picked)?.from;
  const isLiftable = (/** @type {Mover} */ { id, from }) =>
    picked ? !cell && start && from === start && id !== picked : cell ? from === cell : movers.length > 1;
  const lifts = movers.filter(isLiftable).map((mover) => moverEntry(table, mover));
  const plain = (/** @type {Choice[]} */ choices) => choices.map((choice) => choiceEntry(table, choice, false));
  if (cell) return [...plain(byCell.get(cell) ?? []), ...lifts];
  const placed = new Set([...byCell.values()].flat());
  if (placed.size <= MOST_WORDED) return [...plain(open), ...lifts];
  const cells = [...byCell].map(([name, choices]) => cellEntry(table, name, choices));
  return [...plain(open.filter((choice) => !placed.has(choice))), ...lifts, ...cells];
}

/** A column that is full keeps its place. @param {Table} table @param {Entry[]} entries @returns {Slot[]} */
function columnSlots({ scene }, entries) {
  const columns = [...new Set(scene.board.cells.map(({ at }) => at[0]))].sort((a, b) => a - b);
  return columns.map((x, at) => {
    const entry = entries.find(({ id }) => id === `column ${x}`);
    const full = { id: `column ${x}`, label: "full", about: "", isOnTable: true };
    return { entry: entry ?? full, digit: DIGITS[at] ?? null, isVacant: !entry };
  });
}

/** @param {Table} table @param {Table} before @returns {Slot[]} */
export function slotsFor(table, before) {
  const { prompt, offer } = table;
  if (!prompt) return [];
  const entries = entriesOf(table);
  // An open step's menu is one question, however often it is answered.
  const isSameMenu =
    prompt.topic === "action" && before.prompt?.topic === "action" && prompt.text === before.prompt.text;
  const isAsNarrow = offer.picked === before.offer?.picked && offer.cell === before.offer.cell;
  const stands = (isSameMenu || questionOf(prompt) === questionOf(before.prompt)) && isAsNarrow;
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const earlier = stands ? before.slots : offer.landings.size > 0 ? columnSlots(table, entries) : [];
  const slots = earlier.map(({ entry, digit }) => ({
    entry: byId.get(entry.id) ?? entry,
    digit,
    isVacant: !byId.has(entry.id),
  }));
  // A key beside a choice that is itself a number would mislead.
  const hasDigits = !entries.some(({ choice }) => /^-?\d+$/.test(choice?.name ?? ""));
  const known = new Set(slots.map(({ entry }) => entry.id));
  const added = entries
    .filter(({ id }) => !known.has(id))
    .toSorted((a, b) => Number(a.isOnTable) - Number(b.isOnTable));
  const free = DIGITS.filter((digit) => hasDigits && !slots.some((slot) => slot.digit === digit));
  const mayHaveDigit = (/** @type {Entry} */ { isOnTable, cell }) =>
    !isOnTable || (!cell && added.length <= DIGITS.length);
  return [
    ...slots,
    ...added.map((entry) => ({ entry, digit: (mayHaveDigit(entry) && free.shift()) || null, isVacant: false })),
  ];
}
