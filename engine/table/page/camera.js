// Which part of a board is shown. A board too large to read whole is followed closely, and can be dragged.

import { button, html, part, svg } from "./dom.js";
import { boxAround, distance } from "./geometry.js";

/** In pixels: the smallest cell that can be read, and the size of one seen closely. Counters need more. */
const PLAIN = { smallest: 18, close: 30 };
const DETAILED = { smallest: 36, close: 54 };
/** A board with no counters that is no wider than this many cells is always shown whole. */
const SMALL_BOARD = 20;
const PAN_MS = 450;
/** In pixels: a pointer that strays further than this is dragging, and not clicking. */
const LEAST_DRAG = 8;

/**
 * Where a window starts that is as near to `start` as the board allows.
 * @param {number} start
 * @param {number} size
 * @param {number} from
 * @param {number} room
 */
function within(start, size, from, room) {
  return size > room ? from + (room - size) / 2 : Math.max(from, Math.min(from + room - size, start));
}

export class Camera {
  /** Each box is a left, top, width and height. @type {number[]} */
  #whole = [];
  /** @type {number[]} */
  #box = [];
  /** @type {number[]} */
  #target = [];
  #frame = 0;
  #sizes = PLAIN;
  /** Whether the player has asked to see it closely, or whole. @type {boolean | undefined} */
  #wantsClose;
  #isClose = false;
  /** @type {Cell[]} */
  #subject = [];

  /**
   * @param {SVGElement} world
   * @param {string} title
   * @param {boolean} isTiled it has no empty middle for a small map to lie on
   */
  constructor(world, title, isTiled) {
    this.isTiled = isTiled;
    this.picture = svg("svg", { role: "group", "aria-label": title }, world);
    this.window = svg("rect", { class: "window" });
    this.map = svg(
      "svg",
      { class: "map", "aria-hidden": "true" },
      !isTiled && svg("use", { href: `#${world.id}` }),
      this.window,
    );
    this.toggle = button("", () => {
      this.#wantsClose = !this.#isClose;
      this.#aim();
    });
    this.controls = html("div", { class: isTiled ? "camera corner" : "camera", hidden: true }, this.map, this.toggle);
    this.#allowDragging();
    new ResizeObserver(() => this.#aim()).observe(this.picture);
  }

  /** @param {number[]} whole all that there is to see @param {boolean} hasCounters */
  fit(whole, hasCounters) {
    const sizes = hasCounters ? DETAILED : this.#sizes;
    if (whole.join() === this.#whole.join() && sizes === this.#sizes) return;
    [this.#whole, this.#sizes] = [whole, sizes];
    this.map.setAttribute("viewBox", whole.join(" "));
    if (this.#box.length === 0) this.#show((this.#target = whole));
    this.#aim();
  }

  /** @param {Cell[]} cells those to keep in sight; with none, it stays where it is */
  follow(cells) {
    if (
      cells.length === 0 ||
      (cells.length === this.#subject.length && cells.every((cell, at) => cell === this.#subject[at]))
    )
      return;
    this.#subject = cells;
    this.#aim();
  }

  #aim() {
    const { clientWidth, clientHeight } = this.picture;
    if (this.#whole.length === 0 || clientWidth === 0) return;
    const [, , width, height] = this.#whole;
    const cellSize = this.isTiled
      ? Math.min(clientWidth / width, clientHeight / height)
      : part("centre").clientWidth / width;
    const isLarge = width > SMALL_BOARD || (this.#sizes === DETAILED && cellSize < DETAILED.close * 0.8);
    this.#isClose = isLarge && (this.#wantsClose ?? cellSize < this.#sizes.smallest);
    this.controls.hidden = !isLarge;
    this.toggle.textContent = this.#isClose ? "Whole board" : "Zoom in";
    this.map.style.display = this.#isClose && !this.isTiled ? "" : "none";
    this.picture.classList.toggle("close", this.#isClose && this.isTiled);
    this.#panTo(this.#isClose ? this.#closeBox() : this.#whole);
  }

  #closeBox() {
    const { clientWidth, clientHeight } = this.picture;
    const shape = clientHeight / clientWidth || 0.5;
    if (this.#subject.length === 0 && !this.isTiled) return this.#whole;
    const [left, top, across, down] =
      this.#subject.length > 0
        ? boxAround(
            this.#subject.map(({ at }) => at),
            0,
          )
        : this.#whole;
    const [spare, widest] = this.isTiled ? [[1.4, 1.4], clientWidth / this.#sizes.smallest] : [[6, 4], Infinity];
    const width = Math.max(
      clientWidth / this.#sizes.close,
      Math.min(widest, Math.max(across + spare[0], (down + spare[1]) / shape)),
    );
    /** @type {Point} */
    const middle = [left + across / 2, top + down / 2];
    // The middle of cells that are too far apart to be seen together may be empty ground.
    const nearest = this.#subject.toSorted((a, b) => distance(a.at, middle) - distance(b.at, middle))[0];
    const [x, y] = nearest && (across > width || down > width * shape) ? nearest.at : middle;
    return this.#onBoard([x - width / 2, y - (width * shape) / 2, width, width * shape]);
  }

  /** @param {number[]} box */
  #onBoard([left, top, width, height]) {
    const [x, y, wholeWidth, wholeHeight] = this.#whole;
    return [within(left, width, x, wholeWidth), within(top, height, y, wholeHeight), width, height];
  }

  #allowDragging() {
    /** @type {{ x: number, y: number, box: number[] } | undefined} */
    let grip;
    let hasDragged = false;
    this.picture.addEventListener("pointerdown", ({ x, y }) => {
      [grip, hasDragged] = [this.#isClose ? { x, y, box: this.#box } : undefined, false];
    });
    this.picture.addEventListener("pointermove", ({ x, y, buttons }) => {
      if (!grip || !buttons || (!hasDragged && Math.hypot(x - grip.x, y - grip.y) < LEAST_DRAG)) return;
      const [left, top, width, height] = grip.box;
      const scale = width / this.picture.clientWidth;
      hasDragged = true;
      cancelAnimationFrame(this.#frame);
      this.#show(
        (this.#target = this.#onBoard([left - (x - grip.x) * scale, top - (y - grip.y) * scale, width, height])),
      );
    });
    this.picture.addEventListener("click", (event) => hasDragged && event.stopImmediatePropagation(), {
      capture: true,
    });
  }

  /** @param {number[]} box */
  #show(box) {
    this.#box = box;
    this.picture.setAttribute("viewBox", box.join(" "));
    ["x", "y", "width", "height"].forEach((name, at) => this.window.setAttribute(name, String(box[at])));
  }

  /** @param {number[]} target */
  #panTo(target) {
    if (target.join() === this.#target.join()) return;
    const [from, started] = [this.#box, performance.now()];
    const step = () => {
      const share = matchMedia("(prefers-reduced-motion)").matches
        ? 1
        : Math.min(1, (performance.now() - started) / PAN_MS);
      this.#show(target.map((end, at) => end + (from[at] - end) * (1 - share) ** 2));
      if (share < 1) this.#frame = requestAnimationFrame(step);
    };
    this.#target = target;
    cancelAnimationFrame(this.#frame);
    step();
  }
}
