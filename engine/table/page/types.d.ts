// What the server sends. docs/browser.md describes the protocol.

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type Point = [number, number];
type Child = Node | string | number | false | null | undefined | Child[];

interface RuleOption {
  name: string;
  type: string;
  value: Json;
  min: number | null;
  max: number | null;
  one_of: string[];
  about: string;
}
interface Links {
  host: string;
  spectator: string;
  hot_seat: string | null;
  seats: (string | null)[];
}
interface Offering {
  id: string;
  name: string;
  about: string;
  error?: string;
  players: [number, number];
  usual_players: number;
  mods: { id: string; about: string | null }[];
  mods_in_force: string[];
  options: RuleOption[];
  bots: string[];
}

/**
 * `at` and `outline` are in cell widths, on the cell's own board. Here and below, a number for a cell is its place in
 * `cells`.
 */
interface Cell {
  name: string;
  short_name: string;
  at: Point;
  outline: Point[] | null;
  section: string | null;
  terrain: string | null;
  fields: Record<string, string>;
  links: number[];
}
type Layout = "grid" | "hexes" | "track" | "free";
/** `sides` has the bearing of each side of a cell, in degrees clockwise from straight up. */
interface Board {
  name: string;
  label: string;
  owner: number | null;
  layout: Layout;
  grows: boolean;
  first: number;
  count: number;
  sides: number[];
}
interface Edge {
  feature: string;
  between: [number, number];
}
interface Chart {
  name: string;
  rule: string;
  roll: string | null;
  column: string | null;
  columns: string[] | null;
  legend: Record<string, string>;
  rows: { heading: string; cells: { value: Json; source: string }[] }[];
}
interface Scene {
  type: "scene";
  name: string;
  is_seed_chosen: boolean;
  has_secrets: boolean;
  spread_zones: string[];
  rules: string;
  stand_ins: string[];
  seats: { name: string; symbol: string; player: string; nickname: string | null }[];
  look: { colours: Record<string, string>; icons: Record<string, string>; shapes: Record<string, string> };
  board: {
    layout: Layout;
    has_tiles: boolean;
    cells: Cell[];
    boards: Board[];
    edges: Edge[];
    regions: Record<string, number[]>;
  };
  cards: Record<
    string,
    {
      name: string;
      text: string;
      sort: string | null;
      numbers: { name: string; label: string; value: number }[];
      words: string[];
    }
  >;
  charts: Chart[];
  options: RuleOption[];
}

interface Value {
  name: string;
  label: string;
  value: Json;
  parts: string[];
  is_resources?: boolean;
}
interface Card {
  id: string | null;
  name: string;
  summary: string;
  text: string;
  back: string;
  face_up: boolean;
  values: Value[];
  played_by?: number;
}
interface Counted {
  id: string;
  name: string;
  count: number;
}
interface Zone {
  name: string;
  label: string;
  pile: boolean;
  cards: Card[];
  stacks?: boolean;
  empty_piles?: Counted[];
  contents?: Counted[];
}
interface Panel {
  id: string;
  label: string;
  values: Value[];
  zones: Zone[];
  lasting: string[];
}
interface Piece {
  kind: string;
  owner: number | null;
  cell: string | null;
  symbol: string;
  panel: Panel;
  height?: number;
  id?: string;
  name?: string;
  face?: string;
  about?: string;
  flipped?: boolean;
  turns?: number;
  edges?: string[];
  is_die?: boolean;
}
interface View {
  phases: string[];
  waiting_for: number[];
  ready: number[];
  table: Panel;
  seats: Panel[];
  cells: Panel[];
  pieces: Piece[];
  outcome: { winners: number[]; reason: string; sentence?: string; lost?: boolean } | null;
}
interface Choice {
  name: string;
  label: string;
  about: string;
  warning: string | null;
  risks: { what: string; percent: string; chance: string }[];
  card: [string, number] | null;
  cell: string | null;
  holder: string | null;
  from?: string;
  turns?: number;
}
interface Prompt {
  number: number;
  text: string;
  topic: string;
  choices: Choice[];
  forbidden: { label: string; reason: string }[];
  can_withdraw: boolean;
  default?: string;
  seconds?: number;
}
interface LogLine {
  text: string;
  heading: boolean;
  moment?: boolean;
  footnotes?: string[];
  dice?: number[];
}
interface State {
  type: "state";
  seat: number | null;
  is_hot_seat: boolean;
  view: View;
  prompt: Prompt | null;
  can_undo: boolean;
  timer: number | null;
  time_to_answer: number | null;
  timed_out: string | null;
  review: { steps: number; step: number } | null;
  stoppage: string | null;
  links: Links | null;
  log_from: number;
  log: LogLine[];
  edit: {
    kind: "taken" | "broken" | "misfit";
    files?: string[];
    error?: string;
    input?: number;
    count?: number;
  } | null;
}
type Message = Scene | State | { type: "accepted" } | { type: "refused" | "closed"; reason: string };

/** What can make a move: a piece, or else a cell. `id` is the stable name of either. */
interface Mover {
  id: string;
  piece: Piece | undefined;
  from: string | undefined;
  moves: Choice[];
}
/** The question's choices, as far as the clicks so far have narrowed them. */
interface Offer {
  /** The piece or cell that has been picked up, and the cell that has been clicked without settling the answer. */
  picked: string | null;
  cell: string | null;
  /** What is to move: that which was picked up, or the only one that can. */
  held: string | null;
  movers: Mover[];
  /** The choices that one more click can give, and those of them that are on a board, by their cell. */
  open: Choice[];
  byCell: Map<string, Choice[]>;
}

/** What every part of the page draws from. */
interface Table {
  scene: Scene;
  state: State;
  offer: Offer;
  send(request: Record<string, Json>): void;
  choose(name: string): void;
  narrow(picked: string | null, cell: string | null): void;
}
