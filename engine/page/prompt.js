// What is asked, of whom, and what can be done about it.

import { showDialog } from "./actions.js";
import { drawChoices } from "./choices.js";
import { control } from "./clicks.js";
import { send } from "./connection.js";
import { button, classes, html } from "./dom.js";
import { PROMPT_TIGHTNESS } from "./fit.js";
import { seatName } from "./look.js";
import { isAwaited, questionOf } from "./offer.js";
import { drawReview } from "./review.js";
import { drawText } from "./text.js";
import { grouped, listed } from "./words.js";

/** @param {Child} lead @param {Child} text */
function heading(lead, text) {
  return html("h2", { tabindex: -1 }, html("small", {}, lead), text);
}

/** @param {Table} table */
function drawClocks({ state: { timer, time_to_answer: limit }, prompt, secondsGone }) {
  const left = (/** @type {number} */ seconds) => Math.max(0, seconds - secondsGone);
  const fallback = prompt?.choices.find(({ name }) => name === prompt.default)?.label;
  return [
    timer !== null && html("span", { class: "clock", id: "timer", role: "timer" }, `⏳ ${left(timer)} s left`),
    limit !== null &&
      html(
        "span",
        { class: "clock", id: "time-to-answer", role: "timer" },
        `⏳ ${left(limit)} s, or else: ${fallback}`,
      ),
  ];
}

/** @param {Table} table @param {Forbidden[]} forbidden */
function drawForbidden({ isPhone, tightness }, forbidden) {
  const lines = [...grouped(forbidden, ({ reason }) => reason)].map(([reason, barred]) =>
    html(
      "p",
      { class: "forbidden" },
      "✕ ",
      html("b", {}, barred.map(({ label }) => label).join(", ")),
      ` Not allowed: ${reason}`,
    ),
  );
  if (lines.length === 0 || (!isPhone && tightness.prompt < PROMPT_TIGHTNESS.folded)) return lines;
  return button(`✕ ${forbidden.length} not allowed`, () => showDialog("Not allowed", () => lines), { class: "link" });
}

/** In hot-seat play, the next person whom the game waits for. @param {Table} table */
export function nextAtScreen({ scene, state }) {
  if (!state.is_hot_seat || state.prompt) return undefined;
  return state.view.waiting_for.find((seat) => scene.seats[seat].player === "human");
}

/** @param {Table} table @returns {Child} */
function contents(table) {
  const { scene, state, prompt, queue } = table;
  const next = nextAtScreen(table);
  if (prompt) {
    const lead = [
      isAwaited(table) ? "Your move" : "You are ready, and may still act",
      state.is_hot_seat && `, ${seatName(scene, prompt.seat)}`,
    ];
    return [
      heading([lead, drawClocks(table)], drawText(scene, prompt)),
      drawChoices(table),
      drawForbidden(table, prompt.forbidden),
    ];
  }
  if (queue.length > 0) return heading("Playing out", state.prompt ? "Your move is next" : "");
  if (state.review) return drawReview(table, state.review);
  if (next === undefined || state.seat !== null) {
    const awaited = state.view.waiting_for.filter((seat) => !state.view.ready.includes(seat));
    const names = (awaited.length > 0 ? awaited : state.view.waiting_for).map((seat) => seatName(scene, seat));
    return heading(["Waiting for", drawClocks(table)], listed(names));
  }
  const sit = () => send({ type: "sit", seat: next });
  return [
    heading("Hand the screen to", seatName(scene, next)),
    button(`I am ${seatName(scene, next)}`, sit, { class: "primary", id: "sit", ...control(`sit ${next}`) }),
  ];
}

/** @param {Table} table */
export function drawPrompt(table) {
  const { prompt, tightness } = table;
  // A new question starts at its top.
  const hook = (/** @type {HTMLElement} */ element) => {
    if (element.dataset.question !== questionOf(prompt)) element.scrollTop = 0;
    element.dataset.question = questionOf(prompt);
  };
  const attributes = {
    id: "prompt",
    class: classes(prompt && "asking"),
    "aria-label": "What is asked",
    "aria-live": "polite",
    "data-number": String(prompt?.number ?? ""),
    "--least": `${tightness.promptHeight}px`,
    tabindex: 0,
    hook,
  };
  return html("section", attributes, contents(table));
}
