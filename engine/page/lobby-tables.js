// The tables that this browser has made or sat at: who plays, how each stands, and the way back to one's own seat.

import { button, classes, html } from "./dom.js";
import { HUMAN, removeTable, update } from "./lobby-store.js";
import { linkOf } from "./remembered.js";
import { listed } from "./words.js";

const ABSENT = { gone: "Not on this server now", damaged: "Its save cannot be opened" };

/**
 * A host who has not sat down yet is asked which seat is theirs, and is never put in a friend's.
 * @param {Remembered} table
 */
function ownLink({ own, links }) {
  const seats = links?.seats.filter(Boolean) ?? [];
  return own ?? links?.hot_seat ?? (seats.length > 1 ? `${links?.host}#invite` : (seats[0] ?? links?.host));
}

/** @param {Remembered} table @param {Summary} summary */
function isOwnMove({ seat, links }, { waiting_for, players }) {
  const isOnlyPerson =
    Boolean(links?.hot_seat) || (Boolean(links) && players.filter((player) => player === HUMAN).length === 1);
  return waiting_for.some((other) => other === seat || (isOnlyPerson && players[other] === HUMAN));
}

/** @param {Remembered} table @param {Summary} summary */
function standing(table, summary) {
  const { result, phases, waiting_for, names } = summary;
  const turn = isOwnMove(table, summary)
    ? html("b", {}, "Your move")
    : `Waiting for ${listed(waiting_for.map((seat) => names[seat]))}`;
  return result ?? [phases.slice(0, 1).map((phase) => `${phase} · `), turn];
}

/** @param {Lobby} lobby @param {Remembered} table */
function drawRow({ whereabouts, removing }, table) {
  const link = linkOf(table);
  const found = whereabouts[link];
  const summary = found?.kind === "found" ? found : undefined;
  const who = (/** @type {string} */ name, /** @type {number} */ seat) =>
    name + (seat === table.seat ? " (you)" : summary?.players[seat] === HUMAN ? "" : " (bot)");
  const isOver = Boolean(summary?.result);
  const remove = isOver ? () => removeTable(link) : () => update({ removing: link });
  const ways =
    removing === link
      ? [
          "It is unfinished, and this browser would lose its link. ",
          button("Remove it", () => removeTable(link)),
          button("Keep it", () => update({ removing: null })),
        ]
      : [
          table.links && html("a", { href: `${link}#invite` }, "Links"),
          button("Remove", remove, { "aria-label": `Remove ${table.name} of ${table.when}` }),
        ];
  return html(
    "li",
    { key: link, class: classes(summary && !isOver && isOwnMove(table, summary) && "waiting") },
    html(
      "a",
      { href: ownLink(table), class: "open" },
      html("b", {}, table.name),
      html("span", {}, summary && listed(summary.names.map(who))),
      html(
        "small",
        {},
        summary ? standing(table, summary) : found && found.kind !== "found" && ABSENT[found.kind],
        found && " · ",
        table.when,
      ),
    ),
    html("p", { class: "ways" }, ways),
  );
}

/** @param {Lobby} lobby */
export function drawTables(lobby) {
  const isFinished = (/** @type {Remembered} */ table) => {
    const found = lobby.whereabouts[linkOf(table)];
    return found?.kind === "found" && found.result !== null;
  };
  const list = (/** @type {Remembered[]} */ tables) =>
    html(
      "ul",
      {},
      tables.map((table) => drawRow(lobby, table)),
    );
  const [finished, unfinished] = [lobby.tables.filter(isFinished), lobby.tables.filter((table) => !isFinished(table))];
  return (
    lobby.tables.length > 0 &&
    html(
      "section",
      { id: "tables", class: "sheet" },
      html("h2", {}, "Your tables"),
      list(unfinished),
      finished.length > 0 &&
        html(
          "details",
          { open: unfinished.length === 0 },
          html("summary", {}, `Finished (${finished.length})`),
          list(finished),
        ),
    )
  );
}
