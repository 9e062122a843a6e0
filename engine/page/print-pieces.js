// Counters, tiles, plain pieces and the faces of dice, on paper.

import { classes, html, svg } from "./dom.js";
import { colourOf, drawFigure, drawTileGround, pictureOf, shapeOf, sidesOf } from "./figures.js";
import { painted } from "./look.js";
import { drawIcon, image } from "./pictures.js";

/** Lettering is set as for a screen on which a figure is this wide, so that none is left out for being small. */
const PX = 200;

/** @param {number} span in hundredths of a cell @param {Child} drawn */
function figure(span, drawn) {
  return svg("svg", { viewBox: `${-span / 2} ${-span / 2} ${span} ${span}` }, drawn);
}

/** @param {Scene} scene @param {Piece} piece */
function iconOf(scene, { id, kind }) {
  const icon = drawIcon(scene, id) ?? drawIcon(scene, kind);
  return icon && html("span", { class: "emblem" }, icon);
}

/** @param {Scene} scene @param {Piece} piece */
function counter(scene, piece) {
  const picture = image(pictureOf(scene, piece));
  const name = piece.name || piece.symbol;
  return html(
    "div",
    { class: classes("chit fitted", piece.flipped && "flipped"), "data-name": name },
    html("span", { class: "name" }, name),
    picture ? html("span", { class: "emblem" }, picture) : iconOf(scene, piece),
    piece.face && html("b", {}, piece.face),
  );
}

/** Its fields and text stand inside its edges. @param {Scene} scene @param {Piece} piece @param {boolean} savesInk */
function tile(scene, piece, savesInk) {
  const picture = savesInk ? undefined : pictureOf(scene, piece);
  const isHex = sidesOf(scene, piece).length === 6;
  const about = piece.about?.replace(/(,|\.) (?=\p{Lu})/gu, "\n");
  return [
    figure(
      isHex ? 100 / Math.cos(Math.PI / 6) : 100,
      svg("g", { class: "figure edged" }, drawTileGround(scene, piece, picture, 100, { band: 0.26 })),
    ),
    !(picture && !about && !piece.face) &&
      html(
        "div",
        { class: classes("tile-words fitted", isHex && "hex", picture && "over-picture"), "data-name": piece.name },
        !picture && iconOf(scene, piece),
        html("b", {}, piece.name, " ", piece.face),
        about && html("span", {}, about),
      ),
  ];
}

/** Where a game has several kinds, a sign alone would not say which this is. @param {Scene} scene @param {Piece} piece @param {boolean} isNamed */
function token(scene, piece, isNamed) {
  const name = piece.name || (isNamed && piece.panel.label);
  return html(
    "div",
    { class: "token fitted", "data-name": name || piece.kind },
    figure(piece.is_die ? 74 : shapeOf(scene, piece) === "arrow" ? 116 : 90, drawFigure(scene, piece, PX)),
    name && !piece.is_die && html("span", {}, name),
  );
}

/** @param {Printout} printout @param {Piece} piece */
export function drawPrintedPiece({ scene, wishes, pieces }, piece) {
  const shape = shapeOf(scene, piece);
  const isNamed = pieces.some(({ kind, is_die }) => kind !== piece.kind && !is_die);
  const contents =
    shape === "counter"
      ? counter(scene, piece)
      : shape === "edged"
        ? tile(scene, piece, wishes.saves_ink)
        : token(scene, piece, isNamed);
  const isColoured = shape === "counter" || piece.is_die;
  const attributes = { class: classes("stock", !isColoured && "plain"), "data-piece": piece.id ?? piece.kind };
  return html("div", { ...attributes, ...painted(colourOf(scene, piece)) }, contents);
}
