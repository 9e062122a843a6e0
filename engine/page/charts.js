// A chart, as a table.

import { html } from "./dom.js";
import { grid } from "./markdown.js";
import { words } from "./words.js";

/** @param {Chart} chart */
export function drawChart({ name, rule, roll, column, columns, rows, legend }) {
  const isStandIn = (/** @type {ChartCell} */ { source }) => source === "stand-in";
  const cells = rows.map((row) => [
    html("b", {}, row.heading),
    ...row.cells.map((cell) => words(cell.value) + (isStandIn(cell) ? "*" : "")),
  ]);
  const notes = Object.entries(legend).map(([code, meaning]) => `${code}: ${meaning}`);
  if (rows.some((row) => row.cells.some(isStandIn))) notes.push("* a stand-in, not the published value");
  return [
    html("h3", {}, name, " ", html("small", { class: "rule-id" }, rule)),
    column && html("p", {}, `Columns by ${column}.`),
    grid([[roll ?? "", ...(columns ?? ["Result"])], ...cells]),
    html("p", {}, notes.join(" · ")),
  ];
}
