// The lobby's page: one's own tables, and then the games from which to set another.

import { button, html, render } from "./dom.js";
import { drawLinks } from "./links.js";
import { drawForm } from "./lobby-form.js";
import { refresh, subscribe, update } from "./lobby-store.js";
import { drawTables } from "./lobby-tables.js";
import { capitalised } from "./words.js";

/** The elements that have been scrolled to. @type {WeakSet<Element>} */
const shown = new WeakSet();

/** @param {Element} element */
function bringIntoSight(element) {
  if (!shown.has(element)) element.scrollIntoView({ block: "nearest" });
  shown.add(element);
}

/** @param {Lobby} lobby @param {Listed} game */
function drawGame({ chosen }, game) {
  const choose = () => update({ chosen: game.id, invitation: null, error: null, faults: {} });
  const contents =
    "error" in game
      ? [html("b", {}, game.name), html("small", {}, "has a mistake")]
      : [
          html("b", {}, game.name),
          html("small", {}, `${[...new Set(game.players)].join("–")} players`),
          html("span", {}, game.about),
        ];
  return button(contents, choose, { "data-game": game.id, "aria-pressed": String(game.id === chosen) });
}

/** @param {string} error @param {Child} [way] */
function drawError(error, way) {
  const text = error.includes("\n") ? html("pre", { tabindex: 0 }, error) : html("p", {}, capitalised(error));
  return html("div", { key: error, id: "error", class: "sheet", role: "alert", hook: bringIntoSight }, text, way);
}

/** @param {Lobby} lobby */
function drawSetting(lobby) {
  const { games, chosen, invitation, error, faults, addresses, copied } = lobby;
  const game = games?.find(({ id }) => id === chosen);
  const again = button("Try again", () => void refresh());
  if (invitation) {
    const links = drawLinks({ ...invitation, addresses, copied }, (link) => update({ copied: link }));
    return html(
      "section",
      { id: "invitation", class: "sheet", hook: bringIntoSight },
      html("h2", {}, "The table is set"),
      links,
    );
  }
  if (game && "error" in game)
    return drawError(game.error, [
      html("p", {}, "Mend that in the game's files. Tables in play go on as they were."),
      again,
    ]);
  const fault = Object.values(faults)
    .map((text) => `${capitalised(text)}.`)
    .join(" ");
  return [game && drawForm(lobby, game), fault ? drawError(fault) : error && drawError(error, !game && again)];
}

/** @param {Lobby} lobby */
function drawLobby(lobby) {
  return [
    html(
      "header",
      {},
      html("h1", {}, "Turnwright"),
      html("p", {}, "Pick a game, fill the seats, and send the links round."),
    ),
    html(
      "main",
      {},
      drawTables(lobby),
      html(
        "nav",
        { id: "games", "aria-label": "Games" },
        lobby.games?.map((game) => drawGame(lobby, game)),
      ),
      html("div", { id: "setting" }, drawSetting(lobby)),
    ),
  ];
}

subscribe((lobby) => render(document.body, drawLobby(lobby)));
// That includes coming back to it from a table.
addEventListener("pageshow", refresh);
