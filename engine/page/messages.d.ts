// What the server and the page send each other. engine/server/page_types.rs makes this from the Rust types.

type Badge = {
/**
 * The field's.
 */
name: string, label: string,
/**
 * Empty for a flag, which its label tells.
 */
value: Array<Run>, };

type Beat = {
/**
 * How many lines the log has by now.
 */
lines: number, phases: Array<string>,
/**
 * The table's, seats' and cells' panels that differ.
 */
panels: Array<Panel>,
/**
 * The pieces that differ or are new, and the stable names of those that are gone.
 */
pieces: Array<Piece>, gone: Array<string>, };

type Board = { name: string, label: string, owner: number | null, layout: Layout, grows: boolean, first: number, count: number,
/**
 * The bearing of each side of a cell, in degrees clockwise from straight up.
 */
sides: Array<number>, picture: BoardPicture | null, };

type BoardPage = {
/**
 * Its place among the scene's.
 */
board: number,
/**
 * The width of a cell.
 */
cell: number,
/**
 * It lies on its side.
 */
is_turned: boolean,
/**
 * The part that is printed, overlap and all, in cell widths: left, top, width and height.
 */
window: [number, number, number, number],
/**
 * How much of that, at the right and at the foot, goes under the next page.
 */
overlap: [number, number], };

type BoardPicture = {
/**
 * Among the scene's pictures.
 */
place: number,
/**
 * Left, top, width and height.
 */
area: [number, number, number, number], };

type Boards = {
/**
 * That of the first board.
 */
layout: Layout,
/**
 * Cells hold cards.
 */
has_tiles: boolean, cells: Array<Cell>, boards: Array<Board>, edges: Array<Edge>,
/**
 * Those that have a colour.
 */
regions: { [key in string]: Array<number> }, };

type Card = {
/**
 * Its id in the card list.
 */
id: string | null,
/**
 * Its name.
 */
name: string,
/**
 * Its fields, in a few words.
 */
summary: string,
/**
 * Its text.
 */
text: string,
/**
 * What its back shows.
 */
back: string,
/**
 * Everybody sees it.
 */
face_up: boolean,
/**
 * The values that play has given it.
 */
values: Array<Value>,
/**
 * In a trick, the seat that played it.
 */
played_by?: number | null, };

type CardFace = { name: string, text: string, back: string,
/**
 * The value of the field that picks its colour.
 */
sort: string | null,
/**
 * All its fields that are not internal, wherever they are placed.
 */
numbers: Array<CardNumber>, words: Array<string>, slots: Slots,
/**
 * Its place among the scene's pictures.
 */
picture: number | null, };

type CardNumber = { name: string, label: string, value: JsonValue, };

type Cell = { name: string, short_name: string,
/**
 * Its field `label` or `name`.
 */
label?: string, at: [number, number], outline: Array<[number, number]> | null, section: string | null, terrain: string | null, fields: { [key in string]: string }, links: Array<number>, };

type Chart = { id: string, name: string, rule: string,
/**
 * What picks the row, and what picks the column.
 */
roll: string | null, column: string | null, columns: Array<string> | null, shift: string | null, rows: Array<ChartRow>, legend: { [key in string]: string }, origin: string, changes: Array<JsonValue>, };

type ChartCell = { value: JsonValue, source: string, origin: string, };

type ChartPart = {
/**
 * Its place among the scene's.
 */
chart: number, from: number, to: number,
/**
 * As a share of the page's.
 */
width: number, };

type ChartRow = { heading: string, cells: Array<ChartCell>, };

type Choice = {
/**
 * The stable name by which it is given and saved.
 */
name: string,
/**
 * What a player reads.
 */
label: string,
/**
 * More about it, such as a card's text; may be empty.
 */
about: string,
/**
 * A rule frowns on it, but allows it.
 */
warning: string | null,
/**
 * What a person is asked before it is taken, if the rules want them to be sure.
 */
confirm?: string | null,
/**
 * What may come of it.
 */
risks: Array<Risk>,
/**
 * The card that it stands for: its zone's stable name, and its place among that zone's cards in the seat's view.
 */
card: [string, number] | null,
/**
 * The name of the cell that it stands for or leads to.
 */
cell: string | null,
/**
 * The stable name of the piece or seat that it stands for.
 */
holder: string | null,
/**
 * If it is a move to `cell`, the name of the cell that it starts from.
 */
from?: string | null,
/**
 * If it lays a tile, by how many sides that is turned clockwise from how it lies now.
 */
turns?: number | null, };

