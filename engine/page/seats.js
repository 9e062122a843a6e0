// Each seat's values and things: one's own in full, and rivals' as fully as there is room for.

import { choose, narrow, showDialog } from "./actions.js";
import { answering } from "./clicks.js";
import { button, classes, html } from "./dom.js";
import { densityOf } from "./fit.js";
import { hint, painted, seatColour, seatName } from "./look.js";
import { choicesOf } from "./offer.js";
import { drawDice, drawReserve } from "./reserve.js";
import { update } from "./store.js";
import { valueChips } from "./values.js";
import { toggled } from "./words.js";
import { drawCount, drawZone, heldIn, isCounted, isEmpty, isLit } from "./zones.js";

/** Where an owner has more pieces with values than this, those on the board show theirs when they are clicked. */
const MOST_SHEETS = 3;

/** @param {Table} table @param {Panel} panel */
function chooser({ prompt, offer }, { id, label }) {
  const choice = prompt?.choices.find(({ holder }) => holder === id);
  const attributes = { class: "chooser", ...answering(prompt, choice?.name ?? id) };
  if (offer.movers.some((mover) => mover.id === id)) return button("Move", () => narrow(id, null), attributes);
  return (
    choice &&
    button("Choose", () => choose(choice), {
      ...attributes,
      "data-choice": choice.name,
      "aria-label": `Choose ${label}`,
    })
  );
}

/** @param {Table} table @param {number | null} owner */
export function piecesOf({ view }, owner) {
  return view.pieces.filter((piece) => piece.owner === owner);
}

/** The pieces whose values are shown with their owner's. @param {Piece[]} pieces */
function withSheets(pieces) {
  const hasValues = (/** @type {Piece} */ { panel }) => panel.values.length + panel.lasting.length > 0;
  const all = pieces.filter((piece) => hasValues(piece) && !piece.is_die && !piece.id);
  return all.filter(({ cell }) => all.length <= MOST_SHEETS || cell === null);
}

/** The values of a panel and of its pieces. @param {Table} table @param {Panel} panel @param {Piece[]} pieces */
export function drawValues(table, panel, pieces) {
  const sheets = withSheets(pieces);
  const drawSheet = (/** @type {Piece} */ { panel: own, owner }) => {
    const [chips, pick] = [valueChips(table.scene, own), chooser(table, own)];
    const title = (sheets.length > 1 || pick || owner === null) && html("h3", {}, own.label, " ", pick);
    return chips.length > 0 && html("div", { key: own.id, class: classes("sheet", title && "titled") }, title, chips);
  };
  return [valueChips(table.scene, panel), sheets.map(drawSheet)];
}

/** A seat's zones that are not drawn in the middle of the table. @param {Table} table @param {Panel} panel */
function zonesOf(table, panel) {
  const zones = panel.zones.filter(({ name }) => hint(table.scene.look.zones, name) !== "centre");
  return zones.map((zone) => heldIn(table, panel, zone)).filter((held) => !isEmpty(held));
}

/** @param {Table} table @param {number} seat */
function drawStatus({ view }, seat) {
  const status = (/** @type {string} */ mark, /** @type {string} */ text) =>
    html("span", { class: "status", role: "img", title: text, "aria-label": text }, mark);
  if (view.outcome?.winners.includes(seat)) return status("★", "winner");
  if (view.ready.includes(seat)) return status("✓", "ready");
  return view.waiting_for.includes(seat) ? status("►", "to act") : html("span", { class: "status" });
}

/** @param {Table} table @param {number} seat */
function drawName({ scene, state }, seat) {
  const { symbol, player, name, called } = scene.seats[seat];
  const who = [!called.includes(name) && name, seat === state.seat ? "you" : player !== "human" && "bot"]
    .filter(Boolean)
    .join(", ");
  return [
    html("span", { class: "token", "aria-hidden": "true" }, symbol),
    html("span", { class: "called" }, called),
    html("small", { title: player }, who),
  ];
}

/** @param {Table} table @param {number} seat @param {string} form @param {Child} contents */
function seatSection({ scene, view }, seat, form, contents) {
  const isActing = view.waiting_for.includes(seat) && !view.ready.includes(seat);
  const attributes = { key: seat, class: classes("seat", form, isActing && "acting"), "data-seat": seat };
  return html("div", { ...attributes, ...painted(seatColour(scene, seat)) }, contents);
}

