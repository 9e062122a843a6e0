// Cards, in three sizes. The smaller leave out their text, which is then a hover, a tap or a long press away.

import { choose, showDialog } from "./actions.js";
import { answering, isTap } from "./clicks.js";
import { askToConfirm } from "./confirm.js";
import { button, classes, html } from "./dom.js";
import { cardColour, faceOf, hint, painted, seatColour, seatName } from "./look.js";
import { current, update } from "./store.js";
import { valueWords } from "./values.js";

/** A name such as `K` or `10♥` is all that its card needs to show. */
const INDEX = /^(\d{1,3}|\p{L})[♠♥♦♣]?$/u;

/** In letters: text that needs the room of the icon. */
const LONG_TEXT = 40;

/** @param {Scene} scene @param {Card} card */
function isIndexed({ cards }, { id, name, text }) {
  return id !== null && !text && INDEX.test(name) && cards[id].numbers.length < 2;
}

/**
 * Whether its fields say more in words, such as a cost, than its colour does.
 * @param {Scene} scene
 * @param {string} id
 */
function hasOwnWords({ cards }, id) {
  return cards[id].words.some((word) => word !== cards[id].sort);
}

/** @param {Scene} scene @param {Card} card @param {CardSize} size @returns {Child} */
function face(scene, card, size) {
  if (card.id === null)
    return size === "large" && card.back !== "card" && html("span", { class: "back-name" }, card.back);
  const { icon, numbers, words: kinds } = faceOf(scene, card.id);
  const badge = (/** @type {{ name: string, label: string, value: Json }} */ shown) =>
    html(
      "span",
      { class: "badge" },
      html("small", {}, hint(scene.look.icons, shown.name) ?? shown.label),
      shown.value !== true && valueWords(shown),
    );
  const name = html("span", { class: "name" }, card.name);
  if (isIndexed(scene, card)) return [name, card.values.map(badge)];
  // The first number, which is often a price, is there for a supply to show.
  if (size === "small")
    return [name, html("span", { class: "first" }, numbers.slice(0, 1).map(badge)), card.values.map(badge)];
  const isLarge = size === "large";
  const showsKinds = kinds.length > 0 && (isLarge || (numbers.length === 0 && hasOwnWords(scene, card.id)));
  const initial = !icon && !card.text && numbers.length === 0 && (isLarge || !showsKinds) && [...card.name][0];
  return [
    name,
    showsKinds && html("span", { class: classes("kind", !hasOwnWords(scene, card.id) && "sort") }, kinds.join(" · ")),
    html(
      "span",
      { class: classes("icon", initial && "initial"), "aria-hidden": "true" },
      (!isLarge || card.text.length < LONG_TEXT) && (icon || initial),
    ),
    isLarge && card.text && html("span", { class: "text" }, card.text),
    html("span", { class: "badges" }, numbers.map(badge), card.values.map(badge)),
  ];
}

/** @param {Scene} scene @param {Card} card @param {CardSize} size */
function looks(scene, card, size) {
  const colour = card.id === null ? cardColour(scene, card.back) : faceOf(scene, card.id).colour;
  return {
    class: classes("card", size, card.id === null && "back", isIndexed(scene, card) && "indexed"),
    ...painted(colour),
  };
}

/** @param {Card} card */
export function describeCard({ id, back, name, summary, text }) {
  return id === null ? `A face-down ${back}` : [name, summary, text].filter(Boolean).join(". ");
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

/** @param {Scene} scene @param {number | null | undefined} seat */
export function drawOwner(scene, seat) {
  return (
    typeof seat === "number" &&
    html("span", { class: "played-by", ...painted(seatColour(scene, seat)) }, seatName(scene, seat))
  );
}

/** A card to be read. @param {Scene} scene @param {Card} card @param {number} [count] */
export function drawCard(scene, card, count = 1) {
  const copies = count > 1 && html("span", { class: "copies" }, `× ${count}`);
  return html("div", looks(scene, card, "large"), face(scene, card, "large"), drawOwner(scene, card.played_by), copies);
}

/** @param {string} title @param {Card[]} cards @param {number[]} [counts] how many there are of each */
export function showCards(title, cards, counts) {
  const size = cards.length > 3 ? "many" : "enlarged";
  showDialog(title, ({ scene }) =>
    html(
      "div",
      { class: `cards ${size}` },
      cards.map((card, at) => drawCard(scene, card, counts?.[at])),
    ),
  );
}

/**
 * The first tap on a card whose text is left out shows it.
 * @param {Card} card
 * @param {CardSize} size
 * @param {Choice[]} choices
 */
function pressCard(card, size, choices) {
  return (/** @type {MouseEvent} */ event) => {
    const { cardsRead, scene } = current();
    const hasMore = card.text !== "" || (card.id !== null && hasOwnWords(scene, card.id));
    const isHidden = size !== "large" && !isIndexed(scene, card) && (hasMore || size === "small");
    const isUnread = isTap(event) && isHidden && card.id !== null && !cardsRead.includes(card.id);
    if (choices.length === 1 && !isUnread) return choose(choices[0]);
    update({ cardsRead: [...cardsRead, card.id ?? ""] });
    askToConfirm(choices, card);
  };
}

/**
 * @param {Table} table @param {Card} card @param {CardSize} size
 * @param {Choice[]} choices those that it stands for
 * @param {Attributes} more
 * @param {Child} [foot]
 */
export function cardButton({ scene, prompt }, card, size, choices, more, foot) {
  const look = (/** @type {Event} */ event) => {
    event.preventDefault();
    showCards(card.name || "Face down", [card]);
  };
  const by = typeof card.played_by === "number" ? `, played by ${seatName(scene, card.played_by)}` : "";
  const [own, about] = [looks(scene, card, size), describeCard(card) + by];
  const lit = choices.length > 0 && {
    "data-choice": choices[0].name,
    "data-more": choices.length > 1 && JSON.stringify(choices.map(({ name }) => name)),
    ...answering(prompt, choices[0].name),
    onclick: pressCard(card, size, choices),
  };
  return button([face(scene, card, size), drawOwner(scene, card.played_by), foot], look, {
    ...own,
    title: about,
    tabindex: card.id === null && !lit && -1,
    oncontextmenu: look,
    ...more,
    ...lit,
    class: classes(own.class, lit && "legal", more.class),
  });
}