type Counted = {
/**
 * Its id in the card list.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * How many.
 */
count: number, };

type Edge = { feature: string, between: [number, number], };

type EditNotice = { "kind": "taken", files: Array<string>, count: number, changes: Array<string>, } | { "kind": "broken", error: string, } | { "kind": "misfit", files: Array<string>, input: number, about: string, answers_lost: number, };

type Forbidden = {
/**
 * The name that it would have had.
 */
name: string,
/**
 * What a player reads.
 */
label: string,
/**
 * Why it is forbidden.
 */
reason: string, };

type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

type Layout = "free" | "grid" | "hexes" | "track";

type Links = { host: string, spectator: string, hot_seat: string | null, seats: Array<string | null>, };

type Listed = Offering | { id: string, name: string, error: string, };

type LogLine = {
/**
 * The words.
 */
text: string,
/**
 * The same words in stretches that say what they name. Empty if they name nothing.
 */
parts?: Array<Span>,
/**
 * It opens a phase, or ends the game.
 */
heading: boolean,
/**
 * Most readers will not want it.
 */
detail: boolean,
/**
 * It tells a result that players should not miss.
 */
moment?: boolean,
/**
 * The workings behind it, such as a rule's id or a chart's row. Each is also a line of detail, just before.
 */
footnotes?: Array<string>,
/**
 * The faces of the dice that it, or its footnotes, tell of.
 */
dice?: Array<number>, };

type Look = {
/**
 * The card field whose value picks a card's colour and icon.
 */
cards_by: string | null,
/**
 * By that field's value, a card's back, a seat's name, a kind of piece, a track section's name, or `board`.
 */
colours: { [key in string]: string },
/**
 * A few characters, by that field's value, a card's id, or the name of a value or field.
 */
icons: { [key in string]: string },
/**
 * By kind of piece.
 */
shapes: { [key in string]: string },
/**
 * Where a zone is drawn, by its name.
 */
zones: Record<string, "centre" | "side" | "folded">,
/**
 * The section of a track before which the finish line lies.
 */
finish: string | null, };

type Lot = {
/**
 * Of each, as it is read.
 */
size: [number, number],
/**
 * In degrees clockwise.
 */
turn: number, slots: Array<PrintedSlot>, };

type Message = { "type": "scene" } & Scene | { "type": "state" } & State | { "type": "accepted", number: number | null, } | { "type": "refused", number: number | null, reason: string, } | { "type": "closed", reason: string, };

type OfferedMod = { id: string, about: string | null, };

type Offering = { id: string, name: string, about: string,
/**
 * The fewest and the most.
 */
players: [number, number], usual_players: number, mods: Array<OfferedMod>, mods_in_force: Array<string>, options: Array<RuleOption>, bots: Array<string>, };

type Order = { game: string, mods: Array<string>, options: { [key in string]: JsonValue }, seats: Array<string>, names: Array<string>, hot_seat: boolean, take_backs: boolean, seed: Seed | null, pace: number | null, };

type Outcome = {
/**
 * The winning seats, from 0; empty for a draw, or if all have lost.
 */
winners: Array<number>,
/**
 * Why, in the rules' words.
 */
reason: string,
/**
 * The result as players are told it, if the rules word it themselves.
 */
sentence?: string | null,
/**
 * A phase hit its limit.
 */
capped: boolean,
/**
 * Everybody has lost.
 */
lost?: boolean, };

type Panel = {
/**
 * Its stable name.
 */
id: string,
/**
 * What a player calls it.
 */
label: string,
/**
 * The values that the viewer can see.
 */
values: Array<Value>,
/**
 * Its zones.
 */
zones: Array<Zone>,
/**
 * The labels of the lasting modifiers and effects on it.
 */
lasting: Array<string>, };

type Paper = "a4" | "letter";

type Paragraph = { runs: Array<Run>, is_flavour: boolean, };

type PictureStyle = "cropped" | "whole" | "alone";

type Pictures = {
/**
 * What each is fetched by.
 */
stamps: Array<string>,
/**
 * Each one's width over its height.
 */
shapes: Array<number>,
/**
 * By a back, a piece, a die's face or a terrain.
 */
named: { [key in string]: number }, icons: { [key in string]: number },
/**
 * By a listed piece's id: its front, and its other side.
 */
pieces: { [key in string]: [number | null, number | null] }, };

