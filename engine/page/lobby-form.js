// Setting a table: who sits where, and the game's mods and options.

import { html } from "./dom.js";
import { BOT_PACES, HUMAN, chooseMods, fillIn, formOf, printLink, setTable, update } from "./lobby-store.js";
import { capitalised, spaced, toggled, words } from "./words.js";

/** What the players that every game has are called here. @type {Record<string, string>} */
const PLAYERS = { [HUMAN]: "A person", search: "Bot that searches", random: "Bot that plays at random" };

/** @param {string} label @param {Child} control @param {Child} [about] */
function field(label, control, about) {
  return html("label", {}, html("span", {}, capitalised(label)), control, about && html("small", {}, about));
}

/** @param {string} value @param {(value: string) => void} onChange @returns {Attributes} */
function bound(value, onChange) {
  return {
    value,
    oninput: (/** @type {Event} */ { target }) => onChange(/** @type {HTMLInputElement} */ (target).value),
  };
}

/** @param {string[]} values @param {Attributes} attributes @param {(value: string) => string} label */
function menu(values, attributes, label = (value) => value) {
  return html(
    "select",
    attributes,
    values.map((value) => html("option", { value }, label(value))),
  );
}

/** @param {boolean} checked @param {() => unknown} toggle @param {Attributes} attributes */
function tick(checked, toggle, attributes) {
  return html("input", { type: "checkbox", checked, onchange: () => void toggle(), ...attributes });
}

/** @param {Lobby} lobby @param {Offering} game @param {Form} form @param {RuleOption} option */
function optionField({ faults }, game, form, { name, type, value, min, max, one_of, about }) {
  const typed = form.options[name] ?? words(value);
  const set = (/** @type {string} */ text) => fillIn(game, { options: { ...form.options, [name]: text } });
  const attributes = { name: `option-${name}`, "aria-invalid": `option-${name}` in faults && "true" };
  if (type === "flag")
    return field(
      spaced(name),
      tick(typed === "true", () => set(String(typed !== "true")), attributes),
      about,
    );
  if (type === "text" && one_of.length > 0)
    return field(spaced(name), menu(one_of, { ...attributes, ...bound(typed, set) }), about);
  const kind = type === "number" && { inputmode: (min ?? -1) >= 0 && "numeric", size: 6 };
  const range = min !== null && max !== null && ` (${min} to ${max})`;
  return field(spaced(name), html("input", { ...attributes, ...kind, ...bound(typed, set) }), [about, range]);
}

/** @param {Offering} game @param {Form} form */
function drawSeats(game, form) {
  const [fewest, most] = game.players;
  const counts = Array.from({ length: most - fewest + 1 }, (_, more) => String(fewest + more));
  const people = form.seats.filter((player) => player === HUMAN).length;
  const drawSeat = (/** @type {string} */ player, /** @type {number} */ seat) => {
    const setPlayer = bound(player, (value) => fillIn(game, { seats: form.seats.with(seat, value) }));
    const setName = bound(form.names[seat] ?? "", (value) =>
      fillIn(game, { names: Object.assign([...form.names], { [seat]: value }) }),
    );
    return html(
      "div",
      { class: "seat" },
      field(
        `Seat ${seat + 1}`,
        menu([HUMAN, ...game.bots], { name: "seat", ...setPlayer }, (name) => PLAYERS[name] ?? `Bot: ${name}`),
      ),
      html("input", {
        name: "name",
        maxlength: 30,
        placeholder: "Name (optional)",
        "aria-label": `Name in seat ${seat + 1}`,
        ...setName,
      }),
    );
  };
  const setCount = bound(String(form.players), (value) => fillIn(game, { players: Number(value) }));
  const takeBacks =
    people > 1
      ? "An answer can be taken back if everybody agrees."
      : "You can take an answer back even after seeing what came of it.";
  return html(
    "fieldset",
    {},
    html("legend", {}, "Seats"),
    fewest < most && field("Players", menu(counts, { name: "players", ...setCount })),
    form.seats.map(drawSeat),
    field(
      "Hot seat",
      tick(form.hotSeat, () => fillIn(game, { hotSeat: !form.hotSeat }), { name: "hot-seat" }),
      "The people share one screen.",
    ),
    field(
      "Take-backs",
      tick(form.takeBacks, () => fillIn(game, { takeBacks: !form.takeBacks }), { name: "take-backs" }),
      takeBacks,
    ),
    field(
      "Bots' pace",
      menu(Object.keys(BOT_PACES), { name: "pace", ...bound(form.pace, (pace) => fillIn(game, { pace })) }),
    ),
  );
}

/** @param {Lobby} lobby @param {Offering} plain the game as it is without the mods that are ticked */
export function drawForm(lobby, plain) {
  const game = lobby.previews[plain.id] ?? plain;
  const form = formOf(lobby, game);
  const mods = plain.mods.filter(({ id }) => !plain.mods_in_force.includes(id));
  const drawMod = (/** @type {OfferedMod} */ { id, about }) =>
    field(
      id,
      tick(form.mods.includes(id), () => chooseMods(game, toggled(form.mods, id)), { name: "mod", value: id }),
      about,
    );
  const seed = { name: "seed", inputmode: "numeric", "aria-invalid": "seed" in lobby.faults && "true" };
  const unless = (/** @type {() => unknown} */ act) => (/** @type {Event} */ event) => {
    event.preventDefault();
    act();
  };
  return html(
    "form",
    { id: "order", class: "sheet", onsubmit: unless(() => setTable(game)) },
    html("h2", {}, game.name),
    html("p", {}, game.about, plain.mods_in_force.length > 0 && ` With ${plain.mods_in_force.join(", ")}.`),
    drawSeats(game, form),
    mods.length > 0 && html("fieldset", {}, html("legend", {}, "Mods"), mods.map(drawMod)),
    html(
      "details",
      { open: lobby.areOptionsOpen },
      html(
        "summary",
        { onclick: unless(() => update({ areOptionsOpen: !lobby.areOptionsOpen })) },
        "Rule options and seed",
      ),
      game.options.map((option) => optionField(lobby, game, form, option)),
      field(
        "Seed",
        html("input", { ...seed, ...bound(form.seed, (text) => fillIn(game, { seed: text })) }),
        "Leave it empty for a fair game: the seed decides every card and die.",
      ),
    ),
    html("button", { class: "primary", "aria-disabled": lobby.isBusy && "true" }, "Set the table"),
    html("a", { id: "print", class: "button", href: printLink(game, form), target: "_blank" }, "Print"),
  );
}
