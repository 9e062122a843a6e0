// What is printed around the things on a page: crop marks, and a caption with a ruler. Lengths are in millimetres.

import { html, svg } from "./dom.js";
import { boxAroundBoxes } from "./geometry.js";

const MARK = { gap: 1, length: 4 };
/** The margin that has room for a caption beyond the crop marks. */
const ROOM_FOR_CAPTION = 10.5;

/** @param {Box} box */
export function box([left, top, width, height]) {
  return { left: `${left}mm`, top: `${top}mm`, width: `${width}mm`, height: `${height}mm` };
}

/** Where each is cut, as it lies on the page. @param {Lot} lot @returns {Box[]} */
function cutsOf({ size, turn, slots }) {
  const [width, height] = turn ? [size[1], size[0]] : size;
  return slots.map(({ centre: [x, y] }) => [x - width / 2, y - height / 2, width, height]);
}

/** @param {Printout} printout @param {Lot[]} lots */
export function extentOfLots({ wishes }, lots) {
  return boxAroundBoxes(lots.flatMap(cutsOf), wishes.bleed);
}

/** A mark at each end of each cut, outside all that is printed. @param {Box[]} cuts @param {Box} extent */
export function marksPath(cuts, [left, top, width, height]) {
  const { gap, length } = MARK;
  const lines = cuts.flatMap(([x, y, across, down]) => [
    ...[x, x + across].map(
      (at) => `M${at.toFixed(2)} ${top - gap}v${-length}m0 ${height + 2 * gap + length}v${length}`,
    ),
    ...[y, y + down].map((at) => `M${left - gap} ${at.toFixed(2)}h${-length}m${width + 2 * gap + length} 0h${length}`),
  ]);
  return svg("path", { class: "crop", d: [...new Set(lines)].join("") });
}

/** @param {Point} paper @param {Child} drawn */
export function overPage([width, height], drawn) {
  return svg("svg", { class: "marks", viewBox: `0 0 ${width} ${height}`, style: box([0, 0, width, height]) }, drawn);
}

/**
 * Without bleed, neighbours share a cut, which a hairline on the front shows to scissors.
 * @param {Printout} printout
 * @param {Lot[]} lots
 * @param {boolean} isReverse
 */
export function drawCropMarks({ paper, wishes: { bleed } }, lots, isReverse) {
  const hairline = (/** @type {Box} */ [x, y, width, height]) =>
    svg("rect", { class: "hairline", x, y, width, height });
  const marks = (/** @type {Box[]} */ cuts) =>
    cuts.length > 0 && [bleed === 0 && !isReverse && cuts.map(hairline), marksPath(cuts, boxAroundBoxes(cuts, bleed))];
  return overPage(paper, lots.map(cutsOf).map(marks));
}

/**
 * At the foot, or else up the side, or else nowhere.
 * @param {string} caption
 * @param {Point} paper
 * @param {Box} [used] what it must keep clear of
 */
export function drawCaption(caption, [width, height], used = [0, 0, 0, 0]) {
  const isAtFoot = !(height - used[1] - used[3] < ROOM_FOR_CAPTION);
  if (!isAtFoot && used[0] < ROOM_FOR_CAPTION) return null;
  const style = isAtFoot
    ? box([12, height - 7.5, width - 24, 3])
    : { ...box([4.5, height - 12, height - 24, 3]), rotate: "-90deg" };
  return html(
    "p",
    { class: "caption", style },
    html("span", {}, caption),
    html("span", {}, "50 mm"),
    html("i", { class: "ruler" }),
  );
}
