// The log, and the dice and results since the player's last answer.

import { showDialog } from "./actions.js";
import { button, classes, html, remembering } from "./dom.js";
import { PIPS } from "./figures.js";
import { painted, seatColour } from "./look.js";
import { isBookkeeping, isNotable } from "./story.js";
import { drawText } from "./text.js";

const MOST_DICE = 12;
const MOST_MOMENTS = 3;
/** In pixels: a reader this near the end is following it. */
const NEAR_THE_END = 40;

/** @type {ReturnType<typeof remembering<LogLine>>} */
const remembered = remembering();

/** @param {number[]} dice */
function drawDice(dice) {
  const hasPips = dice.every((face) => face >= 1 && face <= PIPS.length);
  const pips = (/** @type {number} */ face) =>
    Array.from({ length: 9 }, (_, place) => html("i", { class: PIPS[face - 1].includes(place) && "pip" }));
  const die = (/** @type {number} */ face) =>
    html("span", { class: classes("die", hasPips && "pips") }, hasPips ? pips(face) : face);
  return html(
    "span",
    { class: "dice", role: "img", "aria-label": `Dice: ${dice.join(", ")}` },
    dice.slice(0, MOST_DICE).map(die),
  );
}

/** @param {Scene} scene @param {LogLine} line @param {number} place */
function drawLine(scene, line, place) {
  const { heading, moment, footnotes, dice, parts } = line;
  const seat = parts?.find((span) => span.seat !== undefined)?.seat;
  const attributes = { key: place, class: classes(heading && "heading", moment && "moment") };
  return html(
    "li",
    { ...attributes, ...(seat !== undefined && !heading && painted(seatColour(scene, seat))) },
    dice && drawDice(dice),
    html(
      "div",
      {},
      drawText(scene, line),
      footnotes &&
        html(
          "details",
          {},
          html("summary", {}, "how"),
          footnotes.map((footnote) => html("p", {}, footnote)),
        ),
    ),
  );
}

/** Whether the reader of each list has scrolled back. @type {WeakMap<Element, boolean>} */
const isLookingBack = new WeakMap();

/** @param {Element} list */
export function keepAtEnd(list) {
  if (!isLookingBack.get(list)) list.scrollTop = list.scrollHeight;
}

/** @param {Table} table */
export function drawLog({ scene, log, lines }) {
  const onscroll = (/** @type {{ target: Element }} */ { target }) =>
    void isLookingBack.set(target, target.scrollHeight - target.scrollTop - target.clientHeight > NEAR_THE_END);
  return html(
    "ol",
    { id: "log", class: "lines", "aria-label": "Log", tabindex: 0, onscroll },
    log.slice(0, lines).map((line, place) => remembered(line, [scene, place], () => drawLine(scene, line, place))),
  );
}

/** The lines since the last answer, each with its place. @param {Table} table */
function storyLines({ log, lines, storyFrom }) {
  return log.slice(storyFrom, lines).map((line, at) => ({ line, place: storyFrom + at }));
}

/** @param {Table} table */
export function drawMoments(table) {
  const notable = storyLines(table)
    .filter(({ line }) => isNotable(line))
    .slice(-MOST_MOMENTS);
  const attributes = { id: "moments", class: "lines", "aria-label": "What has just happened", tabindex: 0 };
  return (
    notable.length > 0 &&
    html(
      "ol",
      attributes,
      notable.map(({ line, place }) => drawLine(table.scene, line, place)),
    )
  );
}

/** Where the middle of the table is bare, the latest roll or result lies there. @param {Table} table */
export function drawStage(table) {
  const ending = table.view.outcome && table.log[table.lines - 1];
  const latest = storyLines(table).findLast(({ line }) => line === ending || isNotable(line));
  const contents =
    latest &&
    html("div", { key: latest.place }, latest.line.dice && drawDice(latest.line.dice), html("p", {}, latest.line.text));
  return html("div", { id: "stage", "aria-hidden": "true" }, contents);
}

/**
 * On a phone there is room for one line: the latest while play is shown, and then the latest that matters.
 * @param {Table} table
 */
export function drawTicker(table) {
  const told = storyLines(table).filter(({ line }) => !line.heading);
  const latest =
    (table.queue.length === 0 && told.findLast(({ line }) => isNotable(line))) ||
    told.findLast(({ line }) => !isBookkeeping(line)) ||
    told.at(-1);
  const line = latest && drawLine(table.scene, { ...latest.line, footnotes: undefined }, latest.place);
  return html(
    "div",
    { id: "ticker" },
    html("ol", { id: "moments", class: "lines", "aria-label": "What has just happened" }, line),
    button("Log", () => showDialog("Log", drawLog)),
  );
}
