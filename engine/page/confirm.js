// Asking whether the player is sure.

import { answer, choose, closeDialog } from "./actions.js";
import { drawCard } from "./cards.js";
import { drawNotes } from "./choices.js";
import { control } from "./clicks.js";
import { button, html } from "./dom.js";
import { questionOf } from "./offer.js";
import { current, update } from "./store.js";

/** @param {Child} ways */
function orCancel(ways) {
  return html("p", { class: "ways" }, ways, button("Cancel", closeDialog));
}

/**
 * Puts some choices before the player: one that the rules want confirmed, or those that one card stands for.
 * @param {Choice[]} choices @param {Card} [card]
 */
export function askToConfirm(choices, card) {
  const way = (/** @type {Choice} */ choice) => {
    const give = () => {
      closeDialog();
      (choices.length > 1 ? choose : answer)(choice);
    };
    const label = choices.length > 1 ? choice.label : choice.confirm ? "Yes" : "Choose it";
    return button(label, give, { class: "primary", "data-confirm": choice.name, ...control(`confirm ${choice.name}`) });
  };
  const draw = (/** @type {Table} */ { scene, prompt }) => {
    const offered = choices.filter(({ name }) => prompt?.choices.some((choice) => choice.name === name));
    const [only] = choices.length === 1 ? choices : [];
    return [
      card && html("div", { class: "cards enlarged" }, drawCard(scene, card)),
      only && [!card && only.about && html("p", {}, only.about), drawNotes(only), html("p", {}, only.confirm)],
      offered.length === 0 && html("p", {}, "That can no longer be chosen."),
      orCancel(offered.map(way)),
    ];
  };
  const { prompt } = current();
  const title = choices.length > 1 ? (prompt?.text ?? "") : choices[0].label;
  update({ dialog: { title, draw, question: questionOf(prompt) } });
}

/** @param {string} title @param {string} warning @param {string} verb @param {() => void} act */
export function askFirst(title, warning, verb, act) {
  const go = () => {
    closeDialog();
    act();
  };
  const draw = () => [html("p", {}, warning), orCancel(button(verb, go, { class: "primary", ...control(verb) }))];
  update({ dialog: { title, draw } });
}
