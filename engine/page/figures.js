// How one piece looks, wherever it is: a plain shape, a counter, a tile or a die. A cell is 100 wide, and its centre is
// 0.

import { classes, svg } from "./dom.js";
import { along, sideEnds, squareAbout } from "./geometry.js";
import { letter, letterName } from "./lettering.js";
import { groundColour, hint, knownColour, painted, seatColour } from "./look.js";
import { addressOf, iconPicture, imageFilling, imageWithin, pictureNamed } from "./pictures.js";
import { describeValues } from "./value-words.js";
import { spaced } from "./words.js";

const UNOWNED = "#4d443a";
const IVORY = "#faf5e6";
/** Which of a die's nine places have a pip, for each face. */
export const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** @type {Point} */
const CENTRE = [0, 0];

/** @type {Record<string, () => Drawn | null>} */
const SHAPES = {
  disc: () => svg("circle", { r: 38 }),
  square: () => svg("rect", { x: -40, y: -36, width: 80, height: 72, rx: 14 }),
  arrow: () => svg("path", { d: "M-56-36H18L50 0L18 36H-56Z" }),
  cross: () => svg("path", { d: "M-38-22L-22-38L0-16L22-38L38-22L16 0L38 22L22 38L0 16L-22 38L-38 22L-16 0Z" }),
  symbol: () => null,
};

/** @param {Scene} scene @param {Piece} piece */
export function shapeOf({ look }, { kind, id, face, edges, is_die }) {
  if (is_die) return "cube";
  const given = hint(look.shapes, id) ?? hint(look.shapes, kind);
  if (edges || given === "tile") return "edged";
  return given ?? (face ? "counter" : "disc");
}

/** Whether it fills its cell. @param {Scene} scene @param {Piece} piece */
export function isTile(scene, piece) {
  return shapeOf(scene, piece) === "edged";
}

/** @param {Piece} die @param {string} name */
function valueOf({ panel }, name) {
  return panel.values.find((value) => value.name === name)?.value;
}

/** @param {Piece} piece */
function isKept(piece) {
  return Boolean(piece.is_die) && valueOf(piece, "kept") === true;
}

/** @param {Scene} scene @param {Piece} piece */
export function colourOf(scene, piece) {
  const given = hint(scene.look.colours, piece.id) ?? hint(scene.look.colours, piece.kind);
  if (piece.is_die) return knownColour(scene, piece.symbol) ?? given ?? IVORY;
  if (isTile(scene, piece)) return given ?? IVORY;
  return given ?? (piece.owner === null ? UNOWNED : seatColour(scene, piece.owner));
}

/** @param {Scene} scene @param {Piece} piece */
function iconOf({ look }, { id, kind }) {
  return hint(look.icons, id) ?? hint(look.icons, kind);
}

/**
 * The more that a picture is its own, the sooner it counts.
 * @param {Scene} scene
 * @param {Piece} piece
 */
export function pictureOf(scene, { id, kind, owner, flipped }) {
  const owned = (/** @type {string | null | undefined} */ name) =>
    owner === null ? null : `${scene.seats[owner].name} ${name}`;
  const listed = addressOf(scene, hint(scene.pictures.pieces, id)?.[flipped ? 1 : 0]);
  return pictureNamed(scene, owned(id), id) ?? listed ?? pictureNamed(scene, owned(kind), kind);
}

/** @param {Scene} scene @param {Piece} piece */
function iconPictureOf(scene, { id, kind }) {
  return iconPicture(scene, id) ?? iconPicture(scene, kind);
}

/**
 * Its numbers are at its foot, which stays in sight in a stack.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} px
 */
