// The menu: rules, charts, options and links, each one click away.

import { showDialog } from "./actions.js";
import { drawChart } from "./charts.js";
import { button, html } from "./dom.js";
import { drawLinks } from "./links.js";
import { seatName } from "./look.js";
import { grid, markdown } from "./markdown.js";
import { askToUndoEdit } from "./notices.js";
import { update } from "./store.js";
import { spaced, words } from "./words.js";

/**
 * A section on how to play comes first, wherever it was written, and the rest is folded away under it.
 * @param {Table} table
 */
function drawRules({ scene: { rules } }) {
  const sections = rules.split(/^(?=##? )/m);
  const howTo = sections.find((section) => /^#+ *how to play/i.test(section));
  if (!howTo) return markdown(rules);
  const rest = sections.filter((section) => section !== howTo && section.trim().includes("\n")).join("");
  return [markdown(howTo), rest && html("details", {}, html("summary", {}, "The rules in full"), markdown(rest))];
}

/** @param {Table} table */
function drawOptions({ scene: { options, mods, stand_ins, allows_take_backs, is_seed_chosen }, state }) {
  const rows = options.map(({ name, value, about }) => [spaced(name), html("b", {}, words(value)), about]);
  return [
    html("p", {}, mods.length > 0 ? `Mods: ${mods.join(", ")}.` : "No mods are in use."),
    html(
      "p",
      {},
      allows_take_backs
        ? "Answers may be taken back, with every other person's consent."
        : "An answer can be undone only until something new is seen.",
    ),
    is_seed_chosen && html("p", {}, "The host chose the seed, and so could know every card and die."),
    state.can_undo_edit && html("p", {}, button("Take back the last edit", askToUndoEdit)),
    rows.length > 0 && grid([["Option", "In this game", "What it does"], ...rows]),
    stand_ins.length > 0 && html("p", {}, `Invented in place of published ones: ${stand_ins.join(", ")}.`),
  ];
}

/** @param {Table} table */
export function drawInvitations({ scene, state: { links }, addresses, copied }) {
  const names = scene.seats.map((_, seat) => seatName(scene, seat));
  return links && drawLinks({ links, names, addresses, copied }, (link) => update({ copied: link }));
}

/** @param {Table} table */
export function drawMenu({ scene, state, isPhone }) {
  const opens = (/** @type {string} */ title, /** @type {Dialog["draw"]} */ draw) =>
    button(title, () => showDialog(title, draw));
  const more = [
    scene.is_seed_chosen &&
      html("small", { title: "Whoever knows the seed can know every card and die." }, "The host chose the seed"),
    scene.charts.length > 0 && opens("Charts", (table) => table.scene.charts.map(drawChart)),
    opens("Options", drawOptions),
    state.links && opens("Invite", drawInvitations),
    html("a", { href: "/", class: "button" }, "Lobby"),
  ];
  const rules = scene.rules && opens("Rules", drawRules);
  const entries = isPhone
    ? [rules, opens("Menu", () => html("div", { class: "menu" }, more))]
    : [more[0], rules, more.slice(1)];
  return html("nav", { id: "menu", "aria-label": "Reference" }, entries);
}
