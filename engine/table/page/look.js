// Colours and icons: the game's own hints, or else steady defaults.

/** @type {Record<string, string>} */
const NAMED = {
  red: "#c8372d", blue: "#2c68c4", green: "#2c8a4b", yellow: "#e3b21f", purple: "#8346b0", orange: "#e07a1c", white: "#e9e6dc", teal: "#17908f",
  amber: "#c98a10", coral: "#e5715f", indigo: "#4a45a8", jade: "#37a37c", lime: "#93bd2c", mauve: "#a8749f", navy: "#22376b", silver: "#a3a9b0", black: "#2b2b2e",
};
const PALETTE = Object.values(NAMED);
const CARD_COLOURS = ["#a8452f", "#2f6690", "#3f7d4e", "#7a4f9a", "#a06a12", "#22767a", "#8d3d62", "#55606b"];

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
  const hash = [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  return hint(scene.look.colours, key) ?? hint(NAMED, key) ?? CARD_COLOURS[hash % CARD_COLOURS.length];
}

/** @param {Scene} scene @param {string} id */
export function faceOf(scene, id) {
  const face = scene.cards[id];
  const colour = hint(scene.look.colours, id) ?? cardColour(scene, face.sort ?? face.words[0] ?? "");
  return { ...face, colour, icon: hint(scene.look.icons, id) ?? hint(scene.look.icons, face.sort) ?? "" };
}

/** A colour, and an ink that can be read on it, as style variables. @param {string} colour */
export function painted(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return { "--colour": colour, "--ink": red * 0.3 + green * 0.59 + blue * 0.11 > 140 ? "#1d1a14" : "#ffffff" };
}

/** @param {Scene} scene @param {number} seat */
export function seatName(scene, seat) {
  const { name, nickname } = scene.seats[seat];
  return nickname ? `${name} (${nickname})` : name;
}
