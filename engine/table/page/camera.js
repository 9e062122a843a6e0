// Which part of the board is shown. A board too large to read whole is followed closely, with a small map beside it.

import { button, html, svg } from "./dom.js";

/** In pixels: the smallest cell that can be read, and the size of one seen closely. */
const SMALLEST_CELL = 18;
const CLOSE_CELL = 30;
/** A board no wider than this many cells is always shown whole. */
const SMALL_BOARD = 20;
const PAN_MS = 450;

export class Camera {
  /** @type {number[]} */
  #box;
  #target;
  #frame = 0;
  #isClose;
  /** @type {Cell[]} */
  #subject = [];

  /** @param {Cell[]} cells @param {SVGElement} world @param {number} room how wide it may be drawn, in pixels */
  constructor(cells, world, room) {
    const points = cells.flatMap((cell) => cell.outline ?? [cell.at]);
    const margin = cells[0].outline ? 0.25 : 0.6;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]));
    this.whole = [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
    this.#box = this.#target = this.whole;
    const isLarge = this.whole[2] > SMALL_BOARD;
    this.#isClose = isLarge && room / this.whole[2] < SMALLEST_CELL;
    this.picture = svg("svg", { role: "group", "aria-label": "Board", viewBox: this.whole.join(" ") }, world);
    this.window = svg("rect", { class: "window" });
    const map = svg("svg", { class: "map", viewBox: this.whole.join(" "), "aria-hidden": "true" }, svg("use", { href: "#world" }), this.window);
    const toggle = button("", () => {
      this.#isClose = !this.#isClose;
      label();
      this.follow([]);
    });
    const label = () => {
      toggle.textContent = this.#isClose ? "Whole board" : "Zoom in";
      map.style.display = this.#isClose ? "" : "none";
    };
    label();
    this.element = [this.picture, isLarge && html("div", { class: "camera" }, map, toggle)];
  }

  /** @param {Cell[]} cells those to keep in sight; with none, it stays where it is */
  follow(cells) {
    if (cells.length > 0) this.#subject = cells;
    if (!this.#isClose || this.#subject.length === 0) return this.#panTo(this.whole);
    const shape = this.picture.clientHeight / this.picture.clientWidth || 0.5;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...this.#subject.map((cell) => cell.at[axis]))));
    const width = Math.max(this.picture.clientWidth / CLOSE_CELL, right - left + 6, (bottom - top + 4) / shape);
    const [x, y, wholeWidth, wholeHeight] = this.whole;
    const within = (/** @type {number} */ centre, /** @type {number} */ size, /** @type {number} */ from, /** @type {number} */ room) =>
      size > room ? from + (room - size) / 2 : Math.max(from, Math.min(from + room - size, centre - size / 2));
    this.#panTo([within((left + right) / 2, width, x, wholeWidth), within((top + bottom) / 2, width * shape, y, wholeHeight), width, width * shape]);
  }

  /** @param {number[]} target */
  #panTo(target) {
    if (target.join() === this.#target.join()) return;
    const [from, started] = [this.#box, performance.now()];
    const step = () => {
      const share = matchMedia("(prefers-reduced-motion)").matches ? 1 : Math.min(1, (performance.now() - started) / PAN_MS);
      this.#box = target.map((end, at) => end + (from[at] - end) * (1 - share) ** 2);
      this.picture.setAttribute("viewBox", this.#box.join(" "));
      ["x", "y", "width", "height"].forEach((name, at) => this.window.setAttribute(name, String(this.#box[at])));
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    this.#target = target;
    cancelAnimationFrame(this.#frame);
    step();
  }
}
