// What a board points out: the latest moves, and the cells that a result names.

import { classes, svg } from "./dom.js";
import { named, planOf } from "./extent.js";
import { outline, shrunk } from "./geometry.js";
import { painted, seatColour } from "./look.js";
import { routeBetween } from "./pieces.js";

/** @param {Table} table @param {Board} board @param {Trail} trail @param {boolean} isLatest */
function drawTrail({ scene }, board, { owner, cells: names }, isLatest) {
  const cells = named(planOf(scene, board), names);
  const end = cells.at(-1);
  const passed = cells.flatMap((cell, at) =>
    at === 0 ? [cell] : routeBetween(scene, board, cells[at - 1], cell).slice(1),
  );
  const attributes = { class: classes("trail", isLatest && "latest"), "data-last-move": end?.name };
  return (
    end &&
    svg(
      "g",
      { ...attributes, ...painted(owner === null ? "#555555" : seatColour(scene, owner)) },
      passed.length > 1 && !scene.board.has_tiles && svg("polyline", { points: passed.map(({ at }) => at).join(" ") }),
      isLatest && outline(shrunk(end, 0.94), {}),
    )
  );
}

/**
 * The cells that the latest result names. Two at the end of a game are the ends of a line.
 * @param {Table} table
 * @param {Board} board
 */
function drawResult({ scene, log, lines, storyFrom, view }, board) {
  const result = view.outcome ? log[lines - 1] : log.slice(storyFrom, lines).findLast(({ moment }) => moment);
  const cells = named(planOf(scene, board), result?.parts?.map(({ cell }) => cell) ?? []);
  const line = view.outcome && cells.length === 2 && svg("polyline", { points: cells.map(({ at }) => at).join(" ") });
  return cells.length > 0 && svg("g", { class: "result" }, line || cells.map((cell) => outline(cell, {})));
}

/** @param {Table} table @param {Board} board */
export function drawTraces(table, board) {
  const { view } = table;
  const standing = new Map(view.pieces.map((piece) => [piece.panel.id, piece.cell]));
  // A piece that has left the board, as a finisher does, still shows the way it went.
  const trails = [...table.trails].filter(([id, { cells }]) => cells.length > 1 || standing.get(id) === cells[0]);
  const latestOwner = trails.at(-1)?.[1].owner;
  return {
    under: svg(
      "g",
      { class: "traces" },
      trails.map(([, trail]) => drawTrail(table, board, trail, trail.owner === latestOwner)),
    ),
    over: svg("g", { class: "traces" }, drawResult(table, board)),
  };
}
