// What is printed on a board: its cells and their terrain, its regions, the features of its edges, and a key to them.

import { classes, html, svg } from "./dom.js";
import { along, bearingOf, cellsOf, cornersOf, distance, neighbourTest, outline, sideEnds } from "./geometry.js";
import { at, letter } from "./lettering.js";
import { BARE_GROUND, groundColour, hint, painted } from "./look.js";
import { addressOf, drawIcon, image, imageFilling, letterIcon, pictureNamed } from "./pictures.js";
import { grouped, spaced } from "./words.js";

/** The regions that are a board's outermost cells, and the way that each faces. @type {Record<string, number>} */
const BORDERS = { top: 0, right: 90, bottom: 180, left: 270 };
/** Features that join two cells, and those that cross what parts them. Any other lies along the side. */
const JOINS = /^(road|path|trail|rail|railway)s?$/i;
const CROSSES = /^(bridge|ford|ferry|gate|door)s?$/i;

const TERRAIN_ICON = { size: 38, most: 55, room: 90, kind: "terrain-icon" };

/** @param {Scene} scene @param {Cell} cell */
function colourOf(scene, { terrain, section }) {
  if (terrain) return groundColour(scene, terrain);
  return hint(scene.look.colours, section) ?? scene.look.colours.board ?? BARE_GROUND;
}

/** @param {Cell} cell */
export function describeCell({ short_name, section, terrain, fields }) {
  const shown = Object.entries(fields).map((field) => field.join(" "));
  return [short_name, section, terrain && spaced(terrain), ...shown].filter(Boolean).join(", ");
}

/** @param {Point[]} ends @param {Attributes} attributes */
function line([[x1, y1], [x2, y2]], attributes) {
  return svg("line", { x1, y1, x2, y2, ...attributes });
}

/**
 * Words on a cell: in its middle, or at its foot if it has terrain to show.
 * @param {Cell} cell
 * @param {string} text
 * @param {number} px
 */
export function fieldLabel(cell, text, px) {
  const lettering = cell.terrain
    ? { size: 19, most: 27, room: 78, y: 38, kind: "field foot" }
    : { size: 50, most: 72, room: text.length > 3 ? 72 : 90, kind: "field" };
  return at(cell.at, letter(text, px, lettering));
}

/** @param {Scene} scene @param {Board} board @param {Cell} cell @param {number} px */
function nameLabel(scene, { layout, picture }, cell, px) {
  const [x, y] = cell.at;
  if (picture && layout === "free") {
    return at(
      cell.at,
      letter(cell.label ?? spaced(cell.short_name), px, { size: 22, most: 70, room: 420, y: 58, kind: "place-name" }),
    );
  }
  const [words, room] = layout === "free" ? [cell.label ?? cell.short_name, 84] : [cell.short_name, 58];
  const name = letter(words, px, { size: 14, most: 25, room, kind: "cell-name" });
  return at(
    layout === "hexes" || layout === "track" ? [x, y - 0.32] : [x - 0.42, y + 0.33],
    name,
    painted(colourOf(scene, cell)),
  );
}

/** The regions that have some of these cells. @param {Scene} scene @param {Set<Cell>} shown */
function regionsAmong({ board: { regions, cells } }, shown) {
  return Object.entries(regions)
    .map(([name, places]) => ({ name, cells: places.map((place) => cells[place]).filter((cell) => shown.has(cell)) }))
    .filter((region) => region.cells.length > 0);
}

/**
 * A region is tinted, and rimmed: a border on the outside of the board, and any other all round.
 * @param {Scene} scene
 * @param {Board} board
 * @param {Set<Cell>} shown
 */
