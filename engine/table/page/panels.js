// The values and zones of the table and of each seat.

import { button, html, once, part, redraw } from "./dom.js";
import { painted, seatColour, seatName } from "./look.js";
import { holderOfZone } from "./offer.js";
import { drawDice, drawReserve } from "./reserve.js";
import { drawValues } from "./values.js";
import { drawZone } from "./zones.js";

/** Where an owner has more pieces with values than this, those on the board show theirs when they are clicked. */
const MOST_SHEETS = 6;

/** @param {Table} table @param {Panel} panel */
function chooser(table, panel) {
  const choice = table.state.prompt?.choices.find(({ holder }) => holder === panel.id);
  const isMover = table.offer.movers.some(({ id }) => id === panel.id);
  if (isMover) return button("Move", () => table.narrow(panel.id, null), { class: "legal" });
  return (
    choice &&
    button("Choose", () => {}, {
      class: "legal",
      "data-choice": choice.name,
      onclick: once(() => table.choose(choice.name)),
    })
  );
}

/** @param {Piece} piece */
function hasValues({ panel }) {
  return panel.values.length + panel.lasting.length > 0;
}

/** @param {Table} table @param {Panel} panel @param {Piece[]} pieces */
function contents(table, panel, pieces) {
  const drawPiece = (/** @type {Piece} */ { panel: piece }) => {
    const values = drawValues(table.scene, piece);
    return (
      values && html("div", { class: "piece-sheet" }, html("h3", {}, piece.label, " ", chooser(table, piece)), values)
    );
  };
  const withValues = pieces.filter((piece) => hasValues(piece) && !piece.is_die && !(piece.id && piece.cell === null));
  const sheets = withValues.filter(({ cell }) => withValues.length <= MOST_SHEETS || cell === null);
  const zones = [
    ...drawDice(table, pieces),
    ...panel.zones.map((zone) => drawZone(table, panel.id, zone)),
    drawReserve(table, pieces),
  ];
  return [
    drawValues(table.scene, panel),
    sheets.map(drawPiece),
    zones.some(Boolean) && html("div", { class: "zones" }, zones),
  ];
}

/** @param {Table} table @param {number} seat */
function status({ state: { view } }, seat) {
  if (view.outcome) return view.outcome.winners.includes(seat) && "★ winner";
  return view.ready.includes(seat) ? "✓ ready" : view.waiting_for.includes(seat) && "▶ to act";
}

/** @param {Table} table @param {number | null} owner */
function piecesOf({ state }, owner) {
  return state.view.pieces.filter((piece) => piece.owner === owner && (piece.cell === null || hasValues(piece)));
}

/** What lights something up in a panel. @param {Table} table @param {Panel} panel @param {Piece[]} pieces */
function litIn({ state, offer }, panel, pieces) {
  const ids = new Set([panel.id, ...pieces.map((piece) => piece.panel.id)]);
  const choices =
    state.prompt?.choices.filter(({ card, holder }) => ids.has(card ? holderOfZone(card[0]) : (holder ?? ""))) ?? [];
  return [choices, ids.has(offer.held ?? "") && offer.held];
}

/** @param {Table} table @param {number} seat @param {Element} element */
function drawSeat(table, seat, element) {
  const { scene, state } = table;
  const [panel, pieces, mark] = [state.view.seats[seat], piecesOf(table, seat), status(table, seat)];
  const { symbol, player } = scene.seats[seat];
  const choices = litIn(table, panel, pieces);
  const [heading, body] = element.children;
  for (const [name, value] of Object.entries(painted(seatColour(scene, seat))))
    /** @type {HTMLElement} */ (element).style.setProperty(name, value);
  element.classList.toggle("acting", mark === "▶ to act");
  redraw(heading, [mark, choices, state.seat], () => [
    html("span", { class: "token", "aria-hidden": "true" }, symbol),
    html("h2", {}, seatName(scene, seat)),
    html("small", {}, seat === state.seat ? "you" : player === "human" ? "" : `${player} bot`),
    chooser(table, panel),
    mark && html("span", { class: "status" }, mark),
  ]);
  redraw(body, [panel, pieces, choices], () => contents(table, panel, pieces));
}

/** @type {Scene | undefined} */
let drawnScene;
/** @type {HTMLElement[]} */
let seats = [];

/** @param {Table} table */
export function drawPanels(table) {
  const { scene, state } = table;
  if (drawnScene !== scene) {
    drawnScene = scene;
    document.body.classList.toggle("has-board", scene.board.cells.length > 0);
    seats.forEach((element) => element.remove());
    seats = scene.seats.map((_, seat) =>
      html("section", { class: "seat", "data-seat": seat }, html("header"), html("div")),
    );
    redraw(part("common"), null, () => null);
  }
  seats.forEach((_, step) => {
    const seat = ((state.seat ?? -1) + 1 + step) % seats.length;
    const place = part(seat === state.seat ? "own" : "others");
    if (place.children[seat === state.seat ? 0 : step] !== seats[seat]) place.append(seats[seat]);
    drawSeat(table, seat, seats[seat]);
  });
  const hasSupply = state.view.table.zones.some(({ stacks }) => stacks);
  document.body.classList.toggle("has-supply", hasSupply);
  part("others").className =
    part("others").children.length > 2 || scene.board.cells.length > 0 || hasSupply ? "crowded" : "";
  const [panel, pieces] = [state.view.table, piecesOf(table, null)];
  redraw(part("common"), [panel, pieces, litIn(table, panel, pieces)], () => contents(table, panel, pieces));
}
