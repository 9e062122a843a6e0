// The zones that hold cards: spread out, as a pile, or as a pile for each card.

import { cardButton, describeCard, listedCard, showCards } from "./cards.js";
import { grouped, html } from "./dom.js";

/**
 * The cards that each zone showed when it was last drawn, so that only newcomers slide in.
 * @type {Map<string, string[]>}
 */
const lastShown = new Map();

/**
 * The choice that each card gives. Like cards are one choice, so a click on any of them gives it.
 * @param {Table} table
 * @param {string} id
 * @param {Zone} zone
 */
function choicesOf({ scene, state }, id, { name, cards }) {
  const offered = state.prompt?.choices.filter(({ card }) => card?.[0] === id) ?? [];
  const isSpread = scene.spread_zones.includes(name);
  const likeness = cards.map((card, place) => (card.id === null || isSpread ? place : JSON.stringify(card)));
  return likeness.map((own) => offered.find(({ card }) => card && likeness[card[1]] === own));
}

/** A click on a zone whose cards are known but not seen shows what it holds. @param {Scene} scene @param {Zone} zone */
function knownContents(scene, { label, contents }) {
  if (!contents) return {};
  const title = `${label}, in no order`;
  const onclick = () =>
    showCards(
      scene,
      title,
      contents.map(({ id }) => listedCard(scene, id)),
      contents.map(({ count }) => count),
    );
  return { onclick, tabindex: 0, title: `See what is in the ${label}`, "aria-label": `See what is in the ${label}` };
}

/**
 * Piles keep the order of the card list, so that none moves when another runs out.
 * @param {Table} table
 * @param {Zone} zone
 * @param {(Choice | undefined)[]} choices
 */
function drawStacks(table, { cards, empty_piles = [] }, choices) {
  const piles = grouped([...cards.keys()], (place) => cards[place].id);
  empty_piles.forEach(({ id }) => piles.set(id, []));
  return [...Object.keys(table.scene.cards), null].map((id) => {
    const places = piles.get(id);
    if (!places) return null;
    const top = cards[places[places.length - 1]] ?? listedCard(table.scene, id ?? "");
    const count = places.length > 0 ? `${places.length} left` : "none left";
    const attributes = {
      class: places.length === 0 && "spent",
      "data-pile": id,
      "aria-label": `${describeCard(top)} (${count})`,
    };
    const choice = places.map((place) => choices[place]).findLast(Boolean);
    return cardButton(table, top, choice, attributes, html("span", { class: "copies" }, count));
  });
}

/**
 * @param {Table} table
 * @param {Zone} zone
 * @param {(Choice | undefined)[]} choices
 * @param {string[]} earlier the ids that it showed before
 */
function drawSpread(table, zone, choices, earlier) {
  const isMixed = zone.cards.some((card) => card.face_up);
  return zone.cards.map((card, place) => {
    const seenAt = earlier.indexOf(card.id ?? "");
    if (seenAt >= 0) earlier.splice(seenAt, 1);
    const classes = [seenAt < 0 && "new", isMixed && !card.face_up && card.id !== null && "secret"]
      .filter(Boolean)
      .join(" ");
    return cardButton(table, card, choices[place], {
      class: classes,
      ...(card.id === null && knownContents(table.scene, zone)),
    });
  });
}

/** @param {Table} table @param {Zone} zone */
function drawPile(table, zone) {
  const top = zone.cards[zone.cards.length - 1];
  const onclick = () => showCards(table.scene, zone.label, top.id === null ? [top] : zone.cards.toReversed());
  return cardButton(table, top, undefined, { onclick, ...knownContents(table.scene, zone) });
}

/** @param {Table} table @param {string} holder @param {Zone} zone */
export function drawZone(table, holder, zone) {
  const id = holder === "game" ? zone.name : `${holder}.${zone.name}`;
  const ids = zone.cards.map((card) => card.id ?? "");
  const earlier = [...(lastShown.get(id) ?? ids)];
  lastShown.set(id, ids);
  if (zone.cards.length === 0 && !zone.empty_piles) return null;
  const choices = choicesOf(table, id, zone);
  const [isLit, isTrick] = [choices.some(Boolean), zone.cards.some((card) => card.played_by !== undefined)];
  const isFaceDown = zone.cards.length > 0 && zone.cards.every((card) => card.id === null);
  const form = zone.stacks && !isFaceDown ? "stacks" : zone.pile && !isLit ? "pile" : "spread";
  const draw = {
    stacks: () => drawStacks(table, zone, choices),
    pile: () => drawPile(table, zone),
    spread: () => drawSpread(table, zone, choices, earlier),
  };
  const classes = ["zone", form, isTrick && "trick", isFaceDown && !isLit && !isTrick && "unseen"]
    .filter(Boolean)
    .join(" ");
  return html(
    "div",
    { class: classes, "data-zone": id },
    html("h3", {}, zone.label, " ", form !== "stacks" && html("b", {}, zone.cards.length)),
    html("div", { class: "cards" }, draw[form]()),
  );
}