/** @param {Table} table @param {number} seat @param {(zone: Zone) => CardSize} sizeOf @param {Child} name */
function inFull(table, seat, sizeOf, name) {
  const [panel, pieces] = [table.view.seats[seat], piecesOf(table, seat)];
  const zones = zonesOf(table, panel);
  const counts = zones.filter((held) => isCounted(table.scene, held));
  const things = [
    ...drawDice(table, pieces),
    ...zones.filter((held) => !counts.includes(held)).map((held) => drawZone(table, held, sizeOf(held.zone))),
    drawReserve(table, pieces),
  ];
  const summary = [drawValues(table, panel, pieces), counts.map((held) => drawCount(table, held, "small"))];
  return [
    html("div", { class: "summary" }, name, chooser(table, panel), drawStatus(table, seat), summary),
    things.some(Boolean) && html("div", { class: "zones" }, things),
  ];
}

/** @param {Table} table @param {number} seat */
function showSeat({ scene }, seat) {
  const draw = (/** @type {Table} */ table) => {
    const isFolded = table.foldedSeats.includes(seat);
    const fold = () => update({ foldedSeats: toggled(table.foldedSeats, seat), dialog: null });
    return [
      seatSection(
        table,
        seat,
        "close",
        inFull({ ...table, prompt: null }, seat, () => "large", null),
      ),
      html("p", {}, button(isFolded ? "Unfold on the table" : "Fold to a line on the table", fold)),
    ];
  };
  showDialog(seatName(scene, seat), draw);
}

/**
 * What can be chosen is shown however far a rival is folded.
 * @param {Table} table
 * @param {number} seat
 * @param {Density["rivals"]} form
 * @param {Child} name
 */
function folded(table, seat, form, name) {
  const { scene } = table;
  const [panel, pieces] = [table.view.seats[seat], piecesOf(table, seat)];
  const zones = zonesOf(table, panel);
  const isShown = (/** @type {(typeof zones)[0]} */ held) =>
    isLit(held) || (form === "brief" && !isCounted(scene, held));
  const counted = zones.filter((held) => !isShown(held) && !held.zone.pile);
  const chips = [panel, ...withSheets(pieces).map((piece) => piece.panel)].flatMap((own) =>
    valueChips(scene, own, true),
  );
  const counts = counted.map(({ zone }) =>
    html("span", { class: "value" }, html("small", {}, zone.label), html("b", {}, zone.cards.length)),
  );
  const litPieces = pieces.filter((piece) => choicesOf(table, piece).length > 0);
  const things = [
    ...drawDice(table, form === "brief" ? pieces : litPieces),
    ...zones.filter(isShown).map((held) => (isCounted(scene, held) ? drawCount : drawZone)(table, held, "small")),
    drawReserve(table, litPieces),
  ];
  return [
    html(
      "div",
      { class: "summary" },
      name,
      chooser(table, panel),
      drawStatus(table, seat),
      html("div", { class: "glance" }, chips, counts),
    ),
    things.some(Boolean) && html("div", { class: "zones" }, things),
  ];
}

/** In order of play, from the viewer's left. @param {Table} table */
export function rivalsOf({ scene, state }) {
  const seats = scene.seats.map((_, step) => ((state.seat ?? -1) + 1 + step) % scene.seats.length);
  return seats.filter((seat) => seat !== state.seat);
}

/** @param {Table} table */
export function drawRivals(table) {
  const { rivals } = densityOf(table);
  const drawRival = (/** @type {number} */ seat) => {
    const form = table.foldedSeats.includes(seat) ? "line" : rivals;
    const name = html(
      "h2",
      {},
      button(drawName(table, seat), () => showSeat(table, seat), { title: "See all of this seat" }),
    );
    const isOpen = form === "large" || form === "medium" || form === "small";
    return seatSection(
      table,
      seat,
      isOpen ? "open" : "folded",
      isOpen ? inFull(table, seat, () => form, name) : folded(table, seat, form, name),
    );
  };
  const seats = rivalsOf(table);
  return seats.length > 0 && html("section", { id: "others", "aria-label": "Other players" }, seats.map(drawRival));
}

/** @param {Table} table */
export function drawOwnSeat(table) {
  const { seat } = table.state;
  if (seat === null) return null;
  const { own, hand } = densityOf(table);
  const isHand = (/** @type {Zone} */ { name, cards }) =>
    hint(table.scene.look.zones, name) !== "side" && cards.some((card) => !card.face_up && card.id !== null);
  const contents = inFull(table, seat, (zone) => (isHand(zone) ? hand : own), html("h2", {}, drawName(table, seat)));
  return html("section", { id: "own", "aria-label": "Your seat" }, seatSection(table, seat, "open", contents));
}
