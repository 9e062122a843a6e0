// Colours and icons: the game's own hints, or else steady defaults.

/** @type {Record<string, string>} */
const NAMED = {
  red: "#c8372d",
  blue: "#2c68c4",
  green: "#2c8a4b",
  yellow: "#e3b21f",
  purple: "#8346b0",
  orange: "#e07a1c",
  white: "#e9e6dc",
  teal: "#17908f",
  amber: "#c98a10",
  coral: "#e5715f",
  indigo: "#4a45a8",
  jade: "#37a37c",
  lime: "#93bd2c",
  mauve: "#a8749f",
  navy: "#22376b",
  silver: "#a3a9b0",
  black: "#2b2b2e",
};
/** @type {Record<string, string>} */
const SUITS = { "♠": "#1d1a14", "♥": "#b3261e", "♦": "#1f5fb0", "♣": "#1e6b38" };
const PALETTE = Object.values(NAMED);
const CARD_COLOURS = ["#a8452f", "#2f6690", "#3f7d4e", "#7a4f9a", "#a06a12", "#22767a", "#8d3d62", "#55606b"];
/** Colours for common terrains, features, tile edges and resources, each with the words that take it. */
const NATURAL = new Map(
  Object.entries({
    "#e9dcb9": "clear plain open land ground",
    "#6f9f5c": "wood woodland forest tree jungle",
    "#3f7a45": "hedge hedgerow",
    "#b5d07c": "grass grassland meadow pasture sheep",
    "#e6c65c": "field farm farmland grain wheat corn gold",
    "#8dbfe3": "water sea lake ocean pond",
    "#3b82c9": "river stream canal",
    "#c7a26b": "hill rough slope ridge",
    "#9a948c": "mountain rock stone ore cliff",
    "#c98f80": "town city village castle fort brick clay",
    "#8fb3a0": "marsh swamp bog fen",
    "#f0d9a0": "desert sand beach",
    "#eef3f6": "snow ice",
    "#8a6238": "road path trail lane ford fence door gate",
    "#45392f": "bridge wall rail railway",
  }).flatMap(([colour, names]) => names.split(" ").map((name) => [name, colour])),
);
const GROUND_COLOURS = [
  "#d9a5b3",
  "#a9b8e0",
  "#8fcfc4",
  "#e8b07a",
  "#c3a8dc",
  "#c4c77a",
  "#b9a08c",
  "#86b0bd",
  "#e09a8a",
];
export const BARE_GROUND = "#e9dcb9";

/** @param {string} key */
function hash(key) {
  return [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
}

/** @template T @param {Record<string, T>} hints @param {string | null | undefined} key */
export function hint(hints, key) {
  return key && Object.hasOwn(hints, key) ? hints[key] : undefined;
}

/** @param {Scene} scene @param {number} seat */
export function seatColour(scene, seat) {
  const name = scene.seats[seat].name;
  return hint(scene.look.colours, name) ?? hint(NAMED, name.toLowerCase()) ?? PALETTE[seat];
}

/** @param {Scene} scene @param {string} key a card's sort, or its back */
export function cardColour(scene, key) {
  return hint(scene.look.colours, key) ?? hint(NAMED, key) ?? CARD_COLOURS[hash(key) % CARD_COLOURS.length];
}

/**
 * The colour that the game gives a word, or that the word itself suggests.
 * @param {Scene} scene
 * @param {string} word
 */
export function knownColour(scene, word) {
  const plain = word.toLowerCase();
  return (
    hint(scene.look.colours, word) ?? NATURAL.get(plain) ?? NATURAL.get(plain.replace(/s$/, "")) ?? hint(NAMED, plain)
  );
}

/** The words of a scene's boards that suggest no colour. @type {WeakMap<Scene, string[]>} */
const colourless = new WeakMap();

/**
 * The boards' words take the spare colours in turn.
 * @param {Scene} scene
 * @param {string} word a terrain, feature or edge
 */
export function groundColour(scene, word) {
  if (!colourless.has(scene)) {
    const all = [
      ...scene.board.cells.flatMap(({ terrain }) => terrain ?? []),
      ...scene.board.edges.map(({ feature }) => feature),
    ];
    colourless.set(
      scene,
      [...new Set(all)].filter((other) => !knownColour(scene, other)),
    );
  }
  const place = colourless.get(scene)?.indexOf(word) ?? -1;
  return knownColour(scene, word) ?? GROUND_COLOURS[(place < 0 ? hash(word) : place) % GROUND_COLOURS.length];
}

/** @param {Scene} scene @param {string} id */
export function faceOf(scene, id) {
  const face = scene.cards[id];
  const suit = SUITS[/[♠♥♦♣]/.exec(face.name)?.[0] ?? ""];
  const own = hint(scene.look.colours, id) ?? hint(scene.look.colours, face.sort) ?? suit;
  const colour = own ?? cardColour(scene, face.sort ?? face.words[0] ?? "");
  return { ...face, colour, icon: hint(scene.look.icons, id) ?? hint(scene.look.icons, face.sort) ?? "" };
}

/** A colour, and an ink that can be read on it, as style variables. @param {string} colour */
export function painted(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => ((parseInt(colour.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4,
  );
  // At this luminance, black and white stand out equally.
  return { "--colour": colour, "--ink": red * 0.2126 + green * 0.7152 + blue * 0.0722 > 0.179 ? "#000000" : "#ffffff" };
}

/** @param {Scene} scene @param {number} seat */
export function seatName(scene, seat) {
  return scene.seats[seat].called;
}

/** How many seats people have. @param {Scene} scene */
export function peopleAt(scene) {
  return scene.seats.filter(({ player }) => player === "human").length;
}
