// The values of the table, a seat or a piece.

import { html, showDialog, spaced, words } from "./dom.js";
import { hint } from "./look.js";

/** What each value showed when it was last drawn, so that a change can be pointed out. @type {Map<string, string>} */
const lastShown = new Map();

/** @param {string} key @param {string} text */
function classOf(key, text) {
  const isChanged = lastShown.has(key) && lastShown.get(key) !== text;
  lastShown.set(key, text);
  return isChanged ? "value changed" : "value";
}

/** @param {Json} value */
function entriesOf(value) {
  return value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : undefined;
}

/** @param {{ value: Json, is_resources?: boolean }} value */
export function valueWords({ value, is_resources }) {
  if (!is_resources) return words(value);
  return (entriesOf(value) ?? [])
    .filter(([, count]) => count)
    .map(([name, count]) => `${count} ${spaced(name)}`)
    .join(", ");
}

/** Those of a holder's values that say something, each in a few words. @param {Panel} panel */
export function describeValues({ values, lasting }) {
  const told = values.filter((value) => value.value !== false && valueWords(value) !== "");
  return [
    ...told.map((value) => (value.value === true ? value.label : `${value.label} ${valueWords(value)}`)),
    ...lasting,
  ];
}

/** A chip for each resource. @param {Scene} scene @param {string} key @param {Value} value */
function drawResources(scene, key, { label, value }) {
  const chip = (/** @type {[string, Json]} */ [name, count]) => {
    const classes = `${classOf(`${key}.${name}`, words(count))} resource${count ? "" : " none"}`;
    return html(
      "span",
      { class: classes, "data-resource": name },
      hint(scene.look.icons, name),
      html("b", {}, words(count)),
      html("small", {}, spaced(name)),
    );
  };
  return html("span", { class: "resources", "data-value": key }, html("small", {}, label), entriesOf(value)?.map(chip));
}

/** @param {Scene} scene @param {Panel} panel @param {Value} declared */
function drawValue(scene, panel, declared) {
  const { name, label, value, parts } = declared;
  const key = `${panel.id}.${name}`;
  if (declared.is_resources) return drawResources(scene, key, declared);
  const brief = (/** @type {Json} */ item) => (item === true ? "✓" : item === false ? "✕" : words(item));
  const text = brief(value);
  const attributes = { class: classOf(key, text), "data-value": key };
  if (value === false || text === "") return null;
  const entries = entriesOf(value)?.map(([entry, item]) =>
    html(
      "span",
      { class: "entry" },
      hint(scene.look.icons, entry) ?? "",
      " ",
      spaced(entry),
      " ",
      html("b", {}, brief(item)),
    ),
  );
  const contents = [html("small", {}, hint(scene.look.icons, name), " ", label), entries ?? html("b", {}, text)];
  if (parts.length === 0) return html("span", attributes, contents);
  const explain = () =>
    showDialog(
      `${panel.label}: ${label} ${text}`,
      html(
        "ul",
        {},
        parts.map((made) => html("li", {}, made)),
      ),
    );
  return html("button", { ...attributes, type: "button", title: parts.join(", "), onclick: explain }, contents);
}

/** @param {Scene} scene @param {Panel} panel */
export function drawValues(scene, panel) {
  const lasting = panel.lasting.map((label) => html("span", { class: "value lasting" }, label));
  const values = [...panel.values.map((value) => drawValue(scene, panel, value)), ...lasting];
  return values.some(Boolean) && html("div", { class: "values" }, values);
}
