// Building the page. Every string becomes a text node, so names from a game or a player are never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes `onclick` and the like are listeners, and `--name` is a style variable
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {...Child} children */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Attributes} attributes @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws only if the data has changed, so that another player's move does not take a button from under a finger.
 * @param {Element} element @param {unknown} data @param {() => Child} draw
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, draw());
}

/** The second click of a double click would land on the next question, so it is ignored. @param {(event: MouseEvent) => void} action */
export function once(action) {
  return (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) action(event);
  };
}

/** @param {string} label @param {() => void} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  return html("button", { type: "button", onclick: action, ...attributes }, label);
}

/** @param {string} title @param {...Child} children */
export function showDialog(title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  fill(dialog, html("header", {}, html("h2", {}, title), button("Close", () => dialog.close())), html("div", { tabindex: 0 }, children));
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  if (!dialog.open) dialog.showModal();
}

/** @template T, K @param {T[]} items @param {(item: T) => K} keyOf @returns {Map<K, T[]>} */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** A name from a game's files, as words. @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {Json} value @returns {string} */
export function words(value) {
  if (Array.isArray(value)) return value.map(words).join(value.every((item) => typeof item === "number") ? " " : ", ");
  if (value && typeof value === "object") return Object.entries(value).map(([key, item]) => `${key} ${words(item)}`).join(", ");
  return value === null ? "" : String(value);
}
