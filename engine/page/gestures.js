// Dragging, pinching and the wheel, which pan and zoom a board.

import { movedCameras } from "./camera.js";
import { distance } from "./geometry.js";
import { current, update } from "./store.js";

/** In pixels: a pointer that strays further than this is dragging, and not clicking. */
const LEAST_DRAG = 8;
const ZOOM_A_PIXEL = 1.002;
const PIXELS_A_LINE = 30;

/** Where each pointer that is down was last heeded, in its frame. @type {Map<number, Point>} */
const pointers = new Map();
let hasDragged = false;

/** The click that ends a drag is not meant. */
export function wasDrag() {
  return hasDragged;
}

/** @param {MouseEvent} event @returns {Point} */
function inFrame({ currentTarget, x, y }) {
  const { left, top } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  return [x - left, y - top];
}

/** @param {Board} board @param {PointerEvent} event */
function drag(board, event) {
  const [from, to] = [pointers.get(event.pointerId), inFrame(event)];
  if (!from || !event.buttons || (!hasDragged && distance(from, to) < LEAST_DRAG)) return;
  hasDragged = true;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  pointers.set(event.pointerId, to);
  const [zoom, share] = other ? [distance(to, other) / (distance(from, other) || 1), 0.5] : [1, 1];
  /** @type {Point} */
  const middle = other ? [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2] : from;
  update({
    cameras: movedCameras(current(), board, zoom, middle, [(to[0] - from[0]) * share, (to[1] - from[1]) * share]),
  });
}

/** The listeners for a board's frame. @param {Board} board @returns {Attributes} */
export function gestures(board) {
  const lift = (/** @type {PointerEvent} */ { pointerId }) => void pointers.delete(pointerId);
  return {
    onpointerdown(/** @type {PointerEvent} */ event) {
      if (event.isPrimary) pointers.clear();
      hasDragged &&= !event.isPrimary;
      pointers.set(event.pointerId, inFrame(event));
    },
    onpointermove: (/** @type {PointerEvent} */ event) => drag(board, event),
    onpointerup: lift,
    onpointercancel: lift,
    onwheel(/** @type {WheelEvent} */ event) {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
      update({ cameras: movedCameras(current(), board, ZOOM_A_PIXEL ** -pixels, inFrame(event)) });
    },
  };
}
