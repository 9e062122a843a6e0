// What is asked, of whom, and what can be done about it.

import { drawAutoSwitch, needsAutoSwitch } from "./auto.js";
import { drawChoices } from "./choices.js";
import { button, html, once, part, redraw } from "./dom.js";
import { seatName } from "./look.js";

/** Whether the seat is asked something that the others wait for. @param {State} state */
export function isAwaited({ seat, prompt, view }) {
  return prompt !== null && !(prompt.topic === "action" && seat !== null && view.ready.includes(seat));
}

/** @param {Table} table @param {Prompt} prompt */
function question(table, { text, forbidden }) {
  const lead = isAwaited(table.state) ? "Your move" : "You are ready, and may still act";
  return [
    html("h2", { tabindex: -1 }, html("small", {}, lead), text),
    drawChoices(table),
    [...new Set(forbidden.map(({ reason }) => reason))].map((reason) =>
      html(
        "p",
        { class: "forbidden" },
        "✕ ",
        html(
          "b",
          {},
          forbidden
            .filter((other) => other.reason === reason)
            .map(({ label }) => label)
            .join(", "),
        ),
        ` Not allowed: ${reason}`,
      ),
    ),
  ];
}

/** @param {Table} table */
function ending({ scene, state: { view, review }, send }) {
  const { steps = 0, step = 0 } = review ?? {};
  const names = view.outcome?.winners.map((seat) => seatName(scene, seat)) ?? [];
  const noWinner = view.outcome?.lost ? "Everybody loses" : "Nobody wins";
  const result = names.length === 0 ? noWinner : `${names.join(" and ")} ${names.length === 1 ? "wins" : "win"}`;
  const goTo = (/** @type {number} */ wanted) => send({ type: "review", step: Math.max(0, Math.min(steps, wanted)) });
  const slide = (/** @type {Event} */ event) => goTo(Number(/** @type {HTMLInputElement} */ (event.target).value));
  return [
    html(
      "h2",
      { id: "result", tabindex: -1 },
      view.outcome
        ? [html("small", {}, "Game over"), view.outcome.sentence ?? `${result}: ${view.outcome.reason}`]
        : [html("small", {}, "Looking back"), `After ${step} of ${steps} answers`],
    ),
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
    html(
      "p",
      {},
      html("a", { href: `${location.pathname}/save`, download: true }, "Download the game"),
      " · ",
      html("a", { href: "/" }, "Play another"),
    ),
  ];
}

/** In hot-seat play, the next person whom the game waits for. @param {Table} table */
function nextAtScreen({ scene, state }) {
  return state.is_hot_seat && !state.prompt
    ? state.view.waiting_for.find((seat) => scene.seats[seat].player === "human")
    : undefined;
}

/** @param {Table} table @returns {Child} */
function contents(table) {
  const { scene, state, send } = table;
  const next = nextAtScreen(table);
  if (state.review) return ending(table);
  if (state.prompt) return question(table, state.prompt);
  if (next === undefined)
    return html(
      "h2",
      { tabindex: -1 },
      html("small", {}, "Waiting for"),
      state.view.waiting_for.map((seat) => seatName(scene, seat)).join(", "),
    );
  return [
    html("h2", { tabindex: -1 }, html("small", {}, "Hand the screen to"), seatName(scene, next)),
    button(`I am ${seatName(scene, next)}`, () => {}, {
      class: "primary",
      id: "sit",
      onclick: once(() => send({ type: "sit", seat: next })),
    }),
  ];
}

/** @param {Table} table */
export function drawPrompt(table) {
  const { scene, state, send } = table;
  const element = part("prompt");
  const next = nextAtScreen(table);
  const keepsSecrets = scene.has_secrets && scene.seats.filter(({ player }) => player === "human").length > 1;
  // One person's secrets leave the screen before the next is called to it.
  if (next !== undefined && (state.seat !== null || !keepsSecrets))
    return send({ type: "sit", seat: keepsSecrets ? null : next });
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const shown = [
    state.prompt ?? state.view.waiting_for,
    state.review,
    state.can_undo,
    state.seat,
    next,
    isAwaited(state),
    table.offer.picked,
    table.offer.cell,
  ];
  element.classList.toggle("asking", state.prompt !== null);
  element.dataset.number = String(state.prompt?.number ?? "");
  redraw(element, shown, () => [
    contents(table),
    !state.review && needsAutoSwitch(state) && drawAutoSwitch(table),
    state.can_undo &&
      button(state.prompt?.can_withdraw ? "↩ Back" : "↩ Undo", () => {}, {
        id: "undo",
        onclick: once(() => send({ type: "undo" })),
      }),
  ]);
  if (focused && !focused.isConnected) {
    const label = focused.getAttribute("aria-label");
    const same = [...element.querySelectorAll("button, input")].find(
      (other) => label && other.getAttribute("aria-label") === label,
    );
    /** @type {HTMLElement | null} */ (same ?? element.querySelector("h2"))?.focus({ preventScroll: true });
  }
}

document.addEventListener("keydown", (event) => {
  if (
    !/^[1-9]$/.test(event.key) ||
    event.repeat ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]")
  )
    return;
  /** @type {HTMLElement | null} */ (document.querySelector(`[aria-keyshortcuts="${event.key}"]`))?.click();
});
