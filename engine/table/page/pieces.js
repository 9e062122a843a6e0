// The pieces on the board. Each keeps its element, so that a move can be followed by eye.

import { svg } from "./dom.js";
import { hint, painted, seatColour } from "./look.js";

const UNOWNED = "#4d443a";
const STEP_MS = 55;
const LONGEST_RUN = 40;

/** @type {Record<string, () => SVGElement | null>} */
const SHAPES = {
  disc: () => svg("circle", { r: 38 }),
  square: () => svg("rect", { x: -40, y: -36, width: 80, height: 72, rx: 14 }),
  arrow: () => svg("path", { d: "M-56-36H18L50 0L18 36H-56Z" }),
  cross: () => svg("path", { d: "M-38-22L-22-38L0-16L22-38L38-22L16 0L38 22L22 38L0 16L-22 38L-38 22L-16 0Z" }),
  symbol: () => null,
};

/** The way that a track runs through a cell, in degrees. @param {Cell} cell */
function heading({ outline }) {
  return outline ? Math.atan2(outline[2][1] - outline[0][1], outline[2][0] - outline[0][0]) * 180 / Math.PI : 0;
}

/** @param {Cell} a @param {Cell} b */
function distance(a, b) {
  return Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]);
}

export class Pieces {
  element = svg("g");
  /** @type {Map<string, { element: SVGElement, cell: Cell }>} */
  #drawn = new Map();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.cells = new Map(scene.board.cells.map((cell) => [cell.name, cell]));
  }

  /** @param {Piece} piece */
  #create({ kind, owner, panel }) {
    const { look } = this.scene;
    const colour = hint(look.colours, kind) ?? (owner === null ? UNOWNED : seatColour(this.scene, owner));
    const shape = hint(look.shapes, kind) ?? "disc";
    return this.element.appendChild(svg("g", { class: `piece ${shape}`, "data-piece": panel.id, ...painted(colour) },
      svg("title", {}, panel.label), svg("g", { class: "shape" }, SHAPES[shape]()), svg("text")));
  }

  /** The cells that a piece passes on a track: along its lane, for as long as that brings it nearer. @param {Cell} from @param {Cell} to */
  #route(from, to) {
    const { layout, cells } = this.scene.board;
    const run = [from];
    while (layout === "track" && run.length < LONGEST_RUN) run.push(cells[run[run.length - 1].links[0]]);
    const nearest = run.reduce((best, cell) => distance(cell, to) < distance(best, to) ? cell : best);
    return distance(nearest, to) < 3 ? run.slice(0, Math.max(1, run.indexOf(nearest))) : [from];
  }

  /** Gives the cells that pieces have moved to. @param {Piece[]} pieces */
  draw(pieces) {
    const before = this.#drawn;
    /** @type {Cell[]} */
    const moved = [];
    this.#drawn = new Map();
    for (const piece of pieces) {
      const cell = this.cells.get(piece.cell ?? "");
      if (!cell) continue;
      const was = before.get(piece.panel.id);
      const element = was?.element ?? this.#create(piece);
      /** @type {Element} */ (element.lastChild).textContent = hint(this.scene.look.icons, piece.kind) ?? piece.symbol;
      const sharing = pieces.filter((other) => other.cell === piece.cell);
      const position = (/** @type {Cell} */ at) => this.#position(at, sharing.indexOf(piece), sharing.length);
      element.style.transform = position(cell);
      element.style.setProperty("--heading", `${heading(cell)}deg`);
      if (was?.cell !== cell) moved.push(cell);
      if (was && was.cell !== cell && !matchMedia("(prefers-reduced-motion)").matches) {
        const route = [...this.#route(was.cell, cell), cell];
        element.animate(route.map((passed) => ({ transform: position(passed) })), { duration: 200 + route.length * STEP_MS, easing: "ease-in-out" });
      }
      this.#drawn.set(piece.panel.id, { element, cell });
    }
    for (const [id, { element }] of before) if (!this.#drawn.has(id)) element.remove();
    return moved;
  }

  /** Where cells hold cards, pieces stand beside them. Elsewhere those that share a cell shrink to fit. @param {Cell} cell @param {number} place @param {number} count */
  #position(cell, place, count) {
    const [x, y] = cell.at;
    if (this.scene.board.has_tiles && cell.outline) {
      const [outward, away] = [(heading(cell) + 90) * Math.PI / 180, -0.82 - place * 0.46];
      return `translate(${x + Math.cos(outward) * away}px, ${y + Math.sin(outward) * away}px) scale(.0065)`;
    }
    const [angle, spread] = [place / count * 2 * Math.PI, count > 1 ? 0.22 : 0];
    return `translate(${x + Math.cos(angle) * spread}px, ${y + Math.sin(angle) * spread}px) scale(${count > 1 ? 0.0065 : 0.01})`;
  }
}