function counter(scene, piece, px) {
  const [icon, name] = [iconOf(scene, piece), piece.name ?? ""];
  const numbers = letter(piece.face, px, { size: 24, most: 34, room: 64, y: 19, kind: "numbers" });
  const cutTo = (/** @type {number} */ length) => (name.length > length ? `${name.slice(0, length)}.` : name);
  const head = icon
    ? letter(icon, px, { size: numbers ? 28 : 48, most: 56, room: 62, y: numbers ? -13 : 0 })
    : (letterName(name, px, { size: 15, most: 18, room: 64, y: -13, kind: "print" }) ??
      [8, 6, 4, 2]
        .map((length) =>
          letter(cutTo(length), px, { size: 16, most: 40, room: 62, y: numbers ? -13 : 0, kind: "print" }),
        )
        .find(Boolean));
  const picture = imageWithin(
    pictureOf(scene, piece) ?? iconPictureOf(scene, piece),
    numbers ? [-29, -29, 58, 34] : [-30, -29, 60, 58],
  );
  return [
    svg("g", { class: "shape" }, svg("rect", { x: -34, y: -33, width: 68, height: 66, rx: 7 })),
    piece.flipped && svg("rect", { class: "stripe", x: -32, y: 6, width: 64, height: 25, rx: 4 }),
    picture
      ? [picture, numbers]
      : piece.face
        ? [head, numbers]
        : letter(icon ?? piece.symbol, px, { size: 40, most: 56, room: 62 }),
  ];
}

/**
 * The bearings of a tile's sides: those of its board, or of a board that it would fit.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {Board} [board]
 */
export function sidesOf(scene, { edges }, board) {
  const fits = (/** @type {number} */ count) => (edges ? count === edges.length : count > 0);
  const fitting = [board, ...scene.board.boards].find((other) => other && fits(other.sides.length));
  const count = edges?.length ?? 4;
  return fitting?.sides ?? Array.from({ length: count }, (_, side) => (side * 360) / count);
}

/**
 * A tile without its lettering. Its edges matter to the rules, so they show over its picture, as narrower bands.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {string | undefined} picture
 * @param {number} width
 * @param {{ board?: Board, band?: number }} [more] `band` is the share of the width that the edges take
 */
export function drawTileGround(scene, piece, picture, width, { board, band = 0.38 } = {}) {
  const [{ edges = [], turns = 0 }, sides] = [piece, sidesOf(scene, piece, board)];
  const ends = (/** @type {number} */ bearing, /** @type {number} */ across) =>
    sideEnds(CENTRE, bearing, sides.length, across);
  const inner = width * (1 - (picture ? 0.12 : band));
  const rim = sides.map((bearing) => ends(bearing, width)[0]);
  const drawEdge = (/** @type {string} */ word, /** @type {number} */ side) =>
    svg("polygon", {
      class: "side",
      points: [...ends(sides[side], width), ...ends(sides[side], inner).reverse()].join(" "),
      "data-edge": word,
      "--side": groundColour(scene, word),
    });
  return [
    svg("polygon", { class: "middle", points: rim.join(" ") }),
    picture && svg("g", { transform: `rotate(${(turns * 360) / sides.length})` }, imageFilling(picture, rim)),
    edges.map(drawEdge),
    svg("g", { class: "shape" }, svg("polygon", { points: rim.join(" ") })),
  ];
}

/** @param {Scene} scene @param {Piece} piece @param {number} px @param {Board} [board] */
function tile(scene, piece, px, board) {
  const width = board?.sides === sidesOf(scene, piece, board) ? 98 : 86;
  const [picture, icon, name] = [pictureOf(scene, piece), iconOf(scene, piece), piece.name ?? piece.symbol];
  const emblem =
    imageWithin(iconPictureOf(scene, piece), piece.face ? [-18, -28, 36, 36] : [-24, -24, 48, 48]) ??
    (icon
      ? letter(icon, px, { size: piece.face ? 28 : 36, most: 55, room: 80, y: piece.face ? -10 : 1 })
      : letterName(name, px, { size: 16, most: 22, room: width * 0.62, y: piece.face ? -9 : 0, kind: "print" }));
  return [
    drawTileGround(scene, piece, picture, width, { board }),
    !picture && emblem,
    letter(piece.face, px, { size: 19, most: 30, room: 50, y: 19, kind: picture && "over-picture" }),
  ];
}

