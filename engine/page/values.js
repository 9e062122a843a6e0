// The values of the table, a seat or a piece.

import { showDialog } from "./actions.js";
import { button, classes, html } from "./dom.js";
import { drawIcon } from "./pictures.js";
import { entriesOf } from "./value-words.js";
import { spaced, words } from "./words.js";

const CHANGED = [{ background: "#ffcf4a", color: "#1d1a14", offset: 0 }];
const CHANGED_MS = 1600;

/** What each value's element last showed. @type {WeakMap<Element, string | null>} */
const lastShown = new WeakMap();

/** @param {Element} element */
function pointOutChange(element) {
  const isChanged = lastShown.has(element) && lastShown.get(element) !== element.textContent;
  lastShown.set(element, element.textContent);
  if (isChanged && !matchMedia("(prefers-reduced-motion)").matches) element.animate(CHANGED, CHANGED_MS);
}

/**
 * A chip for each resource.
 * @param {Scene} scene
 * @param {string} key
 * @param {Value} value
 * @param {boolean} isBrief
 * @param {boolean} isLabelled
 */
function drawResources(scene, key, { label, value }, isBrief, isLabelled) {
  const chip = (/** @type {[string, Json | undefined]} */ [name, count]) => {
    const icon = drawIcon(scene, name, spaced(name));
    const attributes = {
      class: classes("value resource", !count && "none"),
      "data-resource": name,
      hook: pointOutChange,
    };
    return html(
      "span",
      { ...attributes, title: name },
      icon,
      html("b", {}, words(count)),
      !(icon && isBrief) && html("small", {}, spaced(name)),
    );
  };
  return html(
    "span",
    { key, class: "resources", "data-value": key, title: label },
    isLabelled && html("small", {}, label),
    entriesOf(value)?.map(chip),
  );
}

/** @param {Json | undefined} value */
function brief(value) {
  return value === true ? "✓" : value === false ? "✕" : words(value);
}

/** @param {Scene} scene @param {Panel} panel @param {Value} declared @param {boolean} isBrief */
function drawValue(scene, panel, declared, isBrief) {
  const { name, label, value, parts } = declared;
  const [key, text, icon] = [`${panel.id}.${name}`, brief(value), drawIcon(scene, name, isBrief ? label : "")];
  const needsLabel = panel.id === "game" || panel.values.filter(({ is_resources }) => is_resources).length > 1;
  if (declared.is_resources) return drawResources(scene, key, declared, isBrief, needsLabel);
  if (value === false || text === "") return null;
  const entries = entriesOf(value)?.map(([entry, item]) =>
    html("span", { class: "entry" }, drawIcon(scene, entry), " ", spaced(entry), " ", html("b", {}, brief(item))),
  );
  const contents = [html("small", {}, icon, " ", !(icon && isBrief) && label), entries ?? html("b", {}, text)];
  const attributes = { key, class: "value", "data-value": key, hook: pointOutChange };
  if (parts.length === 0 || isBrief) return html("span", { ...attributes, title: label }, contents);
  const explain = () =>
    showDialog(`${panel.label}: ${label} ${text}`, () =>
      html(
        "ul",
        {},
        parts.map((made) => html("li", {}, made)),
      ),
    );
  return button(contents, explain, { ...attributes, title: parts.join(", ") });
}

/**
 * A chip for each value that says something. Brief ones put numbers first.
 * @param {Scene} scene
 * @param {Panel} panel
 * @param {boolean} [isBrief]
 */
export function valueChips(scene, panel, isBrief = false) {
  const weight = (/** @type {Value} */ { value, is_resources }) =>
    typeof value === "number" ? 2 : is_resources ? 1 : 0;
  const values = isBrief ? panel.values.toSorted((a, b) => weight(b) - weight(a)) : panel.values;
  const lasting = panel.lasting.map((label) => html("span", { class: "value lasting" }, label));
  return [...values.flatMap((value) => drawValue(scene, panel, value, isBrief) ?? []), ...lasting];
}
