// Structured text: a line or a question, with its players in their colours and its cards one click away.

import { listedCard, showCards } from "./cards.js";
import { button, html } from "./dom.js";
import { painted, seatColour, seatName } from "./look.js";

/** @param {Scene} scene @param {Span} span */
function drawSpan(scene, { text, seat, card }) {
  if (card && Object.hasOwn(scene.cards, card)) {
    const look = () => showCards(text, [listedCard(scene, card)]);
    return button(text, look, { class: "named", title: scene.cards[card].text });
  }
  const isPlayer = seat !== undefined && text === seatName(scene, seat);
  return isPlayer ? html("span", { class: "player", ...painted(seatColour(scene, seat)) }, text) : text;
}

/** @param {Scene} scene @param {{ text: string, parts?: Span[] }} line @returns {Child} */
export function drawText(scene, { text, parts }) {
  return parts?.map((span) => drawSpan(scene, span)) ?? text;
}