function drawRegions(scene, board, shown) {
  const regions = regionsAmong(scene, shown);
  const isOnBoard = neighbourTest(board, [...shown]);
  const facing = (/** @type {string} */ name, /** @type {number} */ bearing) =>
    Math.cos(((bearing - BORDERS[name]) * Math.PI) / 180);
  const borders = regions.filter(({ name }) => Object.hasOwn(BORDERS, name));
  // A corner is in two borders, and each of its sides goes to the one that it faces more.
  const isFaced = (/** @type {string} */ name, /** @type {Cell} */ cell, /** @type {number} */ bearing) =>
    facing(name, bearing) > 0.1 &&
    !isOnBoard(cell, bearing) &&
    borders.every((other) => !other.cells.includes(cell) || facing(other.name, bearing) <= facing(name, bearing));
  return regions.map(({ name, cells }) => {
    const [isBorder, isInside] = [Object.hasOwn(BORDERS, name), neighbourTest(board, cells)];
    const rim = cells.flatMap((cell) =>
      board.sides
        .filter((bearing) => (isBorder ? isFaced(name, cell, bearing) : !isInside(cell, bearing)))
        .map((bearing) => line(sideEnds(cell.at, bearing, board.sides.length, isBorder ? 1 : 0.94), {})),
    );
    const paint = { "data-region": name, "--colour": scene.look.colours[name] };
    return {
      under: isBorder && svg("g", { class: "border", ...paint }, rim),
      over: svg(
        "g",
        { class: "region", ...paint },
        cells.map((cell) => outline(cell, {})),
        !isBorder && rim,
      ),
    };
  });
}

/** @param {Scene} scene @param {Set<Cell>} shown */
function edgesAmong({ board: { edges, cells } }, shown) {
  return edges.filter(({ between }) => between.every((place) => shown.has(cells[place])));
}

/**
 * Of the features on one edge, the commonest lies along it, and the rest lie across it.
 * @param {Scene} scene
 * @param {Board} board
 * @param {Set<Cell>} shown
 */
function drawFeatures(scene, board, shown) {
  const edges = edgesAmong(scene, shown);
  const byFeature = grouped(edges, ({ feature }) => feature);
  const commonness = (/** @type {Edge} */ { feature }) => byFeature.get(feature)?.length ?? 0;
  const halfSide = Math.tan(Math.PI / (board.sides.length || 5)) / 2;
  /** @type {Record<string, Drawn[]>} */
  const layers = { along: [], joining: [], across: [] };
  for (const sharing of grouped(edges, ({ between }) => between.join()).values()) {
    const [from, to] = sharing[0].between.map((place) => scene.board.cells[place].at);
    const bearing = bearingOf(from, to);
    const middle = along(from, bearing, distance(from, to) / 2);
    const features = sharing.toSorted((a, b) => commonness(b) - commonness(a)).map(({ feature }) => feature);
    const lengthwise = features.find((feature) => !JOINS.test(feature) && !CROSSES.test(feature));
    const crossing = features.filter((feature) => feature !== lengthwise && !JOINS.test(feature));
    const add = (/** @type {string} */ layer, /** @type {string} */ feature, /** @type {Point[]} */ ends) =>
      layers[layer].push(
        svg(
          "g",
          { class: `feature ${layer}`, "data-feature": feature, "--colour": groundColour(scene, feature) },
          layer === "across" && line(ends, { class: "casing" }),
          line(ends, {}),
        ),
      );
    if (lengthwise)
      add(
        "along",
        lengthwise,
        [-halfSide, halfSide].map((length) => along(middle, bearing + 90, length)),
      );
    features.filter((feature) => JOINS.test(feature)).forEach((feature) => add("joining", feature, [from, to]));
    crossing.forEach((feature, place) => {
      const centre = along(middle, bearing + 90, (place - (crossing.length - 1) / 2) * 0.22);
      add(
        "across",
        feature,
        [-0.17, 0.17].map((length) => along(centre, bearing, length)),
      );
    });
  }
  return Object.values(layers);
}

/**
 * A chequered line across a track, before the section that the look names or else where a lap begins.
 * @param {Scene} scene
 * @param {Cell[]} cells
 */
export function drawFinish({ look, board }, cells) {
  const section = cells.some((cell) => cell.section === look.finish) ? look.finish : null;
  const isEntry = (/** @type {Cell} */ cell, /** @type {number} */ next) =>
    section === null
      ? next <= board.cells.indexOf(cell)
      : cell.section !== section && board.cells[next].section === section;
  const firsts = cells.flatMap((cell) => (isEntry(cell, cell.links[0]) ? [[cell, board.cells[cell.links[0]]]] : []));
  // The line lies on the side that two cells share.
  const sides = firsts.map(([last, first]) =>
    (first.outline ?? []).filter((corner) => last.outline?.some((other) => distance(corner, other) < 0.05)),
  );
  const d = sides.map((ends) => `M${ends.join("L")}`).join("");
  return (
    sides.every((ends) => ends.length > 1) &&
    svg("g", { class: "finish" }, svg("title", {}, "Finish"), svg("path", { d }), svg("path", { d, class: "chequers" }))
  );
}

