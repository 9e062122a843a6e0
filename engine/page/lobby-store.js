// The lobby's one store, and what changes it.

import { get, post } from "./api.js";
import { forget, linkOf, remember, rememberedTables } from "./remembered.js";
import { spaced } from "./words.js";

export const HUMAN = "human";
/** How long a bot waits after something has happened, in milliseconds. @type {Record<string, number>} */
export const BOT_PACES = { "At once": 0, Brisk: 250, Easy: 600, Slow: 1500 };
const ON_LETTER_PAPER = /-(US|CA|MX|PH|CL|CO)$/;
const LARGEST_SEED = 2n ** 64n - 1n;
/** So many links fit in one request. */
const LINKS_A_REQUEST = 200;

/** @type {Lobby} */
let lobby = {
  games: null,
  chosen: null,
  previews: {},
  forms: {},
  areOptionsOpen: false,
  isBusy: false,
  error: null,
  faults: {},
  invitation: null,
  tables: [],
  whereabouts: {},
  removing: null,
  addresses: [],
  copied: null,
};
/** @type {(lobby: Lobby) => void} */
let listener = () => {};

/** @param {typeof listener} onChange */
export function subscribe(onChange) {
  listener = onChange;
}

/** @param {Partial<Lobby>} changes */
export function update(changes) {
  lobby = { ...lobby, ...changes };
  listener(lobby);
}

/** @param {() => Promise<void>} work */
async function attempt(work) {
  update({ error: null });
  await work().catch((error) => update({ error: error.message, isBusy: false }));
}

/**
 * What has been filled in for a game, over its usual settings.
 * @param {Lobby} lobby
 * @param {Offering} game
 * @returns {Form}
 */
export function formOf({ forms }, game) {
  const usual = {
    seats: [],
    names: [],
    mods: [],
    options: {},
    hotSeat: false,
    takeBacks: false,
    pace: "Easy",
    seed: "",
  };
  const form = forms[game.id] ?? { ...usual, players: game.usual_players };
  const players = Math.max(game.players[0], Math.min(game.players[1], form.players));
  const usualBot = game.bots.includes("scripted") ? "scripted" : "search";
  const playerOf = (/** @type {number} */ seat) => [HUMAN, ...game.bots].find((name) => name === form.seats[seat]);
  return {
    ...form,
    players,
    seats: Array.from({ length: players }, (_, seat) => playerOf(seat) ?? (seat ? usualBot : HUMAN)),
  };
}

/** @param {Offering} game @param {Partial<Form>} changes */
export function fillIn(game, changes) {
  update({ forms: { ...lobby.forms, [game.id]: { ...formOf(lobby, game), ...changes } }, faults: {} });
}

/** A mod may add options and bots, or change their defaults. @param {Offering} game @param {string[]} mods */
export function chooseMods(game, mods) {
  fillIn(game, { mods });
  return attempt(async () => {
    const preview = await post("/api/preview", { game: game.id, mods });
    if (lobby.forms[game.id].mods === mods) update({ previews: { ...lobby.previews, [game.id]: preview } });
  });
}

/** @param {RuleOption} option @param {string} typed */
function faultIn({ name, type, min, max }, typed) {
  const isInRange =
    /^-?\d+$/.test(typed.trim()) && Number(typed) >= (min ?? -Infinity) && Number(typed) <= (max ?? Infinity);
  const range = [min !== null && ` from ${min}`, max !== null && ` up to ${max}`].filter(Boolean).join("");
  return type === "number" && !isInRange ? `${spaced(name)} must be a whole number${range}` : undefined;
}

/** @param {Offering} game @param {Form} form @returns {Record<string, string>} */
function faultsIn(game, { options, seed }) {
  const isSeed = /^\d*$/.test(seed.trim()) && BigInt(seed.trim()) <= LARGEST_SEED;
  const faults = game.options.map((option) => [
    `option-${option.name}`,
    option.name in options && faultIn(option, options[option.name]),
  ]);
  faults.push(["seed", !isSeed && `the seed must be empty, or a whole number from 0 up to ${LARGEST_SEED}`]);
  return Object.fromEntries(faults.filter(([, fault]) => fault));
}

/** @param {Offering} game @param {Form} form @returns {Order} */
function orderOf(game, form) {
  const options = game.options.flatMap(({ name }) => (name in form.options ? [[name, form.options[name].trim()]] : []));
  return {
    game: game.id,
    mods: form.mods,
    seats: form.seats,
    names: form.seats.map((_, seat) => form.names[seat] ?? ""),
    options: Object.fromEntries(options),
    hot_seat: form.hotSeat,
    take_backs: form.takeBacks,
    pace: BOT_PACES[form.pace],
    seed: form.seed.trim() || null,
  };
}

/** The page of print-and-play sheets for the game as the form has it. @param {Offering} game @param {Form} form */
export function printLink(game, form) {
  const { mods, options } = orderOf(game, form);
  const query = new URLSearchParams([
    ["game", game.id],
    ["players", String(form.players)],
    ["paper", ON_LETTER_PAPER.test(navigator.language) ? "letter" : "a4"],
    ...mods.map((id) => ["mod", id]),
    ...Object.entries(options).map(([name, value]) => [`option-${name}`, String(value)]),
  ]);
  return `/print?${query}`;
}

/** @param {Offering} game */
export function setTable(game) {
  const form = formOf(lobby, game);
  const faults = faultsIn(game, form);
  if (lobby.isBusy) return;
  if (Object.keys(faults).length > 0) return update({ faults, areOptionsOpen: true });
  update({ isBusy: true });
  return attempt(async () => {
    /** @type {Links} */
    const links = await post("/api/tables", orderOf(game, form));
    remember(links.host, { name: game.name, links });
    const seatLinks = links.seats.filter((link) => link !== null);
    if (seatLinks.length < 2) return location.assign(links.hot_seat ?? seatLinks[0] ?? links.host);
    const names = form.seats.map((_, seat) => form.names[seat]?.trim() || `Seat ${seat + 1}`);
    update({ invitation: { links, names }, isBusy: false });
    await lookUpTables();
  });
}

/** @param {string} link */
export function removeTable(link) {
  forget(link);
  update({ tables: rememberedTables(), removing: null });
}

async function lookUpTables() {
  update({ tables: rememberedTables() });
  const links = lobby.tables.map(linkOf);
  for (let from = 0; from < links.length; from += LINKS_A_REQUEST) {
    const some = links.slice(from, from + LINKS_A_REQUEST);
    /** @type {Whereabouts[]} */
    const found = await post("/api/summaries", some);
    update({ whereabouts: { ...lobby.whereabouts, ...Object.fromEntries(some.map((link, at) => [link, found[at]])) } });
  }
}

/** Asks the server afresh. What has been filled in stays. */
export function refresh() {
  const listGames = async () => {
    const [games, addresses] = await Promise.all([get("/api/games"), get("/api/addresses")]);
    update({ games, addresses, chosen: lobby.chosen ?? games[0]?.id });
  };
  update({ isBusy: false });
  return attempt(async () => void (await Promise.all([listGames(), lookUpTables()])));
}
