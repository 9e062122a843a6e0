// Cards, in three sizes. The smaller leave out their text, which is then a hover, a tap or a long press away.

import { choose, showDialog } from "./actions.js";
import { answering, isTap } from "./clicks.js";
import { askToConfirm } from "./confirm.js";
import { button, classes, html } from "./dom.js";
import {
  drawBack,
  drawBadge,
  drawBadges,
  drawEmblem,
  drawFace,
  drawPicture,
  isIndexed,
  isPictureAlone,
} from "./face.js";
import { cardColour, faceOf, painted, seatColour, seatName } from "./look.js";
import { shrinkFaces } from "./shrink.js";
import { current, update } from "./store.js";
import { valueWords } from "./value-words.js";

/** In letters: text that needs the room of the icon. */
const LONG_TEXT = 40;
const LEAST_PX = 11;

/**
 * Whether its fields say more in words than its colour does.
 * @param {Scene} scene
 * @param {string} id
 */
function hasOwnWords({ cards }, id) {
  return cards[id].slots.line.some((word) => word !== cards[id].sort);
}

/** @param {Scene} scene @param {Card} card @param {CardSize} size @returns {Child} */
function face(scene, { id, back, name, values }, size) {
  if (id === null) return size !== "small" && drawBack(scene, back, size === "large" && back !== "card" && back);
  const given = values.map((shown) =>
    drawBadge(scene, shown.name, shown.label, shown.value !== true && valueWords(shown)),
  );
  const title = html("span", { class: "name" }, name);
  if (isIndexed(scene, id)) return [title, given];
  if (size === "large") return drawFace(scene, id, given);
  const { cost, stats, line, text } = scene.cards[id].slots;
  const badges = drawBadges(scene, [...cost, ...stats]);
  // The first number, which is often a price, is there for a supply to show.
  if (size === "small") return [title, html("span", { class: "first" }, badges[0]), given];
  const showsLine = badges.length === 0 && hasOwnWords(scene, id);
  return [
    html("span", { class: "head" }, title),
    showsLine && html("span", { class: "kind" }, line.join(" · ")),
    drawPicture(scene, id) || drawEmblem(scene, id, text.length + badges.length === 0 && !showsLine),
    html("span", { class: "badges" }, badges, given),
  ];
}

/** @param {Scene} scene @param {Card} card @param {CardSize} size */
function looks(scene, { id, back, text }, size) {
  const colour = id === null ? cardColour(scene, back) : faceOf(scene, id).colour;
  const isAlone = id !== null && size === "large" && isPictureAlone(scene, id);
  const kinds = [
    id === null && "back",
    isIndexed(scene, id) && "indexed",
    isAlone && "all-picture",
    text.length >= LONG_TEXT && "wordy",
  ];
  return { class: classes("card", size, ...kinds), ...painted(colour) };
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

/**
 * Its text shrinks to keep it the shape of a card. If that is not enough, it grows.
 * @param {HTMLElement} card
 */
function fitOnceShown(card) {
  // Its dialog opens once all that is in it has been drawn.
  queueMicrotask(() => {
    if (card.dataset.fitted || card.offsetHeight === 0) return;
    card.dataset.fitted = "trying";
    card.dataset.fitted = shrinkFaces([card], LEAST_PX).length === 0 ? "yes" : "no";
  });
}

/** A card to be read. @param {Scene} scene @param {Card} card @param {number} [count] */
export function drawCard(scene, card, count = 1) {
  const copies = count > 1 && html("span", { class: "copies" }, `× ${count}`);
  return html(
    "div",
    { ...looks(scene, card, "large"), key: card.id, hook: fitOnceShown },
    face(scene, card, "large"),
    drawOwner(scene, card.played_by),
    copies,
  );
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
    const isHidden = size !== "large" && !isIndexed(scene, card.id) && (hasMore || size === "small");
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
