// How a game's boards share the room: the viewer's own and the common ones large, and rivals' smaller.

import { BoardView } from "./board.js";
import { fill, html, part, redraw } from "./dom.js";
import { boxAround, cellsOf } from "./geometry.js";
import { drawKey } from "./ground.js";
import { painted, seatColour, seatName } from "./look.js";

/** A board of one row and no more cells than this, beside others, is a shelf: its pieces are on show, with captions. */
const LONGEST_SHELF = 8;

/** @type {{ view: BoardView, element: HTMLElement, heading: HTMLElement, captions: HTMLElement | false }[]} */
let laid = [];
const areas = { shelves: html("div", { class: "shelves" }), major: html("div", { class: "major" }), minor: html("div", { class: "minor" }) };
let key = html("ul");
/** The words on the edges of the tiles seen so far, so that the key does not jump about. @type {Set<string>} */
const tileEdges = new Set();
let lastQuestion = "";

/** @param {Scene} scene @param {Board} board */
function isShelf(scene, board) {
  if (scene.board.boards.length === 1 || board.grows || board.count > LONGEST_SHELF) return false;
  return board.sides.length > 0 && boxAround(cellsOf(scene, board).map(({ at }) => at), 0)[3] < 0.6;
}

/** @param {Scene} scene @param {Board} board @param {number | null} viewer */
function titleOf(scene, { owner, label }, viewer) {
  if (owner === null) return label.charAt(0).toUpperCase() + label.slice(1);
  return `${owner === viewer ? "Your" : `${seatName(scene, owner)}'s`} ${label.charAt(0).toLowerCase()}${label.slice(1)}`;
}

/** @param {Table} table */
export function layBoards(table) {
  const { scene } = table;
  const boards = scene.board.boards.filter(({ count }) => count > 0);
  laid = boards.map((board) => {
    const [view, heading] = [new BoardView(table, board, titleOf(scene, board, null)), html("figcaption")];
    const captions = isShelf(scene, board) && html("div", { class: "captions" });
    const attributes = {
      class: captions && "shelf", "--cells": board.count, ...(board.owner !== null && painted(seatColour(scene, board.owner))),
      "data-board": board.owner === null ? board.name : `seat${board.owner}.${board.name}`,
    };
    return { view, heading, captions, element: html("figure", attributes, boards.length > 1 && heading, view.element, captions) };
  });
  key = html("ul", { class: "key", "aria-label": "Key" });
  tileEdges.clear();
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

/** On a small screen, the board that a new question is about may be out of sight. @param {Table} table */
function bringIntoSight({ state: { prompt, seat }, offer }) {
  const question = JSON.stringify([seat, prompt?.number, offer.picked]);
  if (question === lastQuestion) return;
  lastQuestion = question;
  const lit = laid.filter(({ view }) => view.isLit);
  if (laid.length === 1 || lit.length !== 1) return;
  const isBelow = getComputedStyle(part("prompt")).position === "sticky";
  lit[0].element.style.scrollMarginBottom = `${part(isBelow ? "prompt" : "own").offsetHeight}px`;
  lit[0].element.scrollIntoView({ block: "nearest" });
}

/** @param {Scene} scene @param {string | null} cell @param {Piece} [piece] how a tile would lie there */
export function pointAt(scene, cell, piece) {
  laid.forEach(({ view }) => view.point(scene, cell, piece));
}

/** @param {Table} table */
export function drawBoards(table) {
  const { scene, state: { seat, view: { pieces } } } = table;
  if (laid.length === 0) return;
  const hasMain = laid.some(({ view: { board }, captions }) => !captions && (board.owner === null || board.owner === seat));
  const areaOf = (/** @type {(typeof laid)[0]} */ { view: { board: { owner } }, captions }) => {
    if (owner !== null && owner !== seat && hasMain) return areas.minor;
    return captions ? areas.shelves : areas.major;
  };
  for (const area of Object.values(areas)) {
    const elements = laid.filter((one) => areaOf(one) === area).map(({ element }) => element);
    if (elements.some((element, place) => area.children[place] !== element)) fill(area, elements);
  }
  for (const { view, element, heading, captions } of laid) {
    redraw(heading, seat, () => titleOf(scene, view.board, seat));
    view.draw(table);
    // It stays as large afterwards, so that the boards do not change size at every turn.
    if (view.isLit) element.classList.add("played-on");
    const own = pieces.filter(({ cell }) => view.cells.has(cell ?? ""));
    if (captions) redraw(captions, own, () => drawCaptions(view, own));
  }
  pieces.forEach(({ edges }) => edges?.forEach((word) => tileEdges.add(word)));
  redraw(key, tileEdges.size, () => drawKey(scene, [...tileEdges].sort()));
  bringIntoSight(table);
}
