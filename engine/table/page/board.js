// One board, as SVG: its ground, and then what lies on it.

import { Camera } from "./camera.js";
import { fill, html, once, redraw, svg } from "./dom.js";
import { drawFigure, shapeOf } from "./figures.js";
import { boxAround, cellsOf, distance } from "./geometry.js";
import { describeCell, drawGround, drawPrint } from "./ground.js";
import { drawMark, marksOf } from "./marks.js";
import { cancel, pressCell, pressPiece } from "./offer.js";
import { Pieces } from "./pieces.js";
import { hasMoreToTell, showPieces } from "./reserve.js";
import { drawSpace } from "./spaces.js";

/** A board that grows is never drawn as less than this many cells each way from its middle. */
const LEAST_REACH = 1.5;

export class BoardView {
  #ground = svg("g");
  #print = svg("g", { class: "print" });
  #spaces = svg("g");
  #under = svg("g");
  #over = svg("g");
  #preview = svg("g", { class: "preview" });
  /** @type {Map<string, SVGElement>} */
  #drawnSpaces = new Map();
  /** Whether the next click is wanted on it. */
  isLit = false;

  /** @param {Table} table @param {Board} board @param {string} title */
  constructor(table, board, title) {
    this.board = board;
    this.all = cellsOf(table.scene, board);
    this.cells = new Map(this.all.map((cell) => [cell.name, cell]));
    const centres = this.all.map(({ at }) => at);
    const [left, top, width, height] = boxAround(centres, 0);
    const offCentre = (/** @type {Cell} */ { at }) => distance(at, [left + width / 2, top + height / 2]);
    this.middle = this.all.reduce((best, cell) => (offCentre(cell) < offCentre(best) ? cell : best));
    this.pieces = new Pieces(table.scene, board, this.cells);
    const attributes = { id: `world-${board.first}`, class: `world ${board.layout}${board.grows ? " grows" : ""}` };
    // Cards cover what is printed on their cells, and the lights of empty cells do not.
    const layers = table.scene.board.has_tiles
      ? [this.#print, this.#spaces, this.#under]
      : [this.#under, this.#print, this.#spaces];
    const world = svg("g", attributes, this.#ground, layers, this.pieces.element, this.#over, this.#preview);
    this.camera = new Camera(world, title, board.sides.length > 0);
    this.camera.picture.addEventListener(
      "click",
      once(({ target }) => this.#press(table, /** @type {Element} */ (target))),
    );
    this.element = html("div", { class: "frame" }, this.camera.picture, this.camera.controls);
  }

  /**
   * A click gives a choice, picks something up, puts it down again, or else shows what is there.
   * @param {Table} table
   * @param {Element} target
   */
  #press(table, target) {
    const { pieces } = table.state.view;
    const cell = target.closest("[data-at]")?.getAttribute("data-at") ?? "";
    const id = target.closest("[data-piece]")?.getAttribute("data-piece");
    const piece = pieces.find(({ panel }) => panel.id === id);
    if ((piece && pressPiece(table, piece)) || pressCell(table, cell) || cancel(table)) return;
    const stack = pieces
      .filter((other) => other.cell === (piece?.cell ?? cell))
      .sort((a, b) => (b.height ?? 0) - (a.height ?? 0));
    const place = this.cells.get(stack[0]?.cell ?? "");
    if (!place || !stack.some(hasMoreToTell)) return;
    showPieces(table.scene, describeCell(place), stack);
  }

  /** @param {(string | null)[]} names */
  #named(names) {
    return names.flatMap((name) => this.cells.get(name ?? "") ?? []);
  }

  /** The cells that hold a piece or a card. @param {Table} table @param {Piece[]} pieces */
  #inUse({ state }, pieces) {
    const withCards = state.view.cells.filter(({ zones }) => zones.some(({ cards }) => cards.length > 0));
    return this.#named([...pieces.map(({ cell }) => cell), ...withCards.map(({ id }) => id)]);
  }

  /**
   * A board that grows shows its middle, the cells in use and those beside them.
   * @param {Table} table
   * @param {Piece[]} pieces
   */
  #shown(table, pieces) {
    if (!this.board.grows) return this.all;
    const [{ scene, offer }, full] = [table, this.#inUse(table, pieces)];
    const beside = full.flatMap(({ links }) => links.map((place) => scene.board.cells[place]));
    const shown = new Set([this.middle, ...full, ...beside, ...this.#named([...offer.byCell.keys()])]);
    return this.all.filter((cell) => shown.has(cell));
  }

  /** @param {Cell[]} shown @param {number} reach the least that it takes in each way from the middle, if it grows */
  #box(shown, reach) {
    const { grows, layout } = this.board;
    const points = shown.flatMap((cell) => cell.outline ?? [cell.at]);
    const [x, y] = this.middle.at;
    if (grows) points.push([x - reach, y - reach], [x + reach, y + reach]);
    return boxAround(points, layout === "track" ? 0.25 : layout === "hexes" ? 0.18 : 0.6);
  }

  /** @param {Table} table @param {Cell[]} shown */
  #drawSpaces({ scene, state }, shown) {
    const isShown = new Set(shown);
    state.view.cells.slice(this.board.first, this.board.first + this.board.count).forEach((panel, place) => {
      const cell = this.all[place];
      if (!isShown.has(cell) && !this.#drawnSpaces.has(cell.name)) return;
      const element = this.#drawnSpaces.get(cell.name) ?? this.#spaces.appendChild(svg("g"));
      this.#drawnSpaces.set(cell.name, element);
      redraw(element, [panel, isShown.has(cell)], () => isShown.has(cell) && drawSpace(scene, cell, panel));
    });
  }

  /**
   * Shows where a button leads, and how a tile would lie there.
   * @param {Scene} scene
   * @param {string | null} name
   * @param {Piece} [piece]
   */
  point(scene, name, piece) {
    for (const mark of this.element.querySelectorAll("[data-cell]")) {
      mark.classList.toggle("pointed", mark.getAttribute("data-cell") === name);
    }
    const cell = this.cells.get(name ?? "");
    const transform = cell && `translate(${cell.at.join(" ")}) scale(.01)`;
    fill(this.#preview, cell && piece && svg("g", { transform }, drawFigure(scene, piece, this.board)));
  }

  /** @param {Table} table */
  draw(table) {
    const { scene, state, offer } = table;
    const { view, prompt, seat } = state;
    const pieces = view.pieces.filter(({ cell }) => this.cells.has(cell ?? ""));
    const shown = this.#shown(table, pieces);
    const extent = this.board.grows && shown.map(({ name }) => name);
    redraw(this.#ground, extent, () => drawGround(scene, this.board, shown));
    redraw(this.#print, extent, () => drawPrint(scene, this.board, shown));
    fill(this.#preview);
    this.#drawSpaces(table, shown);
    const moved = this.pieces.draw(table, pieces);
    const marks = marksOf(offer, this.cells, pieces);
    for (const layer of [this.#under, this.#over]) {
      const own = marks.filter(({ isUnder }) => isUnder === (layer === this.#under));
      redraw(layer, own, () => own.map((mark) => drawMark(this.board, mark)));
    }
    this.isLit = marks.some(({ cell }) => offer.byCell.size === 0 || offer.byCell.has(cell.name));
    this.element.classList.toggle("holding", offer.picked !== null);
    // A rival's board has little room, which goes to the cells in use.
    const isCropped = this.board.grows && this.board.owner !== null && this.board.owner !== seat && !this.isLit;
    const box = isCropped ? this.#box(this.#inUse(table, pieces), LEAST_REACH / 2) : this.#box(shown, LEAST_REACH);
    this.camera.fit(
      box,
      pieces.some((piece) => shapeOf(scene, piece) === "counter"),
    );

    const mover = offer.movers.find(({ id }) => id === offer.picked);
    const lit = marks
      .map(({ cell }) => cell)
      .filter(({ name }) => !mover || name === mover.from || offer.byCell.has(name));
    const own = this.#named([pieces.find(({ owner }) => owner === seat)?.cell ?? null]);
    const asked = this.board.sides.length > 0 && lit.length > 0 ? lit : [...own, ...lit];
    this.camera.follow(prompt ? asked : moved);
  }
}
