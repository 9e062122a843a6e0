// "Pass for me": a standing order to answer questions that have one answer, at a pace that gives nothing away.

import { answer } from "./actions.js";
import { peopleAt } from "./look.js";
import { questionOf } from "./offer.js";
import { keep, recall } from "./remembered.js";
import { current, update } from "./store.js";
import { toggled } from "./words.js";

const SETTING = `pass for me ${location.pathname}`;
const TIMES_KEPT = 12;
/** Until the player has passed a few times, their pace is guessed. */
const FEWEST_TIMES = 3;
const GUESSED_MS = { least: 1200, most: 4000 };
const LONGEST_MS = 10000;

/** How long each seat has lately taken over passes that it chose. @type {Map<number, number[]>} */
const times = new Map();
let askedAt = 0;
/** @type {number | undefined} */
let pending;

/** @returns {number[]} */
export function recallPassing() {
  return recall(SETTING, [], "sessionStorage");
}

export function togglePassing() {
  const { passing, state } = current();
  update({ passing: toggled(passing, state.seat ?? -1) });
  keep(SETTING, current().passing, "sessionStorage");
}

/** @param {Scene} scene @param {Prompt} prompt */
function delay(scene, prompt) {
  // Nobody can time a draft, and bots do not try.
  if (prompt.can_withdraw || peopleAt(scene) < 2) return 0;
  const own = times.get(prompt.seat) ?? [];
  if (own.length < FEWEST_TIMES) return GUESSED_MS.least + Math.random() * (GUESSED_MS.most - GUESSED_MS.least);
  return own[Math.floor(Math.random() * own.length)] * (0.8 + 0.4 * Math.random());
}

/** Hears of each change. @param {Table} table @param {Table} before */
export function passIfOrdered({ scene, prompt, passing }, before) {
  const isNew = questionOf(prompt) !== questionOf(before.prompt);
  if (!isNew && prompt?.choices.length === before.prompt?.choices.length && passing === before.passing) return;
  askedAt = isNew ? performance.now() : askedAt;
  clearTimeout(pending);
  if (prompt?.choices.length !== 1 || !passing.includes(prompt.seat)) return;
  pending = setTimeout(() => answer(prompt.choices[0]), delay(scene, prompt));
}

/** @param {Prompt} prompt @param {Choice} choice */
export function notePace({ seat, choices }, { name }) {
  if (name !== "pass" || choices.length === 1) return;
  const taken = Math.min(performance.now() - askedAt, LONGEST_MS);
  times.set(seat, [...(times.get(seat) ?? []), taken].slice(-TIMES_KEPT));
}
