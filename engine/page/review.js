// The end of a game, and looking back over it.

import { send } from "./connection.js";
import { button, html } from "./dom.js";
import { seatName } from "./look.js";
import { listed } from "./words.js";

/** @param {Scene} scene @param {Outcome} outcome */
function result(scene, { winners, lost, sentence, reason }) {
  const names = winners.map((seat) => seatName(scene, seat));
  const noWinner = lost ? "Everybody loses" : "Nobody wins";
  return (
    sentence ??
    `${names.length === 0 ? noWinner : `${listed(names)} ${names.length === 1 ? "wins" : "win"}`}: ${reason}`
  );
}

/** @param {Table} table @param {Review} review */
export function drawReview({ scene, state: { view } }, { steps, step, answer }) {
  const goTo = (/** @type {number} */ wanted) => send({ type: "review", step: Math.max(0, Math.min(steps, wanted)) });
  const slide = (/** @type {Event} */ { target }) => goTo(Number(/** @type {HTMLInputElement} */ (target).value));
  const title = view.outcome
    ? [html("small", {}, "Game over"), result(scene, view.outcome)]
    : [
        html("small", {}, `After ${step} of ${steps} answers`),
        answer ? `${seatName(scene, answer.seat)}: ${answer.label}` : "The start",
      ];
  return html(
    "div",
    { class: "ending" },
    html(
      "div",
      { class: "review" },
      button("◀", () => goTo(step - 1), { "aria-label": "Step back" }),
      html("input", {
        type: "range",
        min: 0,
        max: steps,
        value: step,
        "aria-label": "Step through the game",
        onchange: slide,
      }),
      button("▶", () => goTo(step + 1), { "aria-label": "Step on" }),
    ),
    html("h2", { id: "result", tabindex: -1 }, title),
    answer && !view.outcome && html("p", {}, `Asked: ${answer.question}`),
    html(
      "p",
      { class: "ways" },
      html("a", { href: "/", class: "button primary" }, "Play another"),
      html("a", { href: `${location.pathname}/save`, download: true }, "Download the game"),
    ),
  );
}
