// One page's part of a board.

import { classes, html, svg } from "./dom.js";
import { cellsOf } from "./geometry.js";
import { drawFinish, drawGround, drawPrint } from "./ground.js";
import { box, drawCaption, marksPath, overPage } from "./print-marks.js";

/** Paper can be read at a smaller size than a screen, so lettering is set as if a millimetre were this many pixels. */
const PX_TO_A_MILLIMETRE = 6;
/** In cell widths, for what is drawn beyond a cell's centre. */
const REACH = 3;

/** A large board is many pages, and each needs only its own cells. @param {Scene} scene @param {Board} board @param {Box} window */
function cellsNear(scene, board, [left, top, width, height]) {
  const isNear = (/** @type {Cell} */ { at: [x, y] }) =>
    x > left - REACH && x < left + width + REACH && y > top - REACH && y < top + height + REACH;
  return cellsOf(scene, board).filter((cell) => board.sides.length === 0 || isNear(cell));
}

/** @param {Printout} printout @param {BoardPage} part @param {string} caption */
export function drawBoardPart({ scene, paper }, { board: place, cell, is_turned, window, overlap }, caption) {
  const board = scene.board.boards[place];
  const [cells, px] = [cellsNear(scene, board, window), cell * PX_TO_A_MILLIMETRE];
  /** @type {Point} */
  const size = is_turned ? [paper[1], paper[0]] : paper;
  const [width, height] = [window[2] * cell, window[3] * cell];
  const [left, top] = [(size[0] - width) / 2, (size[1] - height) / 2];
  const world = svg(
    "g",
    { class: classes("world", board.layout) },
    drawGround(scene, board, cells, px),
    board.layout === "track" && drawFinish(scene, cells),
    svg("g", { class: "print" }, drawPrint(scene, board, cells, px)),
  );
  return html(
    "div",
    { class: classes("leaf", is_turned && "turned"), style: box([0, 0, ...size]) },
    svg("svg", { class: "board", viewBox: window.join(" "), style: box([left, top, width, height]) }, world),
    overPage(size, marksPath([[left, top, width - overlap[0], height - overlap[1]]], [left, top, width, height])),
    drawCaption(caption, size),
  );
}
