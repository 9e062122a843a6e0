// Cards, and the zones that hold them.

import { html, once, showDialog, words } from "./dom.js";
import { cardColour, faceOf, hint, painted } from "./look.js";

/** @param {Scene} scene @param {Card} card @returns {Child} */
function face(scene, card) {
  if (card.id === null) return html("span", { class: "back-name" }, card.back === "card" ? "" : card.back);
  const { icon, numbers, words: kinds } = faceOf(scene, card.id);
  const badge = (/** @type {{ name: string, label: string, value: Json }} */ { name, label, value }) =>
    html("span", { class: "badge", title: label }, html("small", {}, hint(scene.look.icons, name) ?? label), value === true ? "" : words(value));
  return [
    html("span", { class: card.name.length < 4 ? "name short" : "name" }, card.name),
    kinds.length > 0 && html("span", { class: "kind" }, kinds.join(" · ")),
    html("span", { class: card.text ? "icon" : "icon large", "aria-hidden": "true" }, icon || (card.text || numbers.length ? "" : card.name[0])),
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
  return card.id === null ? `A face-down ${card.back}` : [card.name, card.summary, card.text].filter(Boolean).join(". ");
}

/** @param {Scene} scene @param {string} title @param {Card[]} cards */
export function showCards(scene, title, cards) {
  showDialog(title, html("div", { class: "cards enlarged" }, cards.map((card) => html("div", { class: card.id === null ? "card back" : "card", ...paint(scene, card) }, face(scene, card)))));
}

/** Like cards are one choice, so a click on any of them gives it. @param {Table} table @param {string} id @param {Zone} zone @param {number} place */
function choiceOf({ scene, state }, id, zone, place) {
  const card = zone.cards[place];
  const isLike = (/** @type {number} */ other) => card.id !== null && !scene.spread_zones.includes(zone.name) && JSON.stringify(zone.cards[other]) === JSON.stringify(card);
  return state.prompt?.choices.find((choice) => choice.card?.[0] === id && (choice.card[1] === place || isLike(choice.card[1])));
}

/** @param {Table} table @param {Card} card @param {Choice | undefined} choice @param {Record<string, string | (() => void)>} more */
function cardButton(table, card, choice, more) {
  const look = () => showCards(table.scene, card.name || "Face down", [card]);
  const attributes = { type: "button", title: describeCard(card), "aria-label": describeCard(card), onclick: look, ...more, ...paint(table.scene, card) };
  const classes = ["card", card.id === null && "back", choice && "legal", more.class].filter(Boolean).join(" ");
  const chosen = choice && { "data-choice": choice.name, onclick: once(() => table.choose(choice.name)) };
  return html("button", { ...attributes, class: classes, tabindex: card.id === null && !choice && -1, ...chosen }, face(table.scene, card));
}

/** @param {Table} table @param {Card[]} cards */
export function drawSmallCards(table, cards) {
  return html("div", { class: "crowded" }, html("div", { class: "cards" }, cards.map((card) => cardButton(table, card, undefined, {}))));
}

/** The cards that each zone showed when it was last drawn, so that only newcomers slide in. @type {Map<string, string[]>} */
const lastShown = new Map();

/** @param {Table} table @param {string} holder @param {Zone} zone */
export function drawZone(table, holder, zone) {
  const id = holder === "game" ? zone.name : `${holder}.${zone.name}`;
  const choices = zone.cards.map((_, place) => choiceOf(table, id, zone, place));
  const keys = zone.cards.map((card) => card.id ?? "");
  const earlier = [...lastShown.get(id) ?? keys];
  lastShown.set(id, keys);
  const top = zone.cards.at(-1);
  const isPile = zone.pile && !choices.some(Boolean);
  if (!top) return null;
  const isMixed = zone.cards.some((card) => card.face_up);
  const spreadOut = () => zone.cards.map((card, place) => {
    const isNew = !earlier.includes(keys[place]) || !earlier.splice(earlier.indexOf(keys[place]), 1);
    return cardButton(table, card, choices[place], { class: `${isNew ? "new" : ""} ${isMixed && !card.face_up && card.id !== null ? "secret" : ""}` });
  });
  const pile = () => cardButton(table, top, undefined, { onclick: () => showCards(table.scene, zone.label, top.id === null ? [top] : [...zone.cards].reverse()) });
  const classes = ["zone", isPile && "pile", zone.cards.every((card) => card.id === null) && !choices.some(Boolean) && "unseen"].filter(Boolean).join(" ");
  return html("div", { class: classes, "data-zone": id },
    html("h3", {}, zone.label, " ", html("b", {}, zone.cards.length)),
    html("div", { class: "cards" }, isPile ? pile() : spreadOut()));
}
