// The shapes of cells, in cell widths. A bearing is in degrees, clockwise from straight up.

import { svg } from "./dom.js";

/** @param {Point} from @param {number} bearing @param {number} length @returns {Point} */
export function along([x, y], bearing, length) {
  const angle = (bearing * Math.PI) / 180;
  return [x + Math.sin(angle) * length, y - Math.cos(angle) * length];
}

/** @param {Point} from @param {Point} to */
export function bearingOf(from, to) {
  return (Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI;
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * The two ends of one side of a regular shape.
 * @param {Point} centre
 * @param {number} bearing
 * @param {number} sides
 * @param {number} width
 */
export function sideEnds(centre, bearing, sides, width) {
  const reach = width / 2 / Math.cos(Math.PI / sides);
  return [along(centre, bearing - 180 / sides, reach), along(centre, bearing + 180 / sides, reach)];
}

/** @param {Point[]} points @param {number} margin @returns {Box} */
export function boxAround(points, margin) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    points.reduce(
      ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
      [Infinity, -Infinity],
    ),
  );
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
}

/** @param {Box[]} boxes @param {number} margin */
export function boxAroundBoxes(boxes, margin) {
  /** @returns {Point[]} */
  const corners = (/** @type {Box} */ [x, y, width, height]) => [
    [x, y],
    [x + width, y + height],
  ];
  return boxAround(boxes.flatMap(corners), margin);
}

/** @param {Scene} scene @param {Board} board */
export function cellsOf(scene, { first, count }) {
  return scene.board.cells.slice(first, first + count);
}

/**
 * Gives a test of whether one of some cells of a grid or of hexes lies beyond a side.
 * @param {Board} board
 * @param {Cell[]} cells
 */
export function neighbourTest({ sides }, cells) {
  const steps = sides.map((bearing) => along([0, 0], bearing, 1));
  const pitch = [0, 1].map((axis) =>
    Math.min(...steps.map((step) => Math.abs(step[axis])).filter((size) => size > 0.1)),
  );
  const spot = (/** @type {Point} */ at) =>
    at.map((part, axis) => Math.round((part - cells[0].at[axis]) / pitch[axis])).join();
  const spots = new Set(cells.map((cell) => spot(cell.at)));
  return (/** @type {Cell} */ cell, /** @type {number} */ bearing) => spots.has(spot(along(cell.at, bearing, 1)));
}

/** @param {Cell} cell @param {Attributes} attributes @param {...Child} children */
export function outline({ at: [x, y], outline: corners }, attributes, ...children) {
  if (corners) return svg("polygon", { points: corners.join(" "), ...attributes }, children);
  return svg("rect", { x: x - 0.46, y: y - 0.46, width: 0.92, height: 0.92, rx: 0.1, ...attributes }, children);
}

/** @param {Point} centre @param {number} half of its width @returns {Point[]} */
export function squareAbout(centre, half) {
  return [315, 45, 135, 225].map((bearing) => along(centre, bearing, half * Math.SQRT2));
}

/** @param {Cell} cell */
export function cornersOf({ at, outline: corners }) {
  return corners ?? squareAbout(at, 0.46);
}

/** A cell drawn smaller, about its centre. @param {Cell} cell @param {number} share @returns {Cell} */
export function shrunk(cell, share) {
  const [x, y] = cell.at;
  return {
    ...cell,
    outline: cell.outline?.map(([across, down]) => [x + (across - x) * share, y + (down - y) * share]) ?? null,
  };
}
