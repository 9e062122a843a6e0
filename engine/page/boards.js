// How a game's boards share the room: the viewer's own and the common ones large, and rivals' smaller.

import { showDialog } from "./actions.js";
import { drawFrame } from "./board.js";
import { movedCameras, releasedCameras, showsWhole } from "./camera.js";
import { button, classes, html, remembering, svg } from "./dom.js";
import { extentOf, litCells, planOf } from "./extent.js";
import { densityOf } from "./fit.js";
import { boxAround } from "./geometry.js";
import { drawKey } from "./ground.js";
import { painted, seatColour, seatName } from "./look.js";
import { current, update } from "./store.js";
import { capitalised } from "./words.js";

/** A board of one row and no more cells than this, beside others, is a shelf: its pieces are on show, with captions. */
const LONGEST_SHELF = 8;
const ZOOM_STEP = 1.5;

/** @type {ReturnType<typeof remembering<Board>>} */
const rememberedOutline = remembering();

/** @param {Scene} scene @param {Board} board */
function isShelf(scene, board) {
  if (scene.board.boards.length === 1 || board.grows || board.count > LONGEST_SHELF) return false;
  const [, , , height] = boxAround(
    planOf(scene, board).all.map(({ at }) => at),
    0,
  );
  return board.sides.length > 0 && height < 0.6;
}

/** @param {Table} table @param {Board} board */
function titleOf({ scene, state }, { owner, label }) {
  if (owner === null) return capitalised(label) || "Board";
  return `${owner === state.seat ? "Your" : `${seatName(scene, owner)}'s`} ${label.charAt(0).toLowerCase()}${label.slice(1)}`;
}

/** @param {Table} table @param {Board} board */
function drawCaptions(table, board) {
  const drawCaption = (/** @type {Cell} */ cell) => {
    const stack = table.view.pieces.filter((piece) => piece.cell === cell.name);
    const [top] = stack.sort((a, b) => (b.height ?? 0) - (a.height ?? 0));
    // Each field starts a line, and a number stays with its word.
    const about = top?.about?.replace(/, (?=\p{Lu})/gu, "\n").replace(/(\d) (?=\p{L})/gu, "$1\u00a0");
    return html("p", { title: top?.about }, html("b", {}, top?.name), densityOf(table).common !== "small" && about);
  };
  return html("div", { class: "captions" }, planOf(table.scene, board).all.map(drawCaption));
}

/**
 * The whole board, small, with a dot for each piece and the part that is in sight.
 * @param {Table} table
 * @param {Board} board
 * @param {Camera} camera
 */
function drawOverview(table, board, { box: [x, y, width, height] }) {
  const { scene, view } = table;
  const [plan, { whole, shown }] = [planOf(scene, board), extentOf(table, board)];
  const path = () => svg("path", { d: shown.map(({ at }) => `M${at.join(" ")}h0`).join("") });
  const dot = (/** @type {Piece} */ { cell, owner }) => {
    const [cx, cy] = plan.byName.get(cell ?? "")?.at ?? [];
    return (
      owner !== null &&
      cx !== undefined &&
      svg("circle", { cx, cy, r: whole[3] / 11, ...painted(seatColour(scene, owner)) })
    );
  };
  const attributes = { class: "overview", viewBox: whole.join(" "), "aria-hidden": "true" };
  return svg(
    "svg",
    attributes,
    rememberedOutline(board, [shown.length], path),
    view.pieces.map(dot),
    svg("rect", { x, y, width, height }),
  );
}

/** @param {Table} table @param {Board} board */
function drawZoom(table, board) {
  const camera = table.cameras.get(board.first);
  const isWhole = !camera || showsWhole(table, board, camera);
  const zoom = (/** @type {number} */ by) => () => update({ cameras: movedCameras(current(), board, by) });
  const follow = () => update({ cameras: releasedCameras(current(), board) });
  return [
    !isWhole && drawOverview(table, board, camera),
    camera?.isPlayers ? button("Follow play", follow) : !isWhole && button("Whole board", zoom(0)),
    button("−", zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    button("+", zoom(ZOOM_STEP), { "aria-label": "Zoom in" }),
  ];
}

/** @param {Table} table */
function drawLegend({ scene, view, isPhone }) {
  const entries = drawKey(scene, view.pieces.flatMap(({ edges }) => edges ?? []).sort());
  const key = html("ul", { class: "key", "aria-label": "Key" }, entries);
  return entries.length > 0 && (isPhone ? button("Key", () => showDialog("Key", () => key)) : key);
}

/** @param {Table} table @param {Board} board @param {"major" | "minor" | "shelf" | "folded"} form */
function drawBoard(table, board, form) {
  const { scene, enlarged } = table;
  const [title, isOne] = [titleOf(table, board), scene.board.boards.length === 1];
  const verb = board.first === enlarged ? "Put back" : (form === "minor" || form === "folded") && "Enlarge";
  const toggle = () => update({ enlarged: board.first === enlarged ? null : board.first });
  const [, , width, height] = extentOf(table, board).whole;
  const attributes = {
    key: board.first,
    class: form,
    "--cells": board.count,
    "--aspect": width / height,
    ...(board.owner !== null && painted(seatColour(scene, board.owner))),
    "data-board": board.owner === null ? board.name : `seat${board.owner}.${board.name}`,
  };
  if (form === "folded") return html("figure", attributes, button(title, toggle));
  const caption = html(
    "figcaption",
    {},
    !isOne && form !== "minor" && html("span", {}, title),
    verb && button(form === "minor" ? title : verb, toggle, { "aria-label": `${verb} ${title}` }),
    form === "major" && [drawLegend(table), html("div", { class: "zoom" }, drawZoom(table, board))],
  );
  const frame = drawFrame(table, board, title);
  return html(
    "figure",
    attributes,
    isOne ? [frame, caption] : [caption, frame],
    form === "shelf" && drawCaptions(table, board),
  );
}

/** @param {Table} table */
export function drawBoards(table) {
  const { scene, state, enlarged, isPhone } = table;
  const boards = scene.board.boards.filter(({ count }) => count > 0);
  const isRivals = (/** @type {Board} */ { owner }) => owner !== null && owner !== state.seat;
  const isLit = (/** @type {Board} */ board) => litCells(table, planOf(scene, board)).length > 0;
  const hasMain = boards.some((board) => !isShelf(scene, board) && !isRivals(board));
  const isRoomShort = ["line", "token", "name"].includes(densityOf(table).rivals);
  // On a phone, a board that is played on must be the large one.
  const played = isPhone ? boards.find((board) => isLit(board) && !isShelf(scene, board))?.first : undefined;
  const formOf = (/** @type {Board} */ board) => {
    const isChosen =
      (played ?? enlarged) === null ? !(isRivals(board) && hasMain) : board.first === (played ?? enlarged);
    if (isShelf(scene, board) && !(isRivals(board) && hasMain)) return "shelf";
    return isChosen ? "major" : isRoomShort && !isLit(board) ? "folded" : "minor";
  };
  const area = (/** @type {string} */ name, /** @type {string[]} */ forms) => {
    const own = boards.filter((board) => forms.includes(formOf(board)));
    return (
      own.length > 0 &&
      html(
        "div",
        { class: name },
        own.map((board) => drawBoard(table, board, formOf(board))),
      )
    );
  };
  const beside = [area("shelves", ["shelf"]), area("minors", ["minor", "folded"])];
  const attributes = {
    id: "board",
    class: classes(boards.length > 1 && "several", beside.some(Boolean) && "two-columns"),
  };
  return html("div", attributes, beside[0], area("majors", ["major"]), beside[1]);
}
