// "Pass for me": a standing order to answer questions that have one answer, at a pace that gives nothing away.

import { html } from "./dom.js";

const TIMES_KEPT = 12;
/** Until the player has passed a few times, their pace is guessed. */
const FEWEST_TIMES = 3;
const GUESSED_MS = { least: 1200, most: 4000 };
const LONGEST_MS = 10000;

/** How long each seat has lately taken over passes that it chose. @type {Map<number | null, number[]>} */
const times = new Map();
let shown = { question: "", at: 0 };
/** @type {number | undefined} */
let pending;

/** @param {State} state */
const storageKey = ({ seat }) => `pass for me ${location.pathname} ${seat}`;

/** @param {State} state */
const isOn = (state) => sessionStorage.getItem(storageKey(state)) !== null;

/** @param {Table} table */
function delay({ scene, state }) {
  // Nobody can time a draft, and bots do not try.
  if (state.prompt?.can_withdraw || scene.seats.filter(({ player }) => player === "human").length < 2) return 0;
  const own = times.get(state.seat) ?? [];
  if (own.length < FEWEST_TIMES) return GUESSED_MS.least + Math.random() * (GUESSED_MS.most - GUESSED_MS.least);
  return own[Math.floor(Math.random() * own.length)] * (0.8 + 0.4 * Math.random());
}

/** @param {Table} table */
function schedule(table) {
  const { prompt } = table.state;
  clearTimeout(pending);
  if (!isOn(table.state) || prompt?.choices.length !== 1) return;
  pending = setTimeout(() => table.choose(prompt.choices[0].name), delay(table));
}

/** Hears of each new state. @param {Table} table */
export function passForMe(table) {
  const { seat, prompt } = table.state;
  const question = JSON.stringify([seat, prompt]);
  if (question === shown.question) return;
  shown = { question, at: performance.now() };
  schedule(table);
}

/** @param {State} state @param {string} choice */
export function notePace({ seat, prompt }, choice) {
  if (choice !== "pass" || prompt?.choices.length === 1) return;
  const taken = Math.min(performance.now() - shown.at, LONGEST_MS);
  times.set(seat, [...times.get(seat) ?? [], taken].slice(-TIMES_KEPT));
}

/** @param {Table} table */
export function drawAutoSwitch(table) {
  const toggle = (/** @type {Event} */ event) => {
    const key = storageKey(table.state);
    if (/** @type {HTMLInputElement} */ (event.target).checked) sessionStorage.setItem(key, "on");
    else sessionStorage.removeItem(key);
    schedule(table);
  };
  const title = "Among people it waits about as long as you do over a pass, so that nobody can tell.";
  return html("label", { class: "forced", title },
    html("input", { type: "checkbox", checked: isOn(table.state), onchange: toggle }), " Pass for me when I have no choice");
}

/** The switch stays in sight while it is on, so that it can be turned off. @param {State} state */
export function needsAutoSwitch(state) {
  return state.seat !== null && (isOn(state) || state.prompt?.choices.length === 1);
}
