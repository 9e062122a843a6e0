// The menu: rules, charts, options and links, each one click away.

import { button, html, part, redraw, showDialog, words } from "./dom.js";
import { linkList } from "./links.js";
import { seatName } from "./look.js";

/** @param {string} text */
function inline(text) {
  return text.replace(/\[([^\]]+)\]\([^)]*\)/g, "$1").split(/(\*\*[^*]+\*\*|`[^`]+`|\*[^*\s][^*]*\*)/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    return piece.startsWith("**") ? html("b", {}, piece.slice(2, -2)) : html(piece.startsWith("`") ? "code" : "em", {}, piece.slice(1, -1));
  });
}

/** @param {Child[][]} rows */
function grid(rows) {
  return html("table", {}, rows.map((row, place) => html("tr", {}, row.map((cell) => html(place ? "td" : "th", {}, cell)))));
}

/** Headings, lists, tables and paragraphs: as much Markdown as a page of rules needs. @param {string} text */
function markdown(text) {
  return text.replace(/^(#.*)$/gm, "\n$1\n").split(/\n\s*\n/).map((block) => block.trim()).map((block) => {
    if (block.startsWith("#")) return html(block.startsWith("###") ? "h4" : "h3", {}, inline(block.replace(/^#+/, "")));
    if (block.startsWith("|")) return grid(block.split("\n").filter((row) => !/^[|\s:-]+$/.test(row) || !row.includes("-")).map((row) => row.split("|").slice(1, -1).map(inline)));
    const [lead, ...items] = `\n${block}`.split(/\n\s*(?:[-*]|\d+\.) /);
    return [lead.trim() && html("p", {}, inline(lead)), items.length > 0 && html(/^1\. /m.test(block) ? "ol" : "ul", {}, items.map((item) => html("li", {}, inline(item))))];
  });
}

/** @param {Chart} chart */
function drawChart({ name, rule, roll, column, columns, rows, legend }) {
  const cells = rows.map((row) => [html("b", {}, row.heading), ...row.cells.map(({ value, source }) => words(value) + (source === "stand-in" ? "*" : ""))]);
  const notes = Object.entries(legend).map(([code, meaning]) => `${code}: ${meaning}`);
  if (rows.some((row) => row.cells.some(({ source }) => source === "stand-in"))) notes.push("* a stand-in, not the published value");
  return [
    html("h3", {}, name, " ", html("small", {}, rule)),
    column && html("p", {}, `Columns by ${column}.`),
    grid([[roll ?? "", ...columns ?? ["Result"]], ...cells]),
    html("p", {}, notes.join(" · ")),
  ];
}

/** @param {Scene} scene */
function drawOptions({ options, stand_ins }) {
  return [
    grid([["Option", "In this game", ""], ...options.map(({ name, value, about }) => [name.replaceAll("_", " "), html("b", {}, words(value)), about])]),
    stand_ins.length > 0 && html("p", {}, `Invented in place of published ones: ${stand_ins.join(", ")}.`),
  ];
}

/** @param {Table} table */
export function drawMenu(table) {
  const { scene: { rules, charts, options, is_seed_chosen }, state: { links } } = table;
  redraw(part("menu"), [links, rules !== "", charts.length, options.length], () => [
    is_seed_chosen && html("small", { title: "Whoever knows the seed can know every card and die." }, "The host chose the seed"),
    rules && button("Rules", () => showDialog("Rules", markdown(table.scene.rules))),
    charts.length > 0 && button("Charts", () => showDialog("Charts", table.scene.charts.map(drawChart))),
    options.length > 0 && button("Options", () => showDialog("Rule options", drawOptions(table.scene))),
    links && button("Invite", () => showDialog("Links to this table", linkList(links, (seat) => seatName(table.scene, seat)))),
    html("a", { href: "/" }, "Lobby"),
  ]);
}