type Piece = {
/**
 * Its kind.
 */
kind: string,
/**
 * Its owner.
 */
owner: number | null,
/**
 * The name of its cell.
 */
cell: string | null,
/**
 * How it is drawn.
 */
symbol: string,
/**
 * Its names and values.
 */
panel: Panel,
/**
 * How many of the pieces that the viewer sees lie under it.
 */
height?: number,
/**
 * Its id in its kind's list, if it is from one.
 */
id?: string | null,
/**
 * Its name in that list.
 */
name?: string,
/**
 * The numbers on the side that is up, such as `4-4-3`.
 */
face?: string,
/**
 * Its other fields, in a few words, and its text.
 */
about?: string,
/**
 * Its other side is up.
 */
flipped?: boolean,
/**
 * By how many sides it has been turned clockwise.
 */
turns?: number,
/**
 * A tile's edges as it lies now, clockwise from the north.
 */
edges?: Array<string>,
/**
 * It is a die, whose values are `face` and `kept`.
 */
is_die?: boolean, };

type PrintedItem = { "kind": "card", id: string, } | { "kind": "back", name: string, } | { "kind": "piece", place: number, };

type PrintedPage = { caption: string, } & ({ "kind": "cuts", lots: Array<Lot>, is_reverse: boolean, } | { "kind": "board" } & BoardPage | { "kind": "charts", charts: Array<ChartPart>, } | { "kind": "rules", markdown: string, has_key: boolean, } | { "kind": "record", markdown: string, } | { "kind": "blank" });

type PrintedSlot = { centre: [number, number], item: PrintedItem, };

type Printout = { scene: Scene, paper: [number, number], wishes: Wishes,
/**
 * How far finished cards' and backs' pictures already run past the cut.
 */
art_bleed: number,
/**
 * Each side of each different piece.
 */
pieces: Array<Piece>, pages: Array<PrintedPage>, cards: number, piece_count: number,
/**
 * What somebody who prints it should know.
 */
remarks: Array<string>, };

type Prompt = {
/**
 * Who is asked, from 0.
 */
seat: number,
/**
 * Changes each time that this seat answers, and never because another seat acts.
 */
number: number,
/**
 * The question.
 */
text: string,
/**
 * The same words in stretches that say what they name. Empty if they name nothing.
 */
parts?: Array<Span>,
/**
 * The stable name of the piece whose turn it is, if the seat sees one.
 */
piece?: string | null,
/**
 * A short stable name for this kind of question, if the rules give one.
 */
topic: string,
/**
 * Every legal answer.
 */
choices: Array<Choice>,
/**
 * If it asks for several, the cards picked so far, each as [`Choice::card`] names one.
 */
chosen_cards?: Array<[string, number]>,
/**
 * What cannot be chosen, and why.
 */
forbidden: Array<Forbidden>,
/**
 * The question belongs to an action that has changed nothing yet, and can be withdrawn.
 */
can_withdraw: boolean,
/**
 * The name of the choice that is taken if time runs out.
 */
default?: string | null,
/**
 * How long a person has to answer, in a live game. Whoever hosts the game keeps the clock.
 */
seconds?: number | null, };

type Proposal = { seat: number,
/**
 * Those who have yet to agree.
 */
waiting_for: Array<number>, refused_by: number | null, };

type Review = { steps: number, step: number,
/**
 * The answer that led here, while the visitor is looking back.
 */
answer: ReviewedAnswer | null, };

type ReviewedAnswer = { seat: number, question: string, label: string, };

type Risk = {
/**
 * Words to follow the odds, such as "to flip".
 */
what: string,
/**
 * As `p/q`.
 */
chance: string,
/**
 * As a whole percentage.
 */
percent: string, };

type RuleOption = { name: string, value: JsonValue, default: JsonValue, type: string, min: number | null, max: number | null, one_of: Array<string>, about: string, origin: string, changes: Array<JsonValue>, };

type Run = { text: string, bold?: boolean,
/**
 * The icon that stands for these words, where icons can be drawn.
 */
icon?: string | null, };

type Scene = { name: string, seats: Array<SeatScene>,
/**
 * Whoever chose the seed could know every card to come, so the players are told.
 */
is_seed_chosen: boolean, has_secrets: boolean, allows_take_backs: boolean, look: Look, pictures: Pictures, board: Boards, cards: { [key in string]: CardFace }, spread_zones: Array<string>,
/**
 * The zones whose face-up cards have their effects, and tricks.
 */
zones_in_play: Array<string>, rules: string, charts: Array<Chart>, options: Array<RuleOption>, mods: Array<string>, stand_ins: Array<string>, };

