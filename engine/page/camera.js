// Which part of each board is shown. One that is too large to read whole follows the play, until the player moves it.

import { extentOf, subjectOf } from "./extent.js";
import { shapeOf } from "./figures.js";
import { boxAround } from "./geometry.js";

/** In pixels: the smallest cell that can be read, and the size of one seen closely. */
const SIZES = {
  plain: { smallest: 17, close: 27 },
  counters: { smallest: 38, close: 50 },
  cards: { smallest: 50, close: 62 },
};
const LARGEST_CELL = 170;
/** In cell widths, around whatever is to be in sight. */
const MARGIN = 0.75;

/** @param {Table} table */
function sizesFor({ scene, view }) {
  if (scene.board.has_tiles) return SIZES.cards;
  return view.pieces.some((piece) => shapeOf(scene, piece) === "counter") ? SIZES.counters : SIZES.plain;
}

/** The width of a cell at which a box just fits. @param {Point} size @param {Box} box */
function scaleFor([width, height], box) {
  return Math.min(width / box[2], height / box[3]);
}

/** @param {Camera} camera */
export function cellWidth({ size, box }) {
  return size[0] / box[2];
}

/** @param {Box} box @returns {Point} */
function middleOf([left, top, width, height]) {
  return [left + width / 2, top + height / 2];
}

/** @param {Box} outer @param {Box} inner */
function contains([left, top, width, height], [x, y, across, down]) {
  return x >= left - 0.01 && y >= top - 0.01 && x + across <= left + width + 0.01 && y + down <= top + height + 0.01;
}

/**
 * The box about a point at a scale, kept on the board.
 * @param {Point} size
 * @param {Point} middle
 * @param {number} scale
 * @param {Box} whole
 * @returns {Box}
 */
function framed(size, middle, scale, whole) {
  const kept = Math.min(LARGEST_CELL, Math.max(scale, scaleFor(size, whole)));
  const [left, top] = [0, 1].map((axis) => {
    const [span, from, room] = [size[axis] / kept, whole[axis], whole[axis + 2]];
    return span > room
      ? from + (room - span) / 2
      : Math.max(from, Math.min(from + room - span, middle[axis] - span / 2));
  });
  return [left, top, size[0] / kept, size[1] / kept];
}

/** @param {Table} table @param {Board} board @param {Camera} camera @returns {Camera} */
function aimed(table, board, camera) {
  const { size, box, isPlayers } = camera;
  const [{ whole }, { needed, ahead }, sizes] = [extentOf(table, board), subjectOf(table, board), sizesFor(table)];
  const aim = JSON.stringify([size, whole, needed.map(({ name }) => name), ahead.length]);
  if (aim === camera.aim) return camera;
  const isReadable =
    scaleFor(size, whole) >= sizes.smallest || (board.owner !== null && board.owner !== table.state.seat);
  if (isReadable && !isPlayers) return { ...camera, aim, box: framed(size, middleOf(whole), 0, whole) };
  const around = (/** @type {Cell[]} */ cells, margin = MARGIN) =>
    boxAround(
      cells.map(({ at }) => at),
      margin,
    );
  const scale = isPlayers ? cellWidth(camera) : sizes.close;
  if (needed.length === 0)
    return { ...camera, aim, box: framed(size, middleOf(box[2] ? box : whole), box[2] ? cellWidth(camera) : 0, whole) };
  const isAheadInReach = !isPlayers && scaleFor(size, around([...needed, ...ahead])) >= sizes.smallest;
  const wanted = around(isAheadInReach ? [...needed, ...ahead] : needed);
  const fitting = Math.min(scale, scaleFor(size, wanted));
  // It moves only when it must.
  const still = framed(size, middleOf(box), fitting, whole);
  const isInSight = box[2] > 0 && contains(still, around(isAheadInReach ? [...needed, ...ahead] : needed, 0.5));
  return { ...camera, aim, box: isInSight ? still : framed(size, middleOf(wanted), fitting, whole) };
}

/** @param {Table} table */
export function aimCameras(table) {
  const entries = table.scene.board.boards.flatMap((board) => {
    const camera = board.count > 0 && table.cameras.get(board.first);
    return camera ? [/** @type {const} */ ([board.first, aimed(table, board, camera)])] : [];
  });
  return entries.every(([first, camera]) => camera === table.cameras.get(first)) ? table.cameras : new Map(entries);
}

/** The cameras, if the room that any board has been given is not what its camera thinks. @param {Table} table */
export function measuredCameras({ cameras }) {
  const measured = new Map(cameras);
  for (const frame of document.querySelectorAll("[data-frame]")) {
    const first = Number(frame.getAttribute("data-frame"));
    /** @type {Point} */
    const size = [frame.clientWidth, frame.clientHeight];
    const camera = cameras.get(first) ?? { size: [0, 0], box: [0, 0, 0, 0], aim: "", isPlayers: false };
    if (size[0] > 0 && size[1] > 0 && size.join() !== camera.size.join()) measured.set(first, { ...camera, size });
  }
  return [...measured].some(([first, camera]) => camera !== cameras.get(first)) ? measured : undefined;
}

/**
 * The cameras, after the player has zoomed a board about a point of its frame and dragged it, all in pixels.
 * @param {Table} table @param {Board} board @param {number} zoom @param {Point} [about] @param {Point} [drag]
 */
export function movedCameras(table, board, zoom, about, drag = [0, 0]) {
  const camera = table.cameras.get(board.first);
  if (!camera) return table.cameras;
  const { size, box } = camera;
  const [{ whole }, before] = [extentOf(table, board), cellWidth(camera)];
  const scale = Math.min(LARGEST_CELL, Math.max(before * zoom, scaleFor(size, whole)));
  const pivot = about ?? [size[0] / 2, size[1] / 2];
  const [x, y] = [0, 1].map(
    (axis) => box[axis] + pivot[axis] / before + (size[axis] / 2 - pivot[axis] - drag[axis]) / scale,
  );
  return new Map(table.cameras).set(board.first, {
    ...camera,
    box: framed(size, [x, y], scale, whole),
    isPlayers: true,
  });
}

/** The cameras, with one left to follow the play again. @param {Table} table @param {Board} board */
export function releasedCameras({ cameras }, board) {
  const camera = cameras.get(board.first);
  return camera ? new Map(cameras).set(board.first, { ...camera, aim: "", isPlayers: false }) : cameras;
}

/** @param {Table} table @param {Board} board @param {Camera} camera */
export function showsWhole(table, board, camera) {
  return contains(camera.box, extentOf(table, board).whole);
}
