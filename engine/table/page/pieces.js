// The pieces on one board. Each keeps its element, so that a move can be followed by eye.

import { grouped, redraw, svg } from "./dom.js";
import { describePiece, drawFigure, pointer, shapeOf } from "./figures.js";
import { bearingOf, distance } from "./geometry.js";
import { describeCell } from "./ground.js";
import { hint } from "./look.js";
import { choicesOf } from "./offer.js";

const STEP_MS = 55;
const PLACED_MS = 300;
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

/** A mark on a listed piece for the values that play has given it. @param {Scene} scene @param {Piece} piece */
function badge({ look }, { id, panel }) {
  const flags = panel.values.filter(({ value }) => value === true);
  if (!id || flags.length + panel.lasting.length === 0) return null;
  const icon = flags.map(({ name }) => hint(look.icons, name)).find(Boolean);
  return svg(
    "g",
    { class: "status", transform: "translate(31 -30)" },
    svg("circle", { r: icon ? 13 : 8 }),
    svg("text", {}, icon),
  );
}

export class Pieces {
  element = svg("g");
  /** @type {Map<string, { element: SVGElement, cell: Cell }>} */
  #drawn = new Map();
  /** The kinds of which a piece has been seen turned. Only for those does facing mean anything. @type {Set<string>} */
  #turning = new Set();

  /** @param {Scene} scene @param {Board} board @param {Map<string, Cell>} cells the board's, by name */
  constructor(scene, board, cells) {
    this.scene = scene;
    this.board = board;
    this.cells = cells;
    /** Where a track's cells hold cards, pieces stand beside them. */
    this.standAside = scene.board.has_tiles && board.layout === "track";
  }

  /**
   * The cells that a piece passes on a track: along its lane, for as long as that brings it nearer.
   * @param {Cell} from
   * @param {Cell} to
   */
  #route(from, to) {
    const run = [from];
    while (this.board.layout === "track" && run.length < LONGEST_RUN)
      run.push(this.scene.board.cells[run[run.length - 1].links[0]]);
    const nearest = run.reduce((best, cell) => (distance(cell.at, to.at) < distance(best.at, to.at) ? cell : best));
    return distance(nearest.at, to.at) < 3 ? run.slice(0, Math.max(1, run.indexOf(nearest))) : [from];
  }

  /**
   * A tile fills its cell, and whatever else is there shares the room on it.
   * @param {Cell} cell
   * @param {Piece} piece
   * @param {Piece[]} stack
   */
  #position(cell, piece, stack) {
    const [x, y] = cell.at;
    if (this.standAside) {
      const [outward, away] = [((heading(cell) + 90) * Math.PI) / 180, -0.82 - stack.indexOf(piece) * 0.46];
      return `translate(${x + Math.cos(outward) * away}px, ${y + Math.sin(outward) * away}px) scale(.0065)`;
    }
    const sharing = stack.filter((other) => Boolean(other.edges) === Boolean(piece.edges));
    const areCounters = sharing.some((other) => shapeOf(this.scene, other) === "counter");
    const [across, down, scale] = standing(sharing.indexOf(piece), sharing.length, areCounters);
    // A lone counter leaves the name at the top of its hex in sight.
    if (areCounters && stack.length === 1 && this.board.layout === "hexes")
      return `translate(${x}px, ${y + 0.03}px) scale(.0092)`;
    const [shift, share] = !piece.edges && sharing.length < stack.length ? [0.2, 0.55] : [0, 1];
    return `translate(${x + shift + across * share}px, ${y + shift + down * share}px) scale(${(scale * share) / 100})`;
  }

  /** @param {Table} table @param {SVGElement} element @param {Piece} piece @param {Cell} cell */
  #dress(table, element, piece, cell) {
    const { scene, board } = this;
    const [shape, bearing] = [shapeOf(scene, piece), board.sides[(piece.turns ?? 0) % board.sides.length]];
    const hasPointer = bearing !== undefined && this.#turning.has(piece.kind) && shape !== "edged" && shape !== "arrow";
    redraw(element, [piece, hasPointer], () => [
      svg("title", {}, describePiece(piece), cell.terrain && `\n${describeCell(cell)}`),
      drawFigure(scene, piece, board),
      hasPointer && pointer(bearing),
      badge(scene, piece),
    ]);
    const turned = board.layout === "track" ? heading(cell) : shape === "arrow" ? (bearing ?? 90) - 90 : 0;
    element.style.setProperty("--heading", `${turned}deg`);
    if (!this.standAside) element.setAttribute("data-at", cell.name);
    element.classList.toggle("lit", choicesOf(table, piece).length > 0);
    element.classList.toggle("picked", table.offer.held === piece.panel.id);
  }

  /** Gives the cells that pieces have moved to. @param {Table} table @param {Piece[]} pieces those on this board */
  draw(table, pieces) {
    const before = this.#drawn;
    const isStill = matchMedia("(prefers-reduced-motion)").matches;
    const layer = (/** @type {Piece} */ { edges, height = 0 }) => (edges ? height - pieces.length : height);
    const lowestFirst = pieces.toSorted((a, b) => layer(a) - layer(b));
    const stacks = grouped(lowestFirst, ({ cell }) => cell);
    /** @type {Cell[]} */
    const moved = [];
    this.#drawn = new Map();
    pieces.filter(({ turns }) => turns).forEach(({ kind }) => this.#turning.add(kind));
    for (const piece of lowestFirst) {
      const cell = /** @type {Cell} */ (this.cells.get(piece.cell ?? ""));
      const was = before.get(piece.panel.id);
      const element = was?.element ?? svg("g", { class: "piece", "data-piece": piece.panel.id });
      const position = (/** @type {Cell} */ at) => this.#position(at, piece, stacks.get(piece.cell) ?? []);
      this.#dress(table, element, piece, cell);
      element.style.transform = position(cell);
      if (was?.cell !== cell) moved.push(cell);
      if (!was && !isStill) element.animate({ opacity: [0, 1] }, PLACED_MS);
      if (was && was.cell !== cell && !isStill) {
        const route = [...this.#route(was.cell, cell), cell].map((passed) => ({ transform: position(passed) }));
        element.animate(route, { duration: 200 + route.length * STEP_MS, easing: "ease-in-out" });
      }
      this.#drawn.set(piece.panel.id, { element, cell });
    }
    for (const [id, { element }] of before) if (!this.#drawn.has(id)) element.remove();
    [...this.#drawn.values()].forEach(({ element }, place) => {
      if (this.element.children[place] !== element)
        this.element.insertBefore(element, this.element.children[place] ?? null);
    });
    return moved;
  }
}
