// The pieces on one board. Each keeps its element, so that a move can be followed by eye.

import { answering, survey } from "./clicks.js";
import { classes, svg } from "./dom.js";
import { planOf } from "./extent.js";
import { describePiece, drawFigure, isTile, pointer, shapeOf } from "./figures.js";
import { along, bearingOf, distance } from "./geometry.js";
import { describeCell } from "./ground.js";
import { choicesOf, piecesAskedAbout, soleChoiceOf } from "./offer.js";
import { letterIcon } from "./pictures.js";
import { grouped } from "./words.js";

const MOVE_MS = 200;
const STEP_MS = 45;
const LONGEST_RUN = 40;
/** In cell widths: a counter's height, how much of it shows from under the next, and the room for a stack. */
const COUNTER = { height: 0.66, showing: 0.27, room: 0.88 };
const TALLEST_CASCADE = 3;

/** The way that a track runs through a cell, in degrees from due east. @param {Cell} cell */
function heading({ outline }) {
  return outline ? bearingOf(outline[0], outline[2]) - 90 : 0;
}

/**
 * Where one of several pieces stands in its cell: across, down, and its scale.
 * @param {number} place
 * @param {number} count
 * @param {boolean} areCounters
 */
function standing(place, count, areCounters) {
  if (count === 1) return [0, 0, 1];
  if (areCounters && count <= TALLEST_CASCADE) {
    const scale = Math.min(1, COUNTER.room / (COUNTER.height + COUNTER.showing * (count - 1)));
    const step = place - (count - 1) / 2;
    return [step * 0.06, -step * COUNTER.showing * scale, scale];
  }
  if (!areCounters && count <= 4) {
    const angle = (place / count) * 2 * Math.PI;
    return [Math.cos(angle) * 0.22, Math.sin(angle) * 0.22, 0.65];
  }
  const columns = Math.ceil(Math.sqrt(count));
  const [rows, pitch] = [Math.ceil(count / columns), 0.88 / columns];
  return [
    ((place % columns) - (columns - 1) / 2) * pitch,
    ((rows - 1) / 2 - Math.floor(place / columns)) * pitch,
    pitch / 0.72,
  ];
}

/**
 * A mark on a listed piece for the values that play has given it.
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} px
 */
function badge(scene, { id, panel }, px) {
  const flags = panel.values.filter(({ value }) => value === true);
  if (!id || flags.length + panel.lasting.length === 0) return null;
  const icon = letterIcon(
    scene,
    flags.map(({ name }) => name),
    px,
    {
      size: 17,
      most: 24,
      room: 30,
    },
  );
  return svg("g", { class: "status", transform: "translate(31 -30)" }, svg("circle", { r: icon ? 13 : 8 }), icon);
}

/** Along a lane, for as long as that brings a piece nearer. @param {Scene} scene @param {Cell} from @param {Cell} to */
function onward(scene, from, to) {
  const run = [from];
  while (run.length < LONGEST_RUN) run.push(scene.board.cells[run[run.length - 1].links[0]]);
  const nearest = run.reduce((best, cell) => (distance(cell.at, to.at) < distance(best.at, to.at) ? cell : best));
  return distance(nearest.at, to.at) < 3 ? [...run.slice(0, Math.max(1, run.indexOf(nearest))), to] : undefined;
}

/**
 * The cells from one to another. On a track they follow its lane, the shorter way round.
 * @param {Scene} scene
 * @param {Board} board
 * @param {Cell} from
 * @param {Cell} to
 */
export function routeBetween(scene, board, from, to) {
  if (board.layout !== "track") return [from, to];
  const ways = [onward(scene, from, to), onward(scene, to, from)?.reverse()].flatMap((way) => (way ? [way] : []));
  return ways.sort((a, b) => a.length - b.length)[0] ?? [from, to];
}

/** How many cell widths a territory has for its pieces, going by the nearest of its sides. @param {Cell} cell */
function roomIn({ at, outline }) {
  const middleOfSide = (/** @type {Point} */ from, /** @type {Point} */ to) =>
    along(from, bearingOf(from, to), distance(from, to) / 2);
  const rim = outline?.flatMap((corner, place) => [
    corner,
    middleOfSide(corner, outline[(place + 1) % outline.length]),
  ]);
  return rim ? Math.max(1, 1.5 * Math.min(...rim.map((point) => distance(point, at)))) : 1;
}

/**
 * Across, down, and its scale. A tile fills its cell, and whatever else is there shares the room on it.
 * @param {Scene} scene @param {Board} board @param {Cell} cell @param {Piece} piece @param {Piece[]} stack
 */
