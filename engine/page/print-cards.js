// Cards on paper.

import { classes, html } from "./dom.js";
import { drawFace, isIndexed, isPictureAlone } from "./face.js";
import { cardColour, faceOf, hint, painted } from "./look.js";
import { addressOf, image } from "./pictures.js";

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

/**
 * A picture that is the whole card is never cropped, and lies on its side if it is wide and the card is tall. A larger
 * copy behind it fills the bleed, and whatever else it leaves bare.
 * @param {Scene} scene
 * @param {number} place
 * @param {string} name
 * @param {Point} size
 */
function drawFinished(scene, place, name, [width, height]) {
  const [address, shape] = [addressOf(scene, place), scene.pictures.shapes[place]];
  const isTurned = width !== height && Math.abs(shape - 1) > 0.1 && shape > 1 !== width > height;
  return html(
    "div",
    { class: classes("whole-card", isTurned && "turned") },
    image(address, "behind"),
    image(address, "true", name),
  );
}

/** @param {Printout} printout @param {string} id @param {Point} size */
export function drawPrintedCard({ scene: whole, wishes }, id, size) {
  const scene = wishes.saves_ink ? withoutPicture(whole, id) : whole;
  const { name, back, colour, picture } = faceOf(scene, id);
  const isPlain = isIndexed(scene, id);
  // Where backs are not printed, this is all that tells the decks apart.
  const deck = !wishes.backs && hasSeveralBacks(whole) && html("span", { class: "deck" }, back);
  const contents =
    picture !== null && isPictureAlone(scene, id)
      ? drawFinished(scene, picture, name, size)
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

/** @param {Printout} printout @param {string} back @param {Point} size */
export function drawPrintedBack({ scene, wishes }, back, size) {
  const words = html(
    "div",
    { class: "back-name fitted", "data-name": back },
    scene.name,
    back !== "card" && html("small", {}, back),
  );
  const picture = hint(scene.pictures.named, back);
  const contents = picture !== undefined && !wishes.saves_ink ? drawFinished(scene, picture, back, size) : words;
  return html("div", { class: "stock reverse", "data-back": back, ...painted(cardColour(scene, back)) }, contents);
}
