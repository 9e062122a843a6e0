// The values and zones of the table and of each seat.

import { drawZone } from "./cards.js";
import { button, html, once, part, redraw, showDialog, words } from "./dom.js";
import { hint, painted, seatColour, seatName } from "./look.js";

/** What each value showed when it was last drawn, so that a change can be pointed out. @type {Map<string, string>} */
const lastShown = new Map();

/** @param {Scene} scene @param {Panel} panel @param {Value} value */
function drawValue(scene, panel, { name, label, value, parts }) {
  const text = value === true ? "✓" : words(value);
  const key = `${panel.id}.${name}`;
  const isChanged = lastShown.has(key) && lastShown.get(key) !== text;
  lastShown.set(key, text);
  if (value === false || text === "") return null;
  const contents = [html("small", {}, hint(scene.look.icons, name), " ", label), html("b", {}, text)];
  const attributes = { class: isChanged ? "value changed" : "value", "data-value": key };
  if (parts.length === 0) return html("span", attributes, contents);
  const explain = () => showDialog(`${panel.label}: ${label} ${text}`, html("ul", {}, parts.map((made) => html("li", {}, made))));
  return html("button", { ...attributes, type: "button", title: parts.join(", "), onclick: explain }, contents);
}

/** @param {Scene} scene @param {Panel} panel */
export function drawValues(scene, panel) {
  const values = [...panel.values.map((value) => drawValue(scene, panel, value)), ...panel.lasting.map((label) => html("span", { class: "value lasting" }, label))];
  return values.some(Boolean) && html("div", { class: "values" }, values);
}

/** @param {Table} table @param {Panel} panel */
function chooser(table, panel) {
  const choice = table.state.prompt?.choices.find(({ holder }) => holder === panel.id);
  return choice && button("Choose", () => {}, { class: "legal", "data-choice": choice.name, onclick: once(() => table.choose(choice.name)) });
}

/** @param {Table} table @param {Panel} panel @param {Piece[]} pieces */
function contents(table, panel, pieces) {
  const drawPiece = (/** @type {Piece} */ { panel: piece }) => {
    const values = drawValues(table.scene, piece);
    return values && html("div", { class: "piece-sheet" }, html("h3", {}, piece.label, " ", chooser(table, piece)), values);
  };
  const zones = panel.zones.map((zone) => drawZone(table, panel.id, zone));
  return [drawValues(table.scene, panel), pieces.map(drawPiece), zones.some(Boolean) && html("div", { class: "zones" }, zones)];
}

/** @param {Table} table @param {number} seat */
function status({ state: { view } }, seat) {
  if (view.outcome) return view.outcome.winners.includes(seat) && "★ winner";
  return view.ready.includes(seat) ? "✓ ready" : view.waiting_for.includes(seat) && "▶ to act";
}

/** @param {Table} table @param {number | null} owner */
function piecesOf({ state }, owner) {
  return state.view.pieces.filter((piece) => piece.owner === owner && piece.panel.values.length + piece.panel.lasting.length > 0);
}

/** The choices that light something up in a panel. @param {Table} table @param {string[]} ids */
function choicesIn({ state }, ids) {
  const holderOf = (/** @type {string} */ zone) => zone.includes(".") ? zone.split(".")[0] : "game";
  return state.prompt?.choices.filter(({ card, holder }) => ids.includes(card ? holderOf(card[0]) : holder ?? "")) ?? [];
}

/** @param {Table} table @param {number} seat @param {Element} element */
function drawSeat(table, seat, element) {
  const { scene, state } = table;
  const [panel, pieces, mark] = [state.view.seats[seat], piecesOf(table, seat), status(table, seat)];
  const { symbol, player } = scene.seats[seat];
  const choices = choicesIn(table, [panel.id, ...pieces.map((piece) => piece.panel.id)]);
  const [heading, body] = element.children;
  for (const [name, value] of Object.entries(painted(seatColour(scene, seat)))) /** @type {HTMLElement} */ (element).style.setProperty(name, value);
  element.classList.toggle("acting", mark === "▶ to act");
  redraw(heading, [mark, choices, state.seat], () => [
    html("span", { class: "token", "aria-hidden": "true" }, symbol), html("h2", {}, seatName(scene, seat)),
    html("small", {}, seat === state.seat ? "you" : player === "human" ? "" : `${player} bot`),
    chooser(table, panel), mark && html("span", { class: "status" }, mark),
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
    seats = scene.seats.map((_, seat) => html("section", { class: "seat", "data-seat": seat }, html("header"), html("div")));
    redraw(part("common"), null, () => null);
  }
  seats.forEach((_, step) => {
    const seat = ((state.seat ?? -1) + 1 + step) % seats.length;
    const place = part(seat === state.seat ? "own" : "others");
    if (place.children[seat === state.seat ? 0 : step] !== seats[seat]) place.append(seats[seat]);
    drawSeat(table, seat, seats[seat]);
  });
  part("others").className = part("others").children.length > 2 || scene.board.cells.length > 0 ? "crowded" : "";
  const [panel, pieces] = [state.view.table, piecesOf(table, null)];
  redraw(part("common"), [panel, pieces, choicesIn(table, ["game"])], () => contents(table, panel, pieces));
}
