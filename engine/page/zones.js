// The zones that hold cards: spread out, as a pile, or as a pile for each card. Like cards lie together.

import { cardButton, listedCard, showCards } from "./cards.js";
import { button, classes, html } from "./dom.js";
import { drawBack } from "./face.js";
import { cardColour, faceOf, hint, painted } from "./look.js";
import { grouped } from "./words.js";

/**
 * @typedef {{ id: string, zone: Zone, choices: Choice[][], chosen: Set<number> }} Held a zone, with each card's choices
 */

/** @param {Table} table @param {Panel} panel @param {Zone} zone @returns {Held} */
export function heldIn({ scene, prompt }, panel, zone) {
  const id = panel.id === "game" ? zone.name : `${panel.id}.${zone.name}`;
  const isSpread = scene.spread_zones.includes(zone.name);
  const offered = prompt?.choices.filter(({ card }) => card?.[0] === id) ?? [];
  const chosen = new Set(prompt?.chosen_cards?.filter(([where]) => where === id).map(([, place]) => place));
  // Like cards are one choice, so a click on any of them gives it.
  const likeness = (/** @type {number} */ place) =>
    zone.cards[place]?.id === null || isSpread || chosen.has(place) ? place : JSON.stringify(zone.cards[place]);
  const byLikeness = grouped(offered, ({ card }) => likeness(card?.[1] ?? 0));
  const choices = zone.cards.map((_, place) => (offered.length > 0 && byLikeness.get(likeness(place))) || []);
  return { id, zone, choices, chosen };
}

/** @param {Held} held */
export function isLit({ choices }) {
  return choices.some((own) => own.length > 0);
}

/** @param {Held} held */
export function isEmpty({ zone }) {
  return zone.cards.length === 0 && !zone.empty_piles;
}

/**
 * Whether it is best shown as a count: a pile, backs that mean nothing yet, or what the game's look folds.
 * @param {Scene} scene
 * @param {Held} held
 */
export function isCounted(scene, held) {
  const { zone } = held;
  const place = hint(scene.look.zones, zone.name);
  const isFaceDown = zone.cards.length > 0 && zone.cards.every((card) => card.id === null);
  const isOnShow =
    place === "centre" || scene.zones_in_play.includes(zone.name) || scene.spread_zones.includes(zone.name);
  if (zone.stacks && !isFaceDown) return place === "folded" && !isLit(held);
  return zone.pile || (!isLit(held) && (place === "folded" || (isFaceDown && !isOnShow)));
}

/** All that the viewer knows of a zone. @param {Scene} scene @param {Zone} zone */
function lookThrough(scene, { label, cards, contents }) {
  if (contents) {
    return showCards(
      `${label}, in no order`,
      contents.map(({ id }) => listedCard(scene, id)),
      contents.map(({ count }) => count),
    );
  }
  const groups = [...grouped(cards.toReversed(), (card) => JSON.stringify(card)).values()];
  showCards(
    label,
    groups.map(([card]) => card),
    groups.map(({ length }) => length),
  );
}

/**
 * A zone as a count, which a click looks through. If its top card can be chosen, that is shown too.
 * @param {Table} table
 * @param {Held} held
 * @param {CardSize} size
 */
export function drawCount(table, { id, zone, choices }, size) {
  const { scene } = table;
  const top = zone.cards[zone.cards.length - 1];
  const colour = top.id === null ? cardColour(scene, top.back) : faceOf(scene, top.id).colour;
  const namesTop = zone.pile && size === "large" && hint(scene.look.zones, zone.name) !== "folded";
  const contents = [
    html(
      "b",
      { class: classes("heap", top.id === null && "back"), ...painted(colour) },
      top.id === null && drawBack(scene, top.back, false),
      zone.cards.length,
    ),
    html("span", {}, zone.label, namesTop && html("small", {}, top.name)),
  ];
  const topChoices = choices[choices.length - 1];
  return html(
    "div",
    { key: id, class: "zone pile", "data-zone": id },
    button(contents, () => lookThrough(scene, zone), {
      class: "count",
      title: `Look through: ${zone.label}`,
    }),
    topChoices.length > 0 && cardButton(table, top, size === "large" ? "medium" : size, topChoices, {}),
  );
}

/**
 * Piles keep the order of the card list, so that none moves when another runs out.
 * @param {Table} table
 * @param {Held} held
 * @param {CardSize} size
 */
function drawStacks(table, { zone: { cards, empty_piles = [] }, choices }, size) {
  const piles = grouped([...cards.keys()], (place) => cards[place].id);
  empty_piles.forEach(({ id }) => piles.set(id, []));
  return [...Object.keys(table.scene.cards), null].map((id) => {
    const places = piles.get(id);
    if (!places) return null;
    const top = cards[places[places.length - 1]] ?? listedCard(table.scene, id ?? "");
    const count = places.length > 0 ? `${places.length} left` : "none left";
    const more = {
      class: places.length === 0 && "spent",
      "data-pile": id,
    };
    const own = places.map((place) => choices[place]).findLast(({ length }) => length > 0) ?? [];
    return cardButton(
      table,
      top,
      size,
      own,
      more,
      html("span", { class: "copies" }, size === "large" ? count : `×${places.length}`),
    );
  });
}

/** @param {Table} table @param {Held} held @param {CardSize} size */
function drawSpread(table, { zone: { name, cards }, choices, chosen }, size) {
  const isSpread = table.scene.spread_zones.includes(name);
  const isMixed = cards.some((card) => card.face_up) || table.scene.zones_in_play.includes(name);
  const likeness = (/** @type {number} */ place) =>
    JSON.stringify([cards[place], choices[place][0]?.name, chosen.has(place), isSpread && place]);
  return [...grouped([...cards.keys()], likeness).values()].map(([place, ...others]) => {
    const card = cards[place];
    const isSecret = isMixed && !card.face_up && card.id !== null;
    const isNamed = table.prompt?.parts?.some((span) => span.card === card.id);
    const foot = [
      others.length > 0 && html("span", { class: "copies" }, `× ${others.length + 1}`),
      chosen.has(place)
        ? html("span", { class: "tag" }, "✓ picked")
        : isSecret && html("span", { class: "tag" }, "face down"),
    ];
    const more = {
      key: `${card.id} ${isSpread && place}`,
      class: classes(
        chosen.has(place) && "chosen",
        isNamed && choices[place].length === 0 && "asked",
        others.length > 0 && "several",
      ),
    };
    return cardButton(table, card, size, choices[place], more, foot);
  });
}

/** @param {Table} table @param {Held} held @param {CardSize} size @param {boolean} [isLabelled] */
export function drawZone(table, held, size, isLabelled = true) {
  const { id, zone } = held;
  const count = !zone.stacks && html("b", {}, " ", zone.cards.length);
  return html(
    "div",
    { key: id, class: classes("zone", size, zone.stacks ? "stacks" : "spread", isLit(held) && "lit"), "data-zone": id },
    isLabelled && html("h3", {}, zone.label, count),
    html("div", { class: "cards" }, (zone.stacks ? drawStacks : drawSpread)(table, held, size)),
  );
}
