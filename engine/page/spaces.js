// The cards and values that a cell holds.

import { describeCard } from "./cards.js";
import { classes, svg } from "./dom.js";
import { cornersOf, outline } from "./geometry.js";
import { fieldLabel } from "./ground.js";
import { at, letter, letterName } from "./lettering.js";
import { cardColour, faceOf, hint, painted } from "./look.js";
import { addressOf, imageFilling, letterIcon, pictureNamed } from "./pictures.js";
import { valueWords } from "./value-words.js";

/**
 * A cell's top card covers it, and its name and values are written on it.
 * @param {Scene} scene
 * @param {Cell} cell
 * @param {Panel} panel
 * @param {number} px
 */
export function drawSpace(scene, cell, panel, px) {
  const top = panel.zones.flatMap((zone) => zone.cards).at(-1);
  const brief = (/** @type {Value} */ value) =>
    value.value === true ? (hint(scene.look.icons, value.name) ?? value.label) : valueWords(value);
  const values = panel.values
    .filter(({ value }) => value)
    .map(brief)
    .join(" ")
    .trim();
  if (!top) return values && fieldLabel(cell, values, px);
  const face = top.id === null ? undefined : faceOf(scene, top.id);
  const name =
    face && letterName(top.name, px, { size: 16, most: 23, room: 84, y: face.icon ? 22 : 4, kind: "tile-name" });
  const picture = imageFilling(face ? addressOf(scene, face.picture) : pictureNamed(scene, top.back), cornersOf(cell));
  const icon = face
    ? letterIcon(scene, [top.id, face.sort], px, { size: name ? 27 : 44, room: 80, y: name ? -11 : 8 })
    : letter("?", px, { size: 40, room: 80, y: 8, kind: "unknown" });
  const number = letter(`${cell.short_name} ${values}`.trim(), px, {
    size: 16,
    most: 28,
    room: 80,
    y: -34,
    kind: "tile-name",
  });
  return svg(
    "g",
    {
      key: `${cell.name} ${top.id}`,
      class: classes("tile", !face && "back", picture && "pictured"),
      "data-at": cell.name,
      ...painted(face?.colour ?? cardColour(scene, top.back)),
    },
    svg("title", {}, describeCard(top)),
    outline(cell, {}),
    picture,
    at(cell.at, [!picture && icon, name, number]),
  );
}
