// The lobby: a game, its mods and options, and who sits where.

import { fill, html, part } from "./dom.js";
import { linkList, remember, remembered } from "./links.js";

const HUMAN = "human";
const PACES = { "At once": 0, Brisk: 250, Easy: 600, Slow: 1500 };

/** @param {string} path @param {object} [body] */
async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {() => Promise<void>} work */
function attempt(work) {
  fill(part("error"));
  work().catch((error) => fill(part("error"), error.message));
}

/** @param {string} label @param {Child} control @param {Child} [about] */
function field(label, control, about) {
  return html("label", {}, html("span", {}, label), control, about && html("small", {}, about));
}

/** @param {string[]} values @param {string} chosen @param {Record<string, string>} attributes */
function menu(values, chosen, attributes) {
  return html("select", attributes, values.map((value) => html("option", { selected: value === chosen }, value)));
}

/** @param {RuleOption} option */
function optionField({ name, type, value, min, max, one_of, about }) {
  const attributes = { name: `option-${name}` };
  const control = type === "flag" ? html("input", { ...attributes, type: "checkbox", checked: value === true })
    : type === "text" && one_of.length ? menu(one_of, String(value), attributes)
    : html("input", { ...attributes, type: type === "number" ? "number" : "text", value: String(value), min, max });
  return field(name.replaceAll("_", " "), control, about);
}

/** @param {Offering} game */
function showForm(game) {
  const form = /** @type {HTMLFormElement} */ (part("order"));
  const read = () => new FormData(form);
  const texts = (/** @type {string} */ name) => read().getAll(name).map(String);
  const [seats, options] = [html("div", { class: "seats" }), html("div")];
  let offered = game;
  const showSeats = (/** @type {number} */ count) => {
    const [players, names] = [texts("seat"), texts("name")];
    const usual = offered.bots.includes("scripted") ? "scripted" : "search";
    fill(seats, Array.from({ length: count }, (_, seat) => field(`Seat ${seat + 1}`, [
      menu([HUMAN, ...offered.bots], players[seat] ?? (seat ? usual : HUMAN), { name: "seat" }),
      html("input", { name: "name", value: names[seat], maxlength: 30, placeholder: "Name (optional)", "aria-label": `Name in seat ${seat + 1}` }),
    ])));
  };
  const changeMods = () => attempt(async () => {
    offered = await ask("/api/preview", { game: game.id, mods: texts("mod") });
    fill(options, offered.options.map(optionField));
    showSeats(texts("seat").length);
  });
  const [fewest, most] = game.players;
  const players = menu(Array.from({ length: most - fewest + 1 }, (_, more) => String(fewest + more)), String(game.usual_players), { name: "players" });
  players.onchange = () => showSeats(Number(players.value));
  const mods = game.mods.filter(({ id }) => !game.mods_in_force.includes(id));
  fill(form,
    html("h2", {}, game.name), html("p", {}, game.about, game.mods_in_force.length > 0 && ` With ${game.mods_in_force.join(", ")}.`),
    html("fieldset", {}, html("legend", {}, "Seats"), fewest < most && field("Players", players), seats,
      field("Hot seat", html("input", { type: "checkbox", name: "hot-seat" }), "The people share one screen."),
      field("Bots' pace", menu(Object.keys(PACES), "Easy", { name: "pace" }))),
    mods.length > 0 && html("fieldset", {}, html("legend", {}, "Mods"),
      mods.map(({ id, about }) => field(id, html("input", { type: "checkbox", name: "mod", value: id, onchange: changeMods }), about))),
    html("details", {}, html("summary", {}, "Rule options and seed"), options,
      field("Seed", html("input", { type: "number", name: "seed", min: 0 }), "Leave it empty for a fair game: the seed decides every card and die.")),
    html("button", { class: "primary" }, "Set the table"));
  showSeats(game.usual_players);
  fill(options, game.options.map(optionField));
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => setTable(game.id, offered, read()));
  };
}

/** @param {string} id @param {Offering} game @param {FormData} form */
async function setTable(id, game, form) {
  const given = game.options.map((option) => ({ option, text: option.type === "flag" ? String(form.has(`option-${option.name}`)) : form.get(`option-${option.name}`) }));
  const names = form.getAll("name").map(String);
  /** @type {Links} */
  const links = await ask("/api/tables", {
    game: id, mods: form.getAll("mod"), seats: form.getAll("seat"), names, hot_seat: form.has("hot-seat"),
    options: Object.fromEntries(given.filter(({ option, text }) => text !== String(option.value)).map(({ option, text }) => [option.name, text])),
    pace: PACES[/** @type {keyof PACES} */ (form.get("pace"))], seed: form.get("seed") ? Number(form.get("seed")) : null,
  });
  remember(game.name, links);
  const seatLinks = links.seats.filter((link) => link !== null);
  if (seatLinks.length < 2) return location.assign(links.hot_seat ?? seatLinks[0] ?? links.host);
  fill(part("invitation"), html("h2", {}, "The table is set"), linkList(links, (seat) => names[seat] || `Seat ${seat + 1}`));
  part("invitation").scrollIntoView();
}

/** @param {Offering} game */
function gameButton(game) {
  const choose = () => {
    for (const other of part("games").children) other.setAttribute("aria-pressed", String(other === element));
    fill(part("invitation"));
    fill(part("error"), game.error);
    if (game.error) fill(part("order"));
    else showForm(game);
  };
  const players = game.players && [...new Set(game.players)].join("–") + " players";
  const element = html("button", { type: "button", "data-game": game.id, onclick: choose }, html("b", {}, game.name), html("small", {}, players), html("span", {}, game.about));
  return element;
}

attempt(async () => {
  /** @type {Offering[]} */
  const games = await ask("/api/games");
  const buttons = games.map(gameButton);
  fill(part("games"), buttons);
  buttons[0]?.click();
  const tables = remembered().map(({ name, when, links }) => html("li", {}, html("a", { href: links.hot_seat ?? links.seats.find(Boolean) ?? links.host }, name), ` ${when} · `, html("a", { href: links.host }, "host")));
  fill(part("recent"), tables.length > 0 && [html("h2", {}, "Your tables"), html("ul", {}, tables)]);
});
