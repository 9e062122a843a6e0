// Turns a state's beats into steps to be shown, and says how long each deserves.

/** In milliseconds, at the usual pace. */
const DWELL = { moment: 1700, dice: 1400, cleared: 1300, card: 600, piece: 380, line: 550, heading: 200, other: 50 };
/** A square of a track is one of many in a move. */
const ALONG_A_TRACK = 130;

/** @param {View} view @param {Beat} beat @returns {View} */
function after(view, { phases, panels, pieces, gone }) {
  const changed = new Map(panels.map((panel) => [panel.id, panel]));
  const fresh = (/** @type {Panel} */ panel) => changed.get(panel.id) ?? panel;
  const byId = new Map([...view.pieces, ...pieces].map((piece) => [piece.panel.id, piece]));
  gone.forEach((id) => byId.delete(id));
  const [table, seats, cells] = [fresh(view.table), view.seats.map(fresh), view.cells.map(fresh)];
  return { ...view, phases, table, seats, cells, pieces: [...byId.values()], waiting_for: [], outcome: null };
}

/** How many cards everybody can see laid out. @param {View} view */
function cardsLaidOut({ table, seats, cells }) {
  const zones = [table, ...seats, ...cells]
    .flatMap((panel) => panel.zones)
    .filter((zone) => !zone.pile && !zone.stacks);
  return zones.flatMap((zone) => zone.cards).filter((card) => card.face_up).length;
}

/** The pieces that have come to a cell, each with the cell that it was in. @param {View} before @param {View} view */
function movedPieces(before, view) {
  const was = new Map(before.pieces.map((piece) => [piece.panel.id, piece.cell]));
  const moves = view.pieces.map((piece) => ({ piece, from: was.get(piece.panel.id) ?? null }));
  return moves.filter(({ piece, from }) => piece.cell !== null && piece.cell !== from);
}

/** A card dealt or a count changed is told by the engine, with an arrow. @param {LogLine} line */
export function isBookkeeping({ text }) {
  return text.includes(" → ");
}

/** A line that must not flash past. @param {LogLine} line */
export function isNotable({ moment, dice }) {
  return Boolean(moment || dice);
}

/** @param {Scene} scene @param {LogLine[]} told @param {View} before @param {View} view */
function dwellOn(scene, told, before, view) {
  if (told.some(({ moment }) => moment)) return DWELL.moment;
  if (told.some(({ dice }) => dice)) return DWELL.dice;
  if (cardsLaidOut(view) > cardsLaidOut(before)) return DWELL.card;
  if (movedPieces(before, view).length > 0) return scene.board.layout === "track" ? ALONG_A_TRACK : DWELL.piece;
  const dice = (/** @type {View} */ { pieces }) => JSON.stringify(pieces.filter(({ is_die }) => is_die));
  if (dice(before) !== dice(view)) return DWELL.piece;
  if (told.some((line) => !line.heading && !isBookkeeping(line))) return DWELL.line;
  return told.some(({ heading }) => heading) ? DWELL.heading : DWELL.other;
}

/**
 * The first step is where play stood before, and the last is the state's own view.
 * @param {Scene} scene @param {State} state @param {LogLine[]} log the whole of it
 * @returns {Step[]}
 */
export function stepsOf(scene, state, log) {
  /** @type {Step[]} */
  const steps = [];
  for (const beat of state.beats) {
    const last = steps.at(-1);
    const view = after(last?.view ?? state.view, beat);
    const dwell = last ? dwellOn(scene, log.slice(last.lines, beat.lines), last.view, view) : 0;
    steps.push({ view, lines: beat.lines, dwell });
  }
  // Cards that have just been laid out, such as a whole trick, are left in sight before they are cleared away.
  let hasNewCards = false;
  steps.slice(1).forEach(({ view }, at) => {
    const change = cardsLaidOut(view) - cardsLaidOut(steps[at].view);
    if (change < 0 && hasNewCards) steps[at].dwell = Math.max(steps[at].dwell, DWELL.cleared);
    if (change !== 0) hasNewCards = change > 0;
  });
  const end = steps.length > 1 && steps.at(-1)?.lines === log.length ? steps.pop() : undefined;
  return [...steps, { view: state.view, lines: log.length, dwell: end?.dwell ?? 0 }];
}

/**
 * The trails, with what has moved between two views.
 * @param {Map<string, Trail>} trails
 * @param {View} before
 * @param {View} view
 */
export function trailsAfter(trails, before, view) {
  const moves = movedPieces(before, view);
  if (moves.length === 0) return trails;
  const next = new Map(trails);
  const latestOwner = [...trails.values()].at(-1)?.owner;
  // Each side's latest move is marked, and its earlier one no longer.
  for (const [id, { owner }] of trails) {
    if (owner !== latestOwner && moves.some(({ piece }) => piece.owner === owner)) next.delete(id);
  }
  for (const { piece, from } of moves) {
    const cells = next.get(piece.panel.id)?.cells ?? (from === null ? [] : [from]);
    next.delete(piece.panel.id);
    next.set(piece.panel.id, { owner: piece.owner, cells: [...cells, piece.cell ?? ""] });
  }
  return next;
}
