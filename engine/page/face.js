// A card's face and its back, the same on the table and on paper.

import { classes, html } from "./dom.js";
import { faceOf } from "./look.js";
import { addressOf, drawIcon, iconPicture, image, pictureNamed } from "./pictures.js";

/** A name such as `K` or `10♥` is all that its card needs to show. */
const INDEX = /^(\d{1,3}|\p{L})[♠♥♦♣]?$/u;

/** @param {Scene} scene @param {string | null} id */
export function isIndexed({ cards }, id) {
  if (id === null) return false;
  const { name, slots, picture } = cards[id];
  return INDEX.test(name) && picture === null && slots.text.length === 0 && slots.cost.length + slots.stats.length < 2;
}

/** Whether its picture is the whole card, and has come. @param {Scene} scene @param {string} id */
export function isPictureAlone(scene, id) {
  const { slots, picture } = scene.cards[id];
  return slots.picture_style === "alone" && addressOf(scene, picture) !== undefined;
}

/** @param {Scene} scene @param {Run[]} runs */
function drawRuns(scene, runs) {
  const signs = runs.map(({ text, icon }) => icon && drawIcon(scene, icon, text));
  const textAt = (/** @type {number} */ place) => runs[place]?.text ?? "";
  /** A number stays on its icon's line, so the space between them is drawn with the icon. @param {number} place */
  const isCounted = (place) => signs[place] && !signs[place - 1] && /\d $/.test(textAt(place - 2) + textAt(place - 1));
  const isBareIcon = (/** @type {number} */ place) => runs[place]?.icon && !signs[place];

  /** @param {number} place */
  function drawSign(place) {
    const attributes = { class: "sign", role: "img", "aria-label": textAt(place), title: textAt(place) };
    return html("span", attributes, isCounted(place) && "\u00a0", signs[place], "\u2060");
  }

  /** An icon that is only a word keeps apart from the words beside it. @param {number} place */
  function words(place) {
    const text = textAt(place);
    const touches = /[\p{L}\d]$/u.test(textAt(place - 1)) && /^[\p{L}\d]/u.test(text);
    const gap = touches && (isBareIcon(place) || isBareIcon(place - 1)) ? " " : "";
    return gap + (isCounted(place + 1) ? text.slice(0, -1) : text);
  }

  return runs.map(({ bold }, place) => {
    const shown = signs[place] ? drawSign(place) : words(place);
    return bold ? html("b", {}, shown) : shown;
  });
}

/** @param {Scene} scene @param {string} name @param {string} label @param {Child} value */
export function drawBadge(scene, name, label, value) {
  const icon = drawIcon(scene, name, label);
  return html(
    "span",
    { class: "badge", title: label },
    html("small", {}, icon ?? label),
    icon && html("i", { class: "label" }, label),
    value,
  );
}

/** @param {Scene} scene @param {Badge[]} badges */
export function drawBadges(scene, badges) {
  return badges.map(({ name, label, value }) => drawBadge(scene, name, label, drawRuns(scene, value)));
}

/** A lone price needs no label. @param {Scene} scene @param {Badge[]} cost */
function drawCost(scene, cost) {
  if (cost.length !== 1 || cost[0].value.length === 0) return drawBadges(scene, cost);
  const [{ label, value }] = cost;
  return html("span", { class: "cost", role: "group", "aria-label": label, title: label }, drawRuns(scene, value));
}

/** Its room is kept while it is on its way. @param {Scene} scene @param {string} id */
export function drawPicture(scene, id) {
  const { slots, picture } = scene.cards[id];
  return (
    picture !== null && html("span", { class: classes("art", slots.picture_style) }, image(addressOf(scene, picture)))
  );
}

/** What stands in for a picture. @param {Scene} scene @param {string} id @param {boolean} mayBeInitial */
export function drawEmblem(scene, id, mayBeInitial) {
  const { icon, sort, name } = faceOf(scene, id);
  const drawn = image(iconPicture(scene, id), "glyph") ?? (icon || image(iconPicture(scene, sort), "glyph"));
  const initial = !drawn && mayBeInitial && [...name][0];
  return html(
    "span",
    { class: classes("icon", initial && "initial"), "aria-hidden": "true" },
    (drawn || initial) && html("span", {}, drawn || initial),
  );
}

/**
 * Name, cost, picture, line, text and stats.
 * @param {Scene} scene
 * @param {string} id
 * @param {Child} [values] badges for what play has given it
 */
export function drawFace(scene, id, values) {
  const { slots, picture, sort } = scene.cards[id];
  const { name, cost, line, text, stats } = slots;
  if (isPictureAlone(scene, id)) {
    return [
      image(addressOf(scene, picture), "finished", scene.cards[id].name),
      html("span", { class: "badges" }, values),
    ];
  }
  const paragraph = (/** @type {Paragraph} */ { runs, is_flavour }) =>
    html("span", { class: classes("paragraph", is_flavour && "flavour") }, drawRuns(scene, runs));
  return [
    html("span", { class: "head" }, drawCost(scene, cost), html("span", { class: "name" }, name)),
    drawPicture(scene, id) || drawEmblem(scene, id, text.length + stats.length === 0),
    line.length > 0 && html("span", { class: classes("kind", line.join() === sort && "sort") }, line.join(" · ")),
    text.length > 0 && html("span", { class: "text" }, text.map(paragraph)),
    html("span", { class: "badges" }, drawBadges(scene, stats), values),
  ];
}

/** @param {Scene} scene @param {string} back @param {string | false} words for a back that has no picture */
export function drawBack(scene, back, words) {
  return image(pictureNamed(scene, back), "finished") ?? (words && html("span", { class: "back-name" }, words));
}
