// Cards.

import { html, once, showDialog } from "./dom.js";
import { cardColour, faceOf, hint, painted, seatColour, seatName } from "./look.js";
import { valueWords } from "./values.js";

/** @param {Scene} scene @param {Card} card @returns {Child} */
function face(scene, card) {
  if (card.id === null) return html("span", { class: "back-name" }, card.back === "card" ? "" : card.back);
  const { icon, numbers, words: kinds } = faceOf(scene, card.id);
  const longestWord = Math.max(...card.name.split(/[\s-]/).map((word) => word.length));
  const badge = (/** @type {{ name: string, label: string, value: Json }} */ shown) =>
    html(
      "span",
      { class: "badge", title: shown.label },
      html("small", {}, hint(scene.look.icons, shown.name) ?? shown.label),
      shown.value === true ? "" : valueWords(shown),
    );
  return [
    html("span", { class: card.name.length < 4 ? "name short" : "name", "--longest": longestWord }, card.name),
    kinds.length > 0 && html("span", { class: "kind" }, kinds.join(" · ")),
    html(
      "span",
      { class: card.text ? "icon" : "icon large", "aria-hidden": "true" },
      icon || (card.text || numbers.length ? "" : card.name[0]),
    ),
    card.text && html("span", { class: "text" }, card.text),
    html("span", { class: "badges" }, numbers.map(badge), card.values.map(badge)),
  ];
}

/** @param {Scene} scene @param {Card} card */
function paint(scene, card) {
  return painted(card.id === null ? cardColour(scene, card.back) : faceOf(scene, card.id).colour);
}

/** @param {Card} card */
export function describeCard(card) {
  return card.id === null
    ? `A face-down ${card.back}`
    : [card.name, card.summary, card.text].filter(Boolean).join(". ");
}

/**
 * A card of the game's list, as it is before play has touched it.
 * @param {Scene} scene
 * @param {string} id
 * @returns {Card}
 */
export function listedCard(scene, id) {
  const { name, text } = scene.cards[id];
  return { id, name, text, summary: "", back: "", face_up: true, values: [] };
}

/** @param {Scene} scene @param {Card} card */
function playedBy(scene, { played_by: seat }) {
  return (
    seat !== undefined &&
    html("span", { class: "played-by", ...painted(seatColour(scene, seat)) }, seatName(scene, seat))
  );
}

/**
 * @param {Scene} scene
 * @param {string} title
 * @param {Card[]} cards
 * @param {number[]} [counts] how many there are of each
 */
export function showCards(scene, title, cards, counts) {
  const draw = (/** @type {Card} */ card, /** @type {number} */ place) =>
    html(
      "div",
      { class: card.id === null ? "card back" : "card", ...paint(scene, card) },
      face(scene, card),
      playedBy(scene, card),
      counts && html("span", { class: "copies" }, `× ${counts[place]}`),
    );
  showDialog(title, html("div", { class: counts ? "cards enlarged counted" : "cards enlarged" }, cards.map(draw)));
}

/**
 * @param {Table} table
 * @param {Card} card
 * @param {Choice | undefined} choice
 * @param {import("./dom.js").Attributes} more
 * @param {Child} [foot]
 */
export function cardButton(table, card, choice, more, foot) {
  const { scene } = table;
  const look = () => showCards(scene, card.name || "Face down", [card]);
  const about =
    describeCard(card) + (card.played_by === undefined ? "" : `, played by ${seatName(scene, card.played_by)}`);
  const attributes = {
    type: "button",
    title: about,
    "aria-label": about,
    tabindex: card.id === null && !choice && -1,
    onclick: look,
  };
  const classes = ["card", card.id === null && "back", choice && "legal", more.class].filter(Boolean).join(" ");
  const chosen = choice && { "data-choice": choice.name, onclick: once(() => table.choose(choice.name)) };
  return html(
    "button",
    { ...attributes, ...more, ...paint(scene, card), class: classes, ...chosen },
    face(scene, card),
    playedBy(scene, card),
    foot,
  );
}

/** @param {Table} table @param {Card[]} cards */
export function drawSmallCards(table, cards) {
  return html(
    "div",
    { class: "crowded" },
    html(
      "div",
      { class: "cards" },
      cards.map((card) => cardButton(table, card, undefined, {})),
    ),
  );
}