/** @param {Scene} scene @param {Board} board */
function drawBackdrop(scene, { picture }) {
  const [href, [x, y, width, height] = []] = [addressOf(scene, picture?.place), picture?.area];
  return href ? svg("image", { class: "backdrop", href, x, y, width, height, preserveAspectRatio: "none" }) : undefined;
}

/** @param {Scene} scene @param {Board} board @param {Cell[]} cells those that are shown @param {number} px */
export function drawGround(scene, board, cells, px) {
  const regions = drawRegions(scene, board, new Set(cells));
  const roads = (/** @type {Cell} */ { at, links }) =>
    links.map((to) => line([at, scene.board.cells[to].at], { class: "road" }));
  const backdrop = drawBackdrop(scene, board);
  const finish = (/** @type {Cell} */ { terrain, section }) =>
    backdrop && (hint(scene.look.colours, terrain ?? section) ? "sheer" : "clear");
  const picture = (/** @type {Cell} */ cell) => imageFilling(pictureNamed(scene, cell.terrain), cornersOf(cell));
  const icon = (/** @type {Cell} */ cell) => at(cell.at, letterIcon(scene, [cell.terrain], px, TERRAIN_ICON));
  const drawCell = (/** @type {Cell} */ cell) =>
    outline(
      cell,
      { class: classes("cell", finish(cell)), "data-at": cell.name, "--colour": colourOf(scene, cell) },
      svg("title", {}, describeCell(cell)),
    );
  return [
    backdrop ?? (board.layout === "free" && cells.map(roads)),
    regions.map(({ under }) => under),
    cells.map(drawCell),
    svg("g", { class: "terrain" }, cells.map(picture)),
    regions.map(({ over }) => over),
    cells.map(icon),
  ];
}

/**
 * What must still be read when cells are lit: features, fields and names.
 * @param {Scene} scene
 * @param {Board} board
 * @param {Cell[]} cells
 * @param {number} px
 */
export function drawPrint(scene, board, cells, px) {
  const isFirstOfRun = (/** @type {number} */ place) =>
    board.layout !== "track" || JSON.stringify(cells[place - 1]?.fields) !== JSON.stringify(cells[place].fields);
  // The squares of a track with lanes go by lane and number, and are too many to name.
  const isNamed = board.layout !== "track" || (!scene.board.has_tiles && !cells[0].short_name.includes("-"));
  const withFields = cells.filter((cell, place) => Object.keys(cell.fields).length > 0 && isFirstOfRun(place));
  return [
    drawFeatures(scene, board, new Set(cells)),
    withFields.map((cell) => fieldLabel(cell, Object.values(cell.fields).join(" "), px)),
    isNamed && cells.map((cell) => nameLabel(scene, board, cell, px)),
  ];
}

/**
 * What the colours of all the boards mean.
 * @param {Scene} scene
 * @param {string[]} tileEdges the words on the tiles in sight
 */
export function drawKey(scene, tileEdges) {
  const { boards, edges, regions } = scene.board;
  // Over a picture, a terrain shows only as the game's look says.
  const isGiven = (/** @type {string} */ name) =>
    hint(scene.look.colours, name) ?? drawIcon(scene, name) ?? pictureNamed(scene, name);
  const terrains = boards.flatMap((board) =>
    cellsOf(scene, board).flatMap(({ terrain }) => (terrain && (!board.picture || isGiven(terrain)) ? terrain : [])),
  );
  const entries = (/** @type {string} */ kind, /** @type {string[]} */ names) =>
    [...new Set(names)].map((name) =>
      html(
        "li",
        {},
        html(
          "i",
          { class: kind, "--colour": groundColour(scene, name) },
          kind === "area" && (drawIcon(scene, name) ?? image(pictureNamed(scene, name), "glyph")),
        ),
        spaced(name),
      ),
    );
  return [
    entries("area", [...terrains, ...tileEdges]),
    entries(
      "stroke",
      edges.map(({ feature }) => feature),
    ),
    entries(
      "rim",
      Object.keys(regions).filter((name) => !Object.hasOwn(BORDERS, name)),
    ),
  ].flat();
}
