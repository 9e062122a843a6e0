// How a game's boards share the room: the viewer's own and the common ones large, and rivals' smaller.

import { BoardView } from "./board.js";
import { button, fill, html, part, redraw } from "./dom.js";
import { boxAround, cellsOf } from "./geometry.js";
import { drawKey } from "./ground.js";
import { painted, seatColour, seatName } from "./look.js";

/** A board of one row and no more cells than this, beside others, is a shelf: its pieces are on show, with captions. */
const LONGEST_SHELF = 8;

/** @type {{ view: BoardView, element: HTMLElement, heading: HTMLElement, captions: HTMLElement | false }[]} */
let laid = [];
const areas = {
  shelves: html("div", { class: "shelves" }),
  major: html("div", { class: "major" }),
  minor: html("div", { class: "minor" }),
};
let key = html("ul");
/** The words on the edges of the tiles seen so far, so that the key does not jump about. @type {Set<string>} */
const tileEdges = new Set();
/** The board that the player has asked to see in place of the large ones. @type {BoardView | undefined} */
let enlarged;
/** @type {number | null} */
let viewer = null;

/** @param {Scene} scene @param {Board} board */
function isShelf(scene, board) {
  if (scene.board.boards.length === 1 || board.grows || board.count > LONGEST_SHELF) return false;
  return (
    board.sides.length > 0 &&
    boxAround(
      cellsOf(scene, board).map(({ at }) => at),
      0,
    )[3] < 0.6
  );
}

/** @param {Scene} scene @param {Board} board @param {number | null} seat who is looking */
function titleOf(scene, { owner, label }, seat) {
  if (owner === null) return label.charAt(0).toUpperCase() + label.slice(1);
  return `${owner === seat ? "Your" : `${seatName(scene, owner)}'s`} ${label.charAt(0).toLowerCase()}${label.slice(1)}`;
}

/** @param {Table} table */
export function layBoards(table) {
  const { scene } = table;
  const boards = scene.board.boards.filter(({ count }) => count > 0);
  laid = boards.map((board) => {
    const [view, heading] = [new BoardView(table, board, titleOf(scene, board, null)), html("figcaption")];
    const captions = isShelf(scene, board) && html("div", { class: "captions" });
    const attributes = {
      class: captions && "shelf",
      "--cells": board.count,
      ...(board.owner !== null && painted(seatColour(scene, board.owner))),
      "data-board": board.owner === null ? board.name : `seat${board.owner}.${board.name}`,
    };
    return {
      view,
      heading,
      captions,
      element: html("figure", attributes, boards.length > 1 && heading, view.element, captions),
    };
  });
  key = html("ul", { class: "key", "aria-label": "Key" });
  tileEdges.clear();
  enlarged = undefined;
  Object.values(areas).forEach((area) => fill(area));
  part("board").classList.toggle("several", boards.length > 1);
  fill(part("board"), boards.length > 0 && [Object.values(areas), key]);
}

/** @param {BoardView} view @param {Piece[]} pieces */
function drawCaptions(view, pieces) {
  return view.all.map((cell) => {
    const top = pieces.filter((piece) => piece.cell === cell.name).sort((a, b) => (b.height ?? 0) - (a.height ?? 0))[0];
    // Each field starts a line, and a number stays with its word.
    const about = top?.about?.replace(/, (?=\p{Lu})/gu, "\n").replace(/(\d) (?=\p{L})/gu, "$1\u00a0");
    return html("p", { title: top?.about }, top?.name && html("b", {}, top.name), about);
  });
}

/** @param {Scene} scene @param {string | null} cell @param {Piece} [piece] how a tile would lie there */
export function pointAt(scene, cell, piece) {
  laid.forEach(({ view }) => view.point(scene, cell, piece));
}

/** @param {Table} table */
export function drawBoards(table) {
  const {
    scene,
    state: {
      seat,
      view: { pieces },
    },
  } = table;
  if (laid.length === 0) return;
  if (seat !== viewer) [viewer, enlarged] = [seat, undefined];
  const isRivals = (/** @type {BoardView} */ { board }) => board.owner !== null && board.owner !== seat;
  const hasMain = laid.some(({ view, captions }) => !captions && !isRivals(view));
  const areaOf = (/** @type {(typeof laid)[0]} */ { view, captions }) => {
    if (captions) return isRivals(view) && hasMain ? areas.minor : areas.shelves;
    if (enlarged) return view === enlarged ? areas.major : areas.minor;
    return isRivals(view) && hasMain ? areas.minor : areas.major;
  };
  for (const area of Object.values(areas)) {
    const elements = laid.filter((one) => areaOf(one) === area).map(({ element }) => element);
    if (elements.length !== area.children.length || elements.some((element, place) => area.children[place] !== element))
      fill(area, elements);
  }
  for (const one of laid) {
    const { view, element, heading, captions } = one;
    const title = titleOf(scene, view.board, seat);
    const isSmall = !captions && (areaOf(one) === areas.minor || areas.major.children.length > 1);
    const verb = view === enlarged ? "Put back" : isSmall && "Enlarge";
    const toggle = () => {
      enlarged = view === enlarged ? undefined : view;
      drawBoards(table);
      element.scrollIntoView({ block: "nearest" });
    };
    redraw(heading, [title, verb], () => [
      html("span", {}, title),
      verb && button(verb, toggle, { "aria-label": `${verb} ${title}` }),
    ]);
    view.draw(table);
    element.classList.toggle("wanted", view.isLit);
    // It stays as large afterwards, so that the boards do not change size at every turn.
    if (view.isLit && isRivals(view)) element.classList.add("played-on");
    const own = pieces.filter(({ cell }) => view.cells.has(cell ?? ""));
    if (captions) redraw(captions, own, () => drawCaptions(view, own));
  }
  pieces.forEach(({ edges }) => edges?.forEach((word) => tileEdges.add(word)));
  redraw(key, tileEdges.size, () => drawKey(scene, [...tileEdges].sort()));
}
