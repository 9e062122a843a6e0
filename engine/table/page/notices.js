// Refusals, timers, and what came of edits to the rules.

import { button, fill, html, part, redraw } from "./dom.js";

const FLASH_MS = 6000;
const [flashed, standing, clock] = [html("div"), html("div"), html("div")];
part("notices").append(clock, standing, flashed);
let lastEdit = "";
/** @type {string | null} */
let lastTimeOut = null;
/** @type {number | undefined} */
let ticking;

/** @param {string} text @param {boolean} stays */
export function flash(text, stays = false) {
  const notice = html("p", { class: "notice" }, text.charAt(0).toUpperCase() + text.slice(1));
  fill(flashed, notice);
  if (!stays) setTimeout(() => notice.remove(), FLASH_MS);
}

/** @param {State} state */
function countDown({ timer, time_to_answer, prompt }) {
  const start = performance.now();
  const left = (/** @type {number} */ seconds) => Math.max(0, Math.ceil(seconds - (performance.now() - start) / 1000));
  const fallback = prompt?.choices.find(({ name }) => name === prompt.default)?.label;
  const tick = () => fill(clock,
    timer !== null && html("p", { class: "notice", id: "timer", role: "timer" }, `⏳ ${left(timer)} seconds left`),
    time_to_answer !== null && html("p", { class: "notice", id: "time-to-answer", role: "timer" }, `⏳ ${left(time_to_answer)} seconds to answer, or else: ${fallback}`));
  clearInterval(ticking);
  ticking = timer === null && time_to_answer === null ? undefined : setInterval(tick, 500);
  tick();
}

/** @param {Table} table */
export function drawNotices({ state, send }) {
  const { edit, stoppage, timed_out } = state;
  countDown(state);
  if (timed_out && timed_out !== lastTimeOut) flash(timed_out);
  lastTimeOut = timed_out;
  if (edit?.kind === "taken" && JSON.stringify(edit) !== lastEdit) flash(`The game now runs under the edited rules (${edit.files?.join(", ")}).`);
  lastEdit = JSON.stringify(edit);
  const fault = (/** @type {string} */ title, /** @type {string | undefined} */ text) => html("div", { class: "notice fault" }, html("b", {}, title), html("pre", {}, text));
  redraw(standing, [edit, stoppage], () => [
    stoppage && fault("This table has stopped.", stoppage),
    edit?.kind === "broken" && fault("The edited rules have a mistake, so the game goes on under the old ones.", edit.error),
    edit?.kind === "misfit" && html("div", { class: "notice" },
      html("p", {}, `Under the edited rules (${edit.files?.join(", ")}), input ${edit.input} of this game is no longer possible.`),
      button("Go back to that point", () => send({ type: "rules", rewind: true })), " ",
      button("Keep the old rules", () => send({ type: "rules", rewind: false }))),
  ]);
}
