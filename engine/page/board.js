// One board, as SVG: its ground, and then what lies on it.

import { cancel, pressCell, pressPiece } from "./actions.js";
import { cellWidth } from "./camera.js";
import { showCards } from "./cards.js";
import { classes, html, remembering, svg } from "./dom.js";
import { extentOf, planOf } from "./extent.js";
import { drawFigure } from "./figures.js";
import { gestures, wasDrag } from "./gestures.js";
import { describeCell, drawFinish, drawGround, drawPrint } from "./ground.js";
import { at } from "./lettering.js";
import { drawMarks } from "./marks.js";
import { addresses } from "./pictures.js";
import { drawPieces } from "./pieces.js";
import { hasMoreToTell, showPieces } from "./reserve.js";
import { cellNamed } from "./slots.js";
import { drawSpace } from "./spaces.js";
import { current } from "./store.js";
import { drawTraces } from "./traces.js";

/** @type {Record<string, ReturnType<typeof remembering<Board>>>} */
const remembered = { ground: remembering(), print: remembering(), finish: remembering() };

/** @param {Table} table @param {string} name */
function showCell({ scene, view }, name) {
  const cell = cellNamed(scene, name);
  const stack = view.pieces.filter((piece) => piece.cell === name).sort((a, b) => (b.height ?? 0) - (a.height ?? 0));
  const cards = view.cells.find(({ id }) => id === name)?.zones.flatMap((zone) => zone.cards) ?? [];
  if (cell && cards.length > 0) showCards(`Space ${cell.short_name}`, cards);
  else if (cell && stack.some(hasMoreToTell)) showPieces(describeCell(cell), stack);
}

/**
 * A click gives a choice, picks something up, puts it down again, or else shows what is there.
 * @param {MouseEvent} event
 */
function press(event) {
  const [table, target] = [current(), /** @type {Element} */ (event.target)];
  const cell = target.closest("[data-at]")?.getAttribute("data-at") ?? "";
  const id = target.closest("[data-piece]")?.getAttribute("data-piece");
  const piece = table.view.pieces.find(({ panel }) => panel.id === id);
  if (wasDrag()) return;
  // Only what is marked as a control has had its click judged.
  const isControl = target.closest("[data-control]") !== null;
  if ((isControl && ((piece && pressPiece(piece)) || pressCell(cell))) || cancel()) return;
  showCell(table, piece?.cell ?? cell);
}

/** @param {Table} table @param {Board} board @param {Camera} camera */
function drawWorld(table, board, camera) {
  const { scene, view, pointed } = table;
  const [plan, { shown }, scale] = [planOf(scene, board), extentOf(table, board), cellWidth(camera)];
  // Lettering is set again only when the scale has changed by a good step.
  const px = 1.06 ** Math.floor(Math.log(scale) / Math.log(1.06));
  const inputs = [px, addresses.size, board.grows && shown.map(({ name }) => name).join()];
  const ground = remembered.ground(board, inputs, () => svg("g", {}, drawGround(scene, board, shown, px)));
  const print = remembered.print(board, inputs, () => svg("g", { class: "print" }, drawPrint(scene, board, shown, px)));
  const finish = board.layout === "track" && remembered.finish(board, [], () => svg("g", {}, drawFinish(scene, shown)));
  const isShown = new Set(shown);
  const panels = view.cells.slice(board.first, board.first + board.count);
  const spaces = svg(
    "g",
    {},
    panels.map((panel, place) => isShown.has(plan.all[place]) && drawSpace(scene, plan.all[place], panel, px)),
  );
  const pieces = view.pieces.filter(({ cell }) => plan.byName.has(cell ?? ""));
  const [marks, traces] = [drawMarks(table, board, pieces), drawTraces(table, board)];
  const preview = pointed?.piece && plan.byName.get(pointed.cell);
  const attributes = {
    class: classes("world", board.layout, board.grows && "grows", camera.isPlayers && "dragged"),
    style: { transform: `scale(${scale}) translate(${-camera.box[0]}px, ${-camera.box[1]}px)` },
  };
  return svg(
    "g",
    attributes,
    ground,
    // Cards cover what is printed on their cells, and the lights of empty cells do not.
    scene.board.has_tiles ? [print, spaces, finish, marks.under] : [finish, marks.under, print, spaces],
    traces.under,
    drawPieces(table, board, pieces, px),
    traces.over,
    marks.over,
    preview && pointed?.piece && at(preview.at, drawFigure(scene, pointed.piece, px, board), { class: "preview" }),
  );
}

/** It is empty until it has been measured. @param {Table} table @param {Board} board @param {string} title */
export function drawFrame(table, board, title) {
  const camera = table.cameras.get(board.first);
  const attributes = { class: classes("frame", table.offer.picked && "holding"), "data-frame": board.first };
  const picture = svg(
    "svg",
    { role: "img", "aria-label": title, onclick: press, ...gestures(board) },
    camera && drawWorld(table, board, camera),
  );
  return html("div", attributes, picture);
}
