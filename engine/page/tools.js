// The row that is always there: undo, the pace of play, and passing. Nothing else ever takes their places.

import { flash } from "./actions.js";
import { togglePassing } from "./auto.js";
import { control } from "./clicks.js";
import { askFirst } from "./confirm.js";
import { send } from "./connection.js";
import { button, html } from "./dom.js";
import { peopleAt, seatName } from "./look.js";
import { PACES, replay, skip } from "./playback.js";
import { keep } from "./remembered.js";
import { update } from "./store.js";

export const PACE_SETTING = "turnwright-pace";

/** @param {Table} table */
function askToTakeBack({ scene, state }) {
  const people = peopleAt(scene);
  const whose = state.is_hot_seat ? `${seatName(scene, state.undo_seat ?? 0)}'s` : "your";
  const consent =
    people < 2 ? "" : state.is_hot_seat ? " Everybody should agree first." : " The others will be asked to agree.";
  const warning = `The game goes back to before ${whose} last decision, and the log will say so.${consent}`;
  askFirst("Take back an answer?", warning, "Take it back", () => send({ type: "take_back" }));
}

/** @param {Table} table */
function drawUndo(table) {
  const { can_undo, can_take_back, why_no_undo, prompt } = table.state;
  const attributes = { id: "undo", ...control("undo") };
  if (can_undo) return button(prompt?.can_withdraw ? "↩ Back" : "↩ Undo", () => send({ type: "undo" }), attributes);
  if (can_take_back) return button("↩ Take back", () => askToTakeBack(table), { id: "undo" });
  const reason = `No undo: ${why_no_undo}`;
  return button("↩ Undo", () => flash(reason), { id: "undo", "aria-disabled": "true", title: reason });
}

/** @param {Table} table */
function drawPace({ pace }) {
  const onchange = (/** @type {Event} */ { target }) => {
    const { value } = /** @type {HTMLSelectElement} */ (target);
    keep(PACE_SETTING, value);
    update({ pace: value });
  };
  const options = Object.keys(PACES).map((name) => html("option", {}, name));
  return html(
    "select",
    { "aria-label": "Pace of play", title: "How fast play is shown", value: pace, onchange },
    options,
  );
}

/** @param {Table} table */
export function drawTools(table) {
  const { state, queue, story, passing, isPhone } = table;
  const canReplay = story.length > 1 && state.timer === null && state.time_to_answer === null;
  const title =
    "Answers the questions that have only one answer. Among people it takes its time, so that nobody can tell.";
  const tick = html("input", {
    type: "checkbox",
    checked: passing.includes(state.seat ?? -1),
    onchange: togglePassing,
  });
  return html(
    "div",
    { id: "tools", role: "group", "aria-label": "Undo and pace" },
    state.undo_seat !== null && drawUndo(table),
    queue.length > 0
      ? button("Skip ⏭", skip, { id: "skip" })
      : button("⟲ Replay", replay, {
          id: "replay",
          disabled: !canReplay,
          ...control("replay"),
          title: "See again what has happened since your last answer",
        }),
    drawPace(table),
    state.seat !== null && html("label", { title }, tick, "Pass for me"),
    !isPhone &&
      state.undo_seat !== null &&
      html("small", { id: "why-no-undo" }, state.why_no_undo && `No undo: ${state.why_no_undo}.`),
  );
}
