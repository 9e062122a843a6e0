// The page's own types. Those of the server's messages are in messages.d.ts.

type Json = JsonValue;
type Point = [number, number];
/** Left, top, width and height. */
type Box = [number, number, number, number];

type Attributes = Record<
  string,
  string | number | boolean | null | undefined | Record<string, string> | ((argument: any) => unknown)
>;
/** An element as it is to be. Drawing makes these, and `render` makes the page agree with them. */
interface Drawn {
  tag: string;
  isSvg: boolean;
  attributes: Attributes;
  children: Child[];
}
type Child = Drawn | string | number | false | null | undefined | Child[];

/** What can make a move: a piece, or else a cell. `id` is the stable name of either. */
interface Mover {
  id: string;
  piece: Piece | undefined;
  from: string | undefined;
  moves: Choice[];
}
/** The piece or cell that has been picked up, and the cell that has been clicked without settling the answer. */
interface Narrowed {
  picked: string | null;
  cell: string | null;
}
/** The question's choices, as far as the clicks so far have narrowed them. */
interface Offer extends Narrowed {
  /** What is to move: that which was picked up, or the only one that can. */
  held: string | null;
  movers: Mover[];
  /** The choices that one more click can give, and those of them that are on a board, by their cell. */
  open: Choice[];
  byCell: Map<string, Choice[]>;
  /** Where pieces fall down columns: for each cell of a column, the cell in which one would land. */
  landings: Map<string, string>;
}

/** A button of the prompt. It gives a `choice`, or narrows the question to a piece or a cell. */
interface Entry {
  id: string;
  label: string;
  about: string;
  cell?: string | null;
  piece?: Piece;
  choice?: Choice;
  narrows?: Narrowed;
  /** The same can be clicked on the table, and the button says no more. */
  isOnTable: boolean;
}
/** A button's place in the prompt. It stays when its choice goes, so that no other moves into it. */
interface Slot {
  entry: Entry;
  digit: number | null;
  isVacant: boolean;
}

/** One moment of play, as it is shown. */
interface Step {
  view: View;
  /** How many lines the log has by then. */
  lines: number;
  /** How long it is shown at the usual pace, in milliseconds. */
  dwell: number;
}
/** Where a piece has lately gone. */
interface Trail {
  owner: number | null;
  /** The cells that it was seen in, in order. A piece that came from off the board has only one. */
  cells: string[];
}
interface Camera {
  /** The room that the board has, in pixels. */
  size: Point;
  /** The part in sight, in cell widths. */
  box: Box;
  /** What it was aimed at. While that stays the same, a player's own view is kept. */
  aim: string;
  isPlayers: boolean;
}

type CardSize = "large" | "medium" | "small";
/** How much of the table is shown. */
interface Density {
  rivals: CardSize | "brief" | "line" | "token" | "name";
  common: CardSize;
  own: CardSize;
  hand: CardSize;
}
/** How far the table and the prompt have been tightened to fit. */
interface Tightness {
  table: number;
  prompt: number;
  /** The height that a phone's prompt keeps, in pixels. */
  promptHeight: number;
  /** The table is being loosened, a step at a time, until it overflows. */
  isLoosening: boolean;
}
interface Dialog {
  title: string;
  draw(table: Table): Child;
  /** It closes once the question has moved on. */
  question?: string;
}

/** Everything that the table's page is drawn from. */
interface Table {
  scene: Scene;
  /** The latest state, which may be ahead of what is shown. */
  state: State;
  log: LogLine[];
  connection: { kind: "open" | "lost" } | { kind: "closed"; reason: string };
  /** The addresses by which other machines reach the server. */
  addresses: string[];
  isPhone: boolean;

  view: View;
  lines: number;
  /** The question, once what led up to it has been shown. */
  prompt: Prompt | null;
  /** The steps that are yet to be shown, and all those since the last answer. */
  queue: Step[];
  story: Step[];
  /** The line of the log at which that story begins. */
  storyFrom: number;
  trails: Map<string, Trail>;
  pace: string;

  narrowed: Narrowed;
  offer: Offer;
  slots: Slot[];
  /** The number that the number picker stands at. */
  number: string | null;
  isListOpen: boolean;
  /** The seats that are passed for. */
  passing: number[];
  /** The cards whose text has been put before the player. */
  cardsRead: string[];

  tightness: Tightness;
  foldedSeats: number[];
  /** By a board's first cell, as is `enlarged`. */
  cameras: Map<number, Camera>;
  enlarged: number | null;
  /** The cell that a button under the pointer leads to, and how a tile would lie there. */
  pointed: { cell: string; piece?: Piece } | null;

  dialog: Dialog | null;
  flash: string | null;
  /** The notices that the player has put away. */
  dismissed: string[];
  /** The link that has just been copied. */
  copied: string | null;
  /** Whole seconds since the latest state came. */
  secondsGone: number;
}

/** A table that this browser has made or sat at. Only its maker has all the `links`. */
interface Remembered {
  name: string;
  when: string;
  links?: Links;
  /** The link that it was last played by. */
  own?: string;
  seat?: number | null;
}
/** What has been filled in for one game. */
interface Form {
  players: number;
  seats: string[];
  names: string[];
  mods: string[];
  /** Only those that have been changed, as they were typed. */
  options: Record<string, string>;
  hotSeat: boolean;
  takeBacks: boolean;
  pace: string;
  seed: string;
}
/** Everything that the lobby is drawn from. */
interface Lobby {
  games: Listed[] | null;
  chosen: string | null;
  /** By game, as it is with the mods that are ticked. */
  previews: Record<string, Offering>;
  forms: Record<string, Form>;
  areOptionsOpen: boolean;
  isBusy: boolean;
  error: string | null;
  /** What is wrong with each field, by its name. */
  faults: Record<string, string>;
  invitation: { links: Links; names: string[] } | null;
  tables: Remembered[];
  /** By a table's link. */
  whereabouts: Record<string, Whereabouts>;
  /** The table whose removal is waiting to be confirmed. */
  removing: string | null;
  addresses: string[];
  copied: string | null;
}
