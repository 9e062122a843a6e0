// The board, as SVG: its cells once, and then what lies on them.

import { Camera } from "./camera.js";
import { describeCard, showCards } from "./cards.js";
import { fill, once, part, redraw, svg, words } from "./dom.js";
import { cardColour, faceOf, hint, painted } from "./look.js";
import { Pieces } from "./pieces.js";

/** @type {{ cells: Map<string, Cell>, tiles: SVGElement, choices: SVGElement, pieces: Pieces, camera: Camera } | undefined} */
let board;

/** @param {Cell} cell @param {import("./dom.js").Attributes} attributes @param {...Child} children */
function outline({ at: [x, y], outline: corners }, attributes, ...children) {
  if (corners) return svg("polygon", { points: corners.join(" "), ...attributes }, children);
  return svg("rect", { x: x - 0.46, y: y - 0.46, width: 0.92, height: 0.92, rx: 0.1, ...attributes }, children);
}

/** Text is set large and scaled down, since browsers round tiny font sizes. @param {Point} at @param {string} kind @param {string} text */
function label([x, y], kind, text) {
  return svg("text", { class: kind, transform: `translate(${x} ${y}) scale(.01)` }, text);
}

/** @param {Scene} scene */
function ground({ board: { layout, cells }, look }) {
  const isFirstOfRun = (/** @type {number} */ place) => layout !== "track" || JSON.stringify(cells[place - 1]?.fields) !== JSON.stringify(cells[place].fields);
  const roads = layout === "free" && cells.flatMap(({ at: [x1, y1], links }) => links.map((to) => svg("line", { class: "road", x1, y1, x2: cells[to].at[0], y2: cells[to].at[1] })));
  return [
    roads,
    cells.map((cell) => {
      const about = [cell.name, cell.section, ...Object.entries(cell.fields).map((field) => field.join(" "))].filter(Boolean).join(", ");
      return outline(cell, { class: "cell", "--colour": hint(look.colours, cell.section) ?? look.colours.board }, svg("title", {}, about));
    }),
    cells.map((cell, place) => isFirstOfRun(place) && Object.keys(cell.fields).length > 0 && label(cell.at, "field", Object.values(cell.fields).join(" "))),
    layout !== "track" && cells.map(({ at: [x, y], name }) => label([x - 0.29, y + 0.34], "cell-name", name)),
  ];
}

/** @param {Scene} scene */
export function layBoard(scene) {
  const { cells, layout } = scene.board;
  board = undefined;
  if (cells.length === 0) return fill(part("board"));
  const [tiles, choices, pieces] = [svg("g"), svg("g"), new Pieces(scene)];
  const camera = new Camera(cells, svg("g", { id: "world", class: layout }, ground(scene), tiles, pieces.element, choices), part("centre").clientWidth);
  board = { cells: new Map(cells.map((cell) => [cell.name, cell])), tiles, choices, pieces, camera };
  fill(part("board"), camera.element);
}

/** A cell's top card covers it, and its name and values are written on it. @param {Scene} scene @param {Cell} cell @param {Panel} panel */
function drawTile(scene, cell, panel) {
  const cards = panel.zones.flatMap((zone) => zone.cards);
  const [top, [x, y]] = [cards.at(-1), cell.at];
  const values = panel.values.filter(({ value }) => value).map(({ label: name, value }) => value === true ? name : words(value)).join(" ");
  if (!top) return values && label(cell.at, "field", values);
  const face = top.id === null ? undefined : faceOf(scene, top.id);
  const look = () => showCards(scene, `Space ${cell.name}`, cards);
  const keys = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && look();
  return svg("g", { class: face ? "tile" : "tile back", onclick: look, onkeydown: keys, tabindex: face && 0, ...painted(face?.colour ?? cardColour(scene, top.back)) },
    svg("title", {}, describeCard(top)), outline(cell, {}),
    face ? [label([x, y - 0.12], "tile-icon", face.icon), lines(top.name).map((line, row) => label([x, y + (face.icon ? 0.2 : -0.05) + row * 0.15], "tile-name", line))] : label(cell.at, "field", "?"),
    label([x, y - 0.36], "tile-name", `${cell.name} ${values}`.trim()));
}

/** @param {string} name */
function lines(name) {
  return name.match(/\S.{0,11}(?=\s|$)|\S+/g)?.slice(0, 2) ?? [];
}

/** @param {Table} table @param {Choice} choice */
function cellOf({ state }, { cell, card, holder }) {
  return cell ?? state.view.pieces.find((piece) => piece.panel.id === holder)?.cell ?? card?.[0].split(".")[0] ?? "";
}

/** @param {Table} table */
export function drawBoard(table) {
  if (!board) return;
  const { scene, state: { view, prompt, seat } } = table;
  const { cells, tiles, choices, pieces, camera } = board;
  while (tiles.children.length < view.cells.length) tiles.append(svg("g"));
  view.cells.forEach((panel, place) => redraw(tiles.children[place], panel, () => drawTile(scene, scene.board.cells[place], panel)));
  const moved = pieces.draw(view.pieces);
  const placed = (prompt?.choices ?? []).flatMap((choice) => {
    const cell = cells.get(cellOf(table, choice));
    return cell ? [{ cell, choice }] : [];
  });
  // A cell that several choices lead to is left to the buttons.
  const marked = placed.filter(({ cell }) => placed.filter((other) => other.cell === cell).length === 1);
  redraw(choices, marked, () => marked.map(({ cell, choice }) => {
    const about = [choice.label, ...choice.risks.map(({ percent, what }) => `${percent} ${what}`)].join("; ");
    return svg("g", { class: "legal", "data-choice": choice.name, "data-cell": cell.name, onclick: once(() => table.choose(choice.name)) },
      svg("title", {}, about), outline(cell, {}), svg("circle", { cx: cell.at[0], cy: cell.at[1], r: 0.09 }));
  }));
  const own = view.pieces.filter((piece) => prompt && piece.owner === seat).flatMap((piece) => cells.get(piece.cell ?? "") ?? []);
  camera.follow(prompt ? [...own.slice(0, 1), ...placed.map(({ cell }) => cell)] : moved);
}
