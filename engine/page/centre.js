// The middle of the table: its boards, its own values and zones, and what seats have put forward.

import { drawBoards } from "./boards.js";
import { drawOwner } from "./cards.js";
import { classes, html } from "./dom.js";
import { densityOf, isRoomy } from "./fit.js";
import { drawStage } from "./log.js";
import { hint } from "./look.js";
import { drawDice, drawReserve } from "./reserve.js";
import { drawValues, piecesOf, rivalsOf } from "./seats.js";
import { drawCount, drawZone, heldIn, isCounted, isEmpty } from "./zones.js";

/**
 * The zones that the game's look puts in the middle. Each seat has its place, so that none moves.
 * @param {Table} table
 * @param {CardSize} size
 */
function drawPutForward(table, size) {
  const { scene, view, state } = table;
  const isCentral = (/** @type {Zone} */ { name }) => hint(scene.look.zones, name) === "centre";
  const drawPlace = (/** @type {number} */ seat) => {
    const panel = view.seats[seat];
    const zones = panel.zones.filter(isCentral).map((zone) => heldIn(table, panel, zone));
    const draw = (/** @type {(typeof zones)[0]} */ held) =>
      isCounted(scene, held) ? drawCount(table, held, size) : drawZone(table, held, size, zones.length > 1);
    return html(
      "div",
      { key: seat, class: `place ${size}` },
      drawOwner(scene, seat),
      html("div", { class: "zones" }, zones.filter((held) => !isEmpty(held)).map(draw)),
    );
  };
  const seats = [...rivalsOf(table), ...(state.seat === null ? [] : [state.seat])];
  return view.seats[0].zones.some(isCentral) && html("div", { class: "places" }, seats.map(drawPlace));
}

/** @param {Table} table */
function drawCommon(table) {
  const { scene, view } = table;
  const { common: size } = densityOf(table);
  const pieces = piecesOf(table, null);
  const zones = view.table.zones.map((zone) => heldIn(table, view.table, zone)).filter((held) => !isEmpty(held));
  const isAside = (/** @type {(typeof zones)[0]} */ held) =>
    isCounted(scene, held) || hint(scene.look.zones, held.zone.name) === "side";
  const drawAside = (/** @type {(typeof zones)[0]} */ held) =>
    isCounted(scene, held) ? drawCount(table, held, size) : drawZone(table, held, "small");
  const laidOut = [
    ...drawDice(table, pieces),
    ...zones.filter((held) => !isAside(held)).map((held) => drawZone(table, held, size)),
    drawReserve(table, pieces),
  ];
  return html(
    "div",
    { id: "common" },
    html("div", { class: "summary" }, drawValues(table, view.table, pieces), zones.filter(isAside).map(drawAside)),
    laidOut.some(Boolean) && html("div", { class: "zones" }, laidOut),
    drawPutForward(table, size),
  );
}

/** @param {Table} table */
export function drawCentre(table) {
  const hasBoard = table.scene.board.cells.length > 0;
  const attributes = { id: "centre", class: classes(hasBoard && "with-board"), "aria-label": "The table" };
  return html(
    "section",
    attributes,
    html("h2", { class: "unseen" }, "The table"),
    drawCommon(table),
    hasBoard ? drawBoards(table) : isRoomy(table) && drawStage(table),
  );
}
