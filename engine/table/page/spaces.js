// The cards and values that a cell holds.

import { describeCard, showCards } from "./cards.js";
import { svg } from "./dom.js";
import { label, outline, twoLines } from "./geometry.js";
import { fieldLabel } from "./ground.js";
import { cardColour, faceOf, hint, painted } from "./look.js";
import { valueWords } from "./values.js";

/**
 * A cell's top card covers it, and its name and values are written on it.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {Panel} panel
 */
export function drawSpace(scene, cell, panel) {
  const cards = panel.zones.flatMap((zone) => zone.cards);
  const [top, [x, y]] = [cards.at(-1), cell.at];
  const brief = (/** @type {Value} */ value) =>
    value.value === true ? (hint(scene.look.icons, value.name) ?? value.label) : valueWords(value);
  const values = panel.values
    .filter(({ value }) => value)
    .map(brief)
    .join(" ")
    .trim();
  if (!top) return values && fieldLabel(cell, values);
  const face = top.id === null ? undefined : faceOf(scene, top.id);
  const look = () => showCards(scene, `Space ${cell.short_name}`, cards);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && look();
  const paint = painted(face?.colour ?? cardColour(scene, top.back));
  const front = face && [
    label([x, y - 0.12], "tile-icon", face.icon),
    twoLines(top.name, 12).map((line, row) =>
      label([x, y + (face.icon ? 0.2 : -0.05) + row * 0.15], "tile-name", line),
    ),
  ];
  return svg(
    "g",
    { class: face ? "tile" : "tile back", onclick: look, onkeydown, tabindex: face && 0, ...paint },
    svg("title", {}, describeCard(top)),
    outline(cell, {}),
    front ?? label(cell.at, "field", "?"),
    label([x, y - 0.36], "tile-name", `${cell.short_name} ${values}`.trim()),
  );
}
