// The page that is printed. It is drawn at once, with no waiting, so that it is whole when it has loaded.

import { drawChart } from "./charts.js";
import { classes, html, render } from "./dom.js";
import { drawKey } from "./ground.js";
import { markdown } from "./markdown.js";
import { addresses } from "./pictures.js";
import { drawBoardPart } from "./print-boards.js";
import { drawPrintedBack, drawPrintedCard } from "./print-cards.js";
import { box, drawCaption, drawCropMarks, extentOfLots } from "./print-marks.js";
import { drawNotes } from "./print-notes.js";
import { drawPrintedPiece } from "./print-pieces.js";
import { shrinkFaces, shrinkToFit } from "./shrink.js";

/** In pixels: 5 points on what is cut out, and 6 on a page of text. */
const LEAST = { cut: 6.67, text: 8 };

/** @param {Printout} printout @param {PrintedItem} item @param {Point} size */
function drawItem(printout, item, size) {
  if (item.kind === "card") return drawPrintedCard(printout, item.id, size);
  if (item.kind === "back") return drawPrintedBack(printout, item.name, size);
  return drawPrintedPiece(printout, printout.pieces[item.place]);
}

/** @param {Printout} printout @param {Lot} lot */
function drawLot(printout, { size: [width, height], turn, slots }) {
  return slots.map(({ centre: [x, y], item }) => {
    const style = { ...box([x - width / 2, y - height / 2, width, height]), rotate: turn ? `${turn}deg` : "" };
    const lengths = { "--width": `${width}mm`, "--height": `${height}mm` };
    return html("div", { class: "cut", style, ...lengths }, drawItem(printout, item, [width, height]));
  });
}

/** @param {Printout} printout @param {ChartPart} part */
function drawChartPart({ scene }, { chart, from, to, width }) {
  const { rows, name, ...rest } = scene.charts[chart];
  const part = { ...rest, name: from > 0 ? `${name}, continued` : name, rows: rows.slice(from, to) };
  return html("div", { class: "chart", "--share": width }, drawChart(part));
}

/** @param {Printout} printout */
function drawMapKey({ scene, pieces }) {
  const entries = drawKey(scene, pieces.flatMap(({ edges }) => edges ?? []).sort());
  return (
    entries.length > 0 && html("div", { class: "legend" }, html("h3", {}, "Key"), html("ul", { class: "key" }, entries))
  );
}

/** @param {Printout} printout @param {PrintedPage} page @param {number} number */
function drawPage(printout, page, number) {
  const { scene, paper, pages } = printout;
  const caption = `${scene.name} · ${page.caption} · ${number} of ${pages.length}`;
  const text = (/** @type {Child} */ contents) => [
    html("div", { class: `contents ${page.kind}`, "data-name": `Page ${number}` }, contents),
    drawCaption(caption, paper),
  ];
  switch (page.kind) {
    case "cuts":
      return [
        page.lots.map((lot) => drawLot(printout, lot)),
        drawCropMarks(printout, page.lots, page.is_reverse),
        drawCaption(caption, paper, extentOfLots(printout, page.lots)),
      ];
    case "board":
      return drawBoardPart(printout, page, caption);
    case "charts":
      return text(page.charts.map((part) => drawChartPart(printout, part)));
    case "rules":
      return text([markdown(page.markdown), page.has_key && drawMapKey(printout)]);
    case "record":
      return text(markdown(page.markdown));
    case "blank":
      return null;
  }
}

/** @param {string} selector @returns {HTMLElement[]} */
function all(selector) {
  return Array.from(document.querySelectorAll(selector));
}

/** Gives the name of each thing whose text still does not fit, and flags it. */
function fitText() {
  const over = [
    ...shrinkFaces(all(".cut .card"), LEAST.cut),
    ...shrinkToFit(all(".cut .fitted"), LEAST.cut),
    ...shrinkToFit(all(".contents"), LEAST.text),
  ];
  over.forEach((element) => element.closest(".cut, .page")?.classList.add("overflowing"));
  return [...new Set(over.map((element) => element.dataset.name ?? ""))];
}

/** @type {Printout} */
const printout = JSON.parse(document.getElementById("printout")?.textContent ?? "");
for (const { dataset, textContent } of all("script[data-picture]"))
  addresses.set(dataset.picture ?? "", textContent ?? "");

const { scene, paper, pages, wishes } = printout;
const attributes = {
  class: classes(wishes.saves_ink && "saves-ink"),
  "--paper-width": `${paper[0]}mm`,
  "--paper-height": `${paper[1]}mm`,
  "--art-bleed": `${printout.art_bleed}mm`,
  "--bleed": `${wishes.bleed}mm`,
};
const drawn = pages.map((page, place) =>
  html("section", { class: "page", "data-kind": page.kind }, drawPage(printout, page, place + 1)),
);
const main = html("main", attributes, drawn);
document.title = `${scene.name}: print and play`;
render(document.body, [null, main]);
render(document.body, [drawNotes(printout, fitText()), main]);