type SeatScene = { name: string, symbol: string,
/**
 * `human`, or a bot's name.
 */
player: string, nickname: string | null,
/**
 * The name by which prompts and the log know it.
 */
called: string, };

type Seed = number | string;

type Slots = { name: string, cost: Array<Badge>, line: Array<string>, text: Array<Paragraph>, stats: Array<Badge>, picture_style: PictureStyle, };

type Span = {
/**
 * The words.
 */
text: string,
/**
 * The seat that they name, or whose thing they name.
 */
seat?: number,
/**
 * The id of the card that they name.
 */
card?: string,
/**
 * The name of the cell that they name.
 */
cell?: string,
/**
 * The stable name of the piece that they name.
 */
piece?: string, };

type State = {
/**
 * `log` replaces the lines from this one on.
 */
log_from: number, log: Array<LogLine>,
/**
 * How the table came to this, since the last state or the seat's last answer.
 */
beats: Array<Beat>,
/**
 * Seconds left on the table's timer, and for the seat's question.
 */
timer: number | null, time_to_answer: number | null, seat: number | null, is_hot_seat: boolean, view: View, prompt: Prompt | null, can_undo: boolean,
/**
 * Whose answer an undo or a take-back would be of. On a shared screen, that may be the person who has just left it.
 */
undo_seat: number | null, why_no_undo: string | null, can_take_back: boolean, proposal: Proposal | null, timed_out: string | null, review: Review | null, stoppage: string | null, edit: EditNotice | null, can_undo_edit: boolean, links: Links | null, };

type Summary = { game: string,
/**
 * What each seat is called.
 */
names: Array<string>,
/**
 * `human`, or a bot's name, for each seat.
 */
players: Array<string>, phases: Array<string>, waiting_for: Array<number>,
/**
 * The last line of the log, once the game is over.
 */
result: string | null, };

type TableRequest = { "type": "answer", number: number, choice: string, } | { "type": "undo" } | { "type": "take_back" } | { "type": "consent", agree: boolean, } | { "type": "sit", seat: number | null, } | { "type": "host", key: string, } | { "type": "rules", rewind: boolean, } | { "type": "undo_edit" } | { "type": "review", step: number, };

type Value = {
/**
 * As scripts write it.
 */
name: string,
/**
 * As players read it.
 */
label: string,
/**
 * A number, a flag, words, a list or map of those, or null.
 */
value: JsonValue,
/**
 * What a derived value is made of, if anything changes its base.
 */
parts: Array<string>,
/**
 * It is a map from each of some resources to its count.
 */
is_resources?: boolean, };

type View = {
/**
 * The labelled phases in progress, outermost first, such as "Round 3".
 */
phases: Array<string>,
/**
 * The seats that play is waiting for.
 */
waiting_for: Array<number>,
/**
 * In an open step, the seats that are ready.
 */
ready: Array<number>,
/**
 * What belongs to no seat.
 */
table: Panel,
/**
 * Each seat's values and zones.
 */
seats: Array<Panel>,
/**
 * The cells that have values or zones.
 */
cells: Array<Panel>,
/**
 * The pieces that the viewer can see, oldest first.
 */
pieces: Array<Piece>,
/**
 * How the game ended, once it has.
 */
outcome: Outcome | null, };

type Whereabouts = { "kind": "found" } & Summary | { "kind": "damaged" } | { "kind": "gone" };

type Wishes = { paper: Paper,
/**
 * How far colour runs past each cut.
 */
bleed: number,
/**
 * Each page that is to be cut is followed by its other side.
 */
backs: boolean,
/**
 * How far that side is moved, right and down, for a printer that does not line them up.
 */
offset: [number, number], saves_ink: boolean, };

type Zone = {
/**
 * As scripts write it.
 */
name: string,
/**
 * As players read it.
 */
label: string,
/**
 * It is best drawn as a count and a top card.
 */
pile: boolean,
/**
 * Its cards, bottom first; where their order is not known, those that are seen come first.
 */
cards: Array<Card>,
/**
 * Like cards lie in one pile.
 */
stacks?: boolean,
/**
 * The piles that have run out, if it stacks. Each has a count of 0.
 */
empty_piles?: Array<Counted>,
/**
 * What it holds, if the viewer knows that without seeing its cards.
 */
contents?: Array<Counted>, };
