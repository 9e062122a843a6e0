// Headings, lists, tables and paragraphs: as much Markdown as a page of rules needs.

import { html } from "./dom.js";

/** A rule's id, such as `AT-GAME-1`. */
const RULE_ID = /^[A-Z][A-Z\d]*(-[A-Z\d]+)*-\d+[a-z]?$/;

/** @param {string} text */
function inline(text) {
  const pieces = text.replace(/\[([^\]]+)\]\([^)]*\)/g, "$1").split(/(\*\*[^*]+\*\*|`[^`]+`|\*[^*\s][^*]*\*)/);
  return pieces.map((piece, place) => {
    if (place % 2 === 0) return piece;
    if (!piece.startsWith("**")) return html(piece.startsWith("`") ? "code" : "em", {}, piece.slice(1, -1));
    const bold = piece.slice(2, -2);
    return RULE_ID.test(bold) ? html("small", { class: "rule-id" }, bold) : html("b", {}, bold);
  });
}

/** @param {Child[][]} rows the first is the heading */
export function grid(rows) {
  return html(
    "table",
    {},
    rows.map((row, place) =>
      html(
        "tr",
        {},
        row.map((cell) => html(place > 0 || !cell ? "td" : "th", {}, cell)),
      ),
    ),
  );
}

/** @param {string} block */
function drawBlock(block) {
  if (block.startsWith("#")) return html(block.startsWith("###") ? "h4" : "h3", {}, inline(block.replace(/^#+/, "")));
  if (block.startsWith("|")) {
    const rows = block.split("\n").filter((row) => !/^[|\s:-]+$/.test(row) || !row.includes("-"));
    return grid(rows.map((row) => row.split("|").slice(1, -1).map(inline)));
  }
  const [lead, ...items] = `\n${block}`.split(/\n\s*(?:[-*]|\d+\.) /);
  return [
    lead.trim() && html("p", {}, inline(lead)),
    items.length > 0 &&
      html(
        /^1\. /m.test(block) ? "ol" : "ul",
        {},
        items.map((item) => html("li", {}, inline(item))),
      ),
  ];
}

/** @param {string} text */
export function markdown(text) {
  return text
    .replace(/^(#.*)$/gm, "\n$1\n")
    .split(/\n\s*\n/)
    .map((block) => drawBlock(block.trim()));
}