function position(scene, board, cell, piece, stack) {
  const [x, y] = cell.at;
  // Where a track's cells hold cards, pieces stand beside them.
  if (scene.board.has_tiles && board.layout === "track") {
    const [outward, away] = [((heading(cell) + 90) * Math.PI) / 180, -0.76 - stack.indexOf(piece) * 0.4];
    return [x + Math.cos(outward) * away, y + Math.sin(outward) * away, 0.58];
  }
  const sharing = stack.filter((other) => isTile(scene, other) === isTile(scene, piece));
  const areCounters = sharing.some((other) => shapeOf(scene, other) === "counter");
  // A lone counter leaves the name at the top of its hex in sight.
  if (areCounters && stack.length === 1 && board.layout === "hexes") return [x, y + 0.06, 1];
  const [across, down, scale] = standing(sharing.indexOf(piece), sharing.length, areCounters);
  const [shift, share] = !isTile(scene, piece) && sharing.length < stack.length ? [0.2, 0.55] : [0, 1];
  const room = board.layout === "free" && sharing.length > 1 ? Math.min(roomIn(cell), 1 / scale) : 1;
  return [x + shift + across * share * room, y + shift + down * share * room, scale * share * room];
}

/** The cell in which each piece's element was last drawn. @type {WeakMap<Element, Cell>} */
const drawnIn = new WeakMap();

/** @param {Element} element @param {Cell} cell @param {(from: Cell) => string[]} transformsFrom */
function slide(element, cell, transformsFrom) {
  const from = drawnIn.get(element);
  drawnIn.set(element, cell);
  if (!from || from.name === cell.name || matchMedia("(prefers-reduced-motion)").matches) return;
  const transform = transformsFrom(from);
  element.animate({ transform }, { duration: MOVE_MS + transform.length * STEP_MS, easing: "ease-in-out" }).onfinish =
    () => survey();
}

/**
 * @param {Table} table
 * @param {Board} board
 * @param {Piece} piece
 * @param {Piece[]} stack
 * @param {number} px
 * @param {boolean} isAsked
 */
function drawPiece(table, board, piece, stack, px, isAsked) {
  const { scene, view, prompt, offer } = table;
  const cell = /** @type {Cell} */ (planOf(scene, board).byName.get(piece.cell ?? ""));
  const transformAt = (/** @type {Cell} */ place) => {
    const [x, y, scale] = position(scene, board, place, piece, stack);
    return `translate(${x}px, ${y}px) scale(${scale / 100})`;
  };
  const [shape, bearing] = [shapeOf(scene, piece), board.sides[(piece.turns ?? 0) % board.sides.length]];
  // Facing means something only for a kind of which a piece is turned.
  const isTurning = view.pieces.some(({ kind, turns }) => kind === piece.kind && turns);
  const turned = board.layout === "track" ? heading(cell) : shape === "arrow" ? (bearing ?? 90) - 90 : 0;
  const [isLit, width] = [choicesOf(table, piece).length > 0, px * position(scene, board, cell, piece, stack)[2]];
  const isCellLit = offer.byCell.has(cell.name) || offer.movers.some(({ from }) => from === cell.name);
  const attributes = {
    key: piece.panel.id,
    class: classes("piece", isLit && "lit", offer.held === piece.panel.id && "picked"),
    "data-piece": piece.panel.id,
    "data-at": cell.name,
    "--heading": `${turned}deg`,
    style: { transform: transformAt(cell) },
    ...((isLit || isCellLit) && answering(prompt, soleChoiceOf(table, piece)?.name ?? `pick ${piece.panel.id}`)),
    hook: (/** @type {Element} */ element) =>
      slide(element, cell, (from) => routeBetween(scene, board, from, cell).map(transformAt)),
  };
  return svg(
    "g",
    attributes,
    svg("title", {}, describePiece(piece), cell.terrain && `\n${describeCell(cell)}`),
    isAsked && svg("circle", { class: "halo", r: 62 }),
    drawFigure(scene, piece, width, board),
    bearing !== undefined && isTurning && shape !== "edged" && shape !== "arrow" && pointer(bearing),
    badge(scene, piece, width),
  );
}

/** @param {Table} table @param {Board} board @param {Piece[]} pieces those on it @param {number} px */
export function drawPieces(table, board, pieces, px) {
  const layer = (/** @type {Piece} */ piece) => (piece.height ?? 0) - (isTile(table.scene, piece) ? pieces.length : 0);
  // What has been picked up comes to the top of its stack.
  const isHeld = (/** @type {Piece} */ { panel }) => Number(panel.id === table.offer.held);
  const lowestFirst = pieces.toSorted((a, b) => isHeld(a) - isHeld(b) || layer(a) - layer(b));
  const asked = piecesAskedAbout(table);
  const stacks = grouped(lowestFirst, ({ cell }) => cell);
  return svg(
    "g",
    {},
    lowestFirst.map((piece) => drawPiece(table, board, piece, stacks.get(piece.cell) ?? [], px, asked.includes(piece))),
  );
}