/** @param {Scene} scene @param {Piece} piece @param {number} px */
function die(scene, piece, px) {
  const [face, icon] = [valueOf(piece, "face"), hint(scene.look.icons, piece.symbol)];
  const pips = typeof face === "number" ? PIPS[face - 1] : undefined;
  const pip = (/** @type {number} */ place) =>
    svg("circle", { class: "spot", cx: ((place % 3) - 1) * 20, cy: (Math.floor(place / 3) - 1) * 20, r: 7.5 });
  const body = svg("g", { class: "shape" }, svg("rect", { x: -39, y: -39, width: 78, height: 78, rx: 15 }));
  if (face === undefined) return [body, letter("?", px, { size: 44, room: 70, kind: "unknown" })];
  const picture =
    imageFilling(pictureNamed(scene, piece.symbol), squareAbout(CENTRE, 33)) ??
    imageWithin(iconPicture(scene, piece.symbol), [-30, -30, 60, 60]);
  if (picture) return [body, picture];
  if (icon) return [body, letter(icon, px, { size: 46, room: 70 })];
  return [body, pips?.map(pip) ?? letter(spaced(piece.symbol), px, { size: 44, room: 72 })];
}

/** @param {Scene} scene @param {Piece} piece @param {number} px @param {string} shape */
function plain(scene, piece, px, shape) {
  const text = iconOf(scene, piece) ?? piece.symbol;
  const [half, address] = [shape === "symbol" ? 46 : 29, pictureOf(scene, piece) ?? iconPictureOf(scene, piece)];
  const picture = imageWithin(address, [-half, -half, 2 * half, 2 * half]);
  const words = piece.face
    ? [
        picture ?? letter(text, px, { size: 26, room: 56, y: -13 }),
        letter(piece.face, px, { size: 22, most: 30, room: 62, y: 15, kind: picture && "over-picture" }),
      ]
    : (picture ?? letter(text, px, shape === "symbol" ? { size: 78, room: 96 } : { size: 44, most: 70, room: 68 }));
  return [
    svg("g", { class: "shape" }, SHAPES[shape]()),
    piece.flipped && svg("circle", { class: "underside", r: 30 }),
    words,
  ];
}

/** A piece as it would be after turning clockwise. @param {Piece} piece @param {number} turns @returns {Piece} */
export function turned(piece, turns) {
  const edges = piece.edges?.map((_, side, all) => all.at((side - turns) % all.length) ?? "");
  return { ...piece, edges, turns: (piece.turns ?? 0) + turns };
}

/** A mark at the rim, on the side that a piece faces. @param {number} bearing */
export function pointer(bearing) {
  const corners = [along(CENTRE, bearing, 54), along(CENTRE, bearing - 22, 36), along(CENTRE, bearing + 22, 36)];
  return svg("polygon", { class: "facing", points: corners.join(" "), "data-bearing": bearing });
}

/** @param {Piece} piece */
export function describePiece(piece) {
  const { panel, face, flipped, about, edges } = piece;
  if (piece.is_die)
    return `${spaced(piece.kind)} die: ${valueOf(piece, "face") ?? "hidden"}${isKept(piece) ? ", kept" : ""}`;
  const heading = [panel.label, face, flipped && "(flipped)"].filter(Boolean).join(" ");
  return [heading, about, edges && `Edges: ${edges.map(spaced).join(", ")}`, ...describeValues(panel)]
    .flatMap((sentence) => (sentence ? sentence.replace(/\.$/, "") : []))
    .join(". ");
}

/**
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} px its width on the screen
 * @param {Board} [board] where it stands
 */
export function drawFigure(scene, piece, px, board) {
  const shape = shapeOf(scene, piece);
  /** @type {Record<string, () => Child>} */
  const special = {
    counter: () => counter(scene, piece, px),
    edged: () => tile(scene, piece, px, board),
    cube: () => die(scene, piece, px),
  };
  const looks = classes("figure", shape, piece.flipped && "flipped", isKept(piece) && "kept");
  return svg(
    "g",
    { class: looks, ...painted(colourOf(scene, piece)) },
    special[shape]?.() ?? plain(scene, piece, px, shape),
    isKept(piece) && [
      svg("circle", { class: "tick", cx: 32, cy: -32, r: 15 }),
      svg("path", { class: "tick", d: "M24-32l6 6l10-12" }),
    ],
  );
}

/**
 * A piece as a picture of its own, for use off the board.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} width in pixels
 */
export function portrait(scene, piece, width) {
  const span = shapeOf(scene, piece) === "counter" ? 76 : 100;
  const attributes = { class: "portrait", width, height: width, viewBox: `${-span / 2} ${-span / 2} ${span} ${span}` };
  return svg("svg", { ...attributes, "aria-hidden": "true" }, drawFigure(scene, piece, (100 * width) / span));
}
