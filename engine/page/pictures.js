// A game's pictures, and its icons, which are pictures or else a few characters.
//
// A picture is only ever an image, in which an SVG can run no script and load nothing. Its address holds the picture
// itself, so drawing one asks nothing of the server.

import { html, svg } from "./dom.js";
import { boxAround } from "./geometry.js";
import { letter } from "./lettering.js";
import { hint } from "./look.js";

/** By stamp. @type {Map<string, string>} */
export const addresses = new Map();

/** @param {Scene} scene @param {number | null | undefined} place among the scene's pictures */
export function addressOf({ pictures }, place) {
  return typeof place === "number" ? addresses.get(pictures.stamps[place]) : undefined;
}

/** That of the first of some names that has one. @param {Scene} scene @param {...(string | null | undefined)} names */
export function pictureNamed(scene, ...names) {
  return names.map((name) => addressOf(scene, hint(scene.pictures.named, name))).find(Boolean);
}

/** @param {Scene} scene @param {string | null | undefined} name */
export function iconPicture(scene, name) {
  return addressOf(scene, hint(scene.pictures.icons, name));
}

/** @param {string | undefined} address @param {string} [kind] @param {string} [alt] */
export function image(address, kind = "picture", alt = "") {
  return address ? html("img", { class: kind, src: address, alt, draggable: "false" }) : undefined;
}

/** An icon in a line of text. @param {Scene} scene @param {string | null | undefined} name @param {string} [alt] */
export function drawIcon(scene, name, alt) {
  return image(iconPicture(scene, name), "glyph", alt) ?? hint(scene.look.icons, name);
}

/** All of it is in sight. @param {string | undefined} href @param {Box} box */
export function imageWithin(href, [x, y, width, height]) {
  return href ? svg("image", { href, x, y, width, height }) : undefined;
}

/** It is cropped to fill a shape. @param {string | undefined} href @param {Point[]} corners */
export function imageFilling(href, corners) {
  if (!href) return undefined;
  const [x, y, width, height] = boxAround(corners, 0);
  const shares = corners.map(([across, down]) => `${((across - x) / width) * 100}% ${((down - y) / height) * 100}%`);
  const style = { clipPath: `polygon(${shares.join()}) fill-box` };
  return svg("image", { href, x, y, width, height, preserveAspectRatio: "xMidYMid slice", style });
}

/**
 * The icon of the first of some names that has one, on a board or a piece.
 * @param {Scene} scene
 * @param {(string | null | undefined)[]} names
 * @param {number} px
 * @param {import("./lettering.js").Lettering} lettering
 */
export function letterIcon(scene, names, px, lettering) {
  const name = names.find((name) => iconPicture(scene, name) || hint(scene.look.icons, name) !== undefined);
  const side = Math.min(lettering.size * 1.3, lettering.room);
  const picture = imageWithin(iconPicture(scene, name), [-side / 2, (lettering.y ?? 0) - side / 2, side, side]);
  return picture ?? letter(hint(scene.look.icons, name), px, lettering);
}
