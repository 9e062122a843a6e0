// Cards on paper.

import { classes, html } from "./dom.js";
import { drawBack, drawFace, isIndexed, isPictureAlone } from "./face.js";
import { cardColour, faceOf, painted } from "./look.js";
import { addressOf, image, pictureNamed } from "./pictures.js";

/** Whether a game's cards have more than one back. @type {WeakMap<Scene, boolean>} */
const severalBacks = new WeakMap();

/** @param {Scene} scene */
function hasSeveralBacks(scene) {
  if (!severalBacks.has(scene))
    severalBacks.set(scene, new Set(Object.values(scene.cards).map(({ back }) => back)).size > 1);
  return severalBacks.get(scene);
}

/** A playing card is read from its corners. @param {string} name */
function drawIndices(name) {
  const [rank, suit] = name.split(/(?=[♠♥♦♣])/u);
  const corner = (/** @type {string} */ where) => html("span", { class: `corner ${where}` }, rank, html("br"), suit);
  return [corner("upper"), html("span", { class: "index" }, suit ?? rank), corner("lower")];
}

/** The same scene, but for one card's picture. @param {Scene} scene @param {string} id @returns {Scene} */
function withoutPicture(scene, id) {
  return { ...scene, cards: { [id]: { ...scene.cards[id], picture: null } } };
}

/** @param {Printout} printout @param {string} id */
export function drawPrintedCard({ scene: whole, wishes }, id) {
  const scene = wishes.saves_ink ? withoutPicture(whole, id) : whole;
  const { name, back, colour, picture } = faceOf(scene, id);
  const isPlain = isIndexed(scene, id);
  // Where backs are not printed, this is all that tells the decks apart.
  const deck = !wishes.backs && hasSeveralBacks(whole) && html("span", { class: "deck" }, back);
  const contents = isPictureAlone(scene, id)
    ? image(addressOf(scene, picture), "finished", name)
    : [
        html(
          "div",
          { class: classes("card", isPlain && "indexed"), "data-name": name },
          isPlain ? drawIndices(name) : drawFace(scene, id),
        ),
        deck,
      ];
  return html("div", { class: classes("stock", isPlain && "plain"), "data-card": id, ...painted(colour) }, contents);
}

/** @param {Printout} printout @param {string} back */
export function drawPrintedBack({ scene, wishes }, back) {
  const words = html(
    "div",
    { class: "back-name fitted", "data-name": back },
    scene.name,
    back !== "card" && html("small", {}, back),
  );
  const contents = pictureNamed(scene, back) && !wishes.saves_ink ? drawBack(scene, back, false) : words;
  return html("div", { class: "stock reverse", "data-back": back, ...painted(cardColour(scene, back)) }, contents);
}
