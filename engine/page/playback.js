// Shows what has happened one step at a time, and then puts the question.

import { questionOf } from "./offer.js";
import { current, update } from "./store.js";
import { stepsOf, trailsAfter } from "./story.js";

/** How long things are shown, beside the usual. @type {Record<string, number>} */
export const PACES = { Slow: 1.8, Normal: 1, Fast: 0.4, Instant: 0 };
/** Steps that take no longer than this in all, as one's own small move does, do not hold the question back. */
const BRIEF_MS = 450;
/** With more than this still to show, all but dice and results are hurried. */
const BACKLOG_MS = 7000;
const UNHURRIED_MS = 1200;
const MOST_STEPS_KEPT = 1500;

/** While a step is being dwelt on. @type {number | undefined} */
let dwelling;
/** The story so far has been answered, and the next step begins another. */
let isStoryOver = true;
/** A replay takes its time even where play is shown at once. */
let isReplaying = false;
/** @type {() => void} */
let onRest = () => {};

/** @param {() => void} listener told whenever everything has been shown for long enough */
export function whenAtRest(listener) {
  onRest = listener;
}

/** @param {Step[]} steps */
function duration(steps) {
  return steps.reduce((sum, { dwell }) => sum + dwell, 0);
}

/**
 * A question that stands, or is timed, is never held back: the table keeps up, and only the telling takes time.
 * @param {Table} table
 */
function isLive({ state, prompt }) {
  const stands = prompt !== null && questionOf(prompt) === questionOf(state.prompt);
  return stands || (state.prompt !== null && (state.timer !== null || state.time_to_answer !== null));
}

/** Shows the first steps of the queue at once. @param {Table} table @param {number} count @returns {Table} */
function advanced(table, count) {
  const [shown, queue] = [table.queue.slice(0, count), table.queue.slice(count)];
  const { state } = table;
  const views = isLive(table) ? [] : shown.map((step) => step.view);
  const hasCaughtUp = isLive(table) || queue.length === 0;
  if (hasCaughtUp) views.push(state.view);
  let { trails, view } = table;
  for (const next of views) [trails, view] = [trailsAfter(trails, view, next), next];
  const lines = shown.at(-1)?.lines ?? table.lines;
  return { ...table, queue, view, trails, lines, prompt: hasCaughtUp ? state.prompt : null };
}

/** @param {Table} table */
function playOn(table) {
  const { queue } = table;
  const usual = document.hidden || table.state.review?.answer ? 0 : PACES[table.pace];
  isReplaying &&= queue.length > 0;
  const speed = isReplaying ? usual || 1 : usual;
  const isBrief = speed === 0 || duration(queue.slice(0, -1)) <= BRIEF_MS;
  const count = isBrief ? queue.length : queue.findIndex(({ dwell }) => dwell > 0) + 1;
  const dwell = queue[count - 1]?.dwell ?? 0;
  const hurry = dwell >= UNHURRIED_MS ? 1 : Math.max(0.3, Math.min(1, BACKLOG_MS / duration(queue)));
  clearTimeout(dwelling);
  dwelling = queue.length > 0 ? setTimeout(() => playOn(current()), dwell * speed * hurry) : undefined;
  if (queue.length > 0) update(advanced(table, count));
  else onRest();
}

/** Takes in a new state. `scene` is the one that it goes with. @param {Scene} scene @param {State} state */
export function receiveState(scene, state) {
  const before = current();
  const log = [...before.log.slice(0, state.log_from), ...state.log];
  const steps = stepsOf(scene, state, log);
  const table = { ...before, scene, state, log, secondsGone: 0 };
  const hasNewEyes = !before.state || (state.seat !== before.state.seat && scene.has_secrets);
  // On a new connection the whole log comes again.
  const isSameLog = before.log.every((line, at) => line.text === log[at]?.text);
  const isElsewhere = state.review?.step !== before.state?.review?.step && Boolean(before.state?.review);
  if (hasNewEyes || !isSameLog || isElsewhere) {
    const [start] = steps;
    const afresh = { view: start.view, lines: start.lines, storyFrom: start.lines, trails: new Map(), prompt: null };
    isStoryOver = false;
    return playOn({ ...table, ...afresh, queue: steps, story: steps, dialog: hasNewEyes ? null : table.dialog });
  }
  const isNews = (/** @type {Step} */ { lines }, /** @type {number} */ at) =>
    at === steps.length - 1 || (at > 0 && lines >= before.log.length);
  table.queue = [...before.queue, ...steps.filter(isNews)];
  if (steps.length > 1) {
    table.story = (isStoryOver ? steps : [...before.story, ...steps.slice(1)]).slice(-MOST_STEPS_KEPT);
    table.storyFrom = isStoryOver ? before.log.length : before.storyFrom;
    isStoryOver = false;
  }
  const hasNothingToShow = steps.length === 1 && before.queue.length === 0;
  if (dwelling === undefined) playOn(table);
  else update(advanced(table, hasNothingToShow ? 1 : 0));
}

/** The player has answered, and so has seen enough. @param {boolean} isConsidered it was not a forced pass */
export function noteAnswer(isConsidered) {
  isStoryOver ||= isConsidered;
  isReplaying = false;
  const table = current();
  clearTimeout(dwelling);
  dwelling = undefined;
  update(advanced(table, table.queue.length));
}

export function skip() {
  const table = current();
  update(advanced(table, table.queue.length));
  playOn(current());
}

/** Shows again all that has happened since the last answer. */
export function replay() {
  const table = current();
  const [start] = table.story;
  isReplaying = true;
  const queue = [{ ...start, dwell: BRIEF_MS + 1 }, ...table.story.slice(1)];
  playOn({ ...table, queue, view: start.view, lines: start.lines, trails: new Map(), prompt: null });
}
