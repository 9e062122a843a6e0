// Describing the page, and changing it in place to agree. Every string becomes a text node, so no name is ever markup.

const SVG = "http://www.w3.org/2000/svg";
/** These are what a person has typed or ticked, and not attributes. */
const PROPERTIES = ["value", "checked"];

/**
 * @param {string} tag
 * @param {Attributes} attributes `key` tells it from its siblings wherever it moves, `onclick` and the like are
 *   listeners, `--name` is a style variable, and `hook` is given the element after each drawing
 * @param {...Child} children
 * @returns {Drawn}
 */
export function html(tag, attributes = {}, ...children) {
  return { tag, isSvg: false, attributes, children };
}

/** @param {string} tag @param {Attributes} attributes @param {...Child} children @returns {Drawn} */
export function svg(tag, attributes = {}, ...children) {
  return { tag, isSvg: true, attributes, children };
}

/** @param {Child} label @param {(event: MouseEvent) => void} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {...unknown} names those that are not text are left out */
export function classes(...names) {
  return names.filter((name) => name && typeof name === "string").join(" ");
}

/** @type {WeakMap<Node, { key: string, drawn: Drawn | string }>} */
const drawnAs = new WeakMap();

/**
 * A child with no key goes by its place, in which one that is left out still counts.
 * @param {Child} child @param {string} place @param {Map<string, Drawn | string>} keyed
 */
function collect(child, place, keyed) {
  if (Array.isArray(child)) child.forEach((inner, at) => collect(inner, `${place}.${at}`, keyed));
  else if (typeof child === "string" || typeof child === "number") keyed.set(place, String(child));
  else if (child) {
    const key = `${child.tag} ${child.attributes.key ?? place}`;
    keyed.set(keyed.has(key) ? key + place : key, child);
  }
  return keyed;
}

/** @param {HTMLElement} element @param {string} name @param {Attributes[string]} value */
function setAttribute(element, name, value) {
  const isAbsent = value === false || value === null || value === undefined;
  if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
  else if (name.startsWith("--")) element.style.setProperty(name, isAbsent ? null : String(value));
  else if (name === "style") Object.assign(element.style, value);
  else if (isAbsent) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @param {HTMLElement} element @param {Attributes} before @param {Drawn} drawn */
function patch(element, before, { attributes, children }) {
  for (const name of Object.keys({ ...before, ...attributes })) {
    const isSpecial = name === "key" || name === "hook" || PROPERTIES.includes(name);
    if (!isSpecial && attributes[name] !== before[name]) setAttribute(element, name, attributes[name]);
  }
  render(element, children);
  for (const name of PROPERTIES) {
    const isStale = name in attributes && String(Reflect.get(element, name)) !== String(attributes[name]);
    if (isStale) Reflect.set(element, name, attributes[name]);
  }
}

/** @param {Drawn | string} drawn */
function create(drawn) {
  if (typeof drawn === "string") return document.createTextNode("");
  return drawn.isSvg ? document.createElementNS(SVG, drawn.tag) : document.createElement(drawn.tag);
}

/**
 * Makes a parent's children agree with a drawing. What has not changed is not touched.
 * @param {Element} parent
 * @param {Child} child
 */
export function render(parent, child) {
  const wanted = collect(child, "", new Map());
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawnAs.get(node)?.key ?? "";
    if (wanted.has(key) && drawnAs.has(node)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, drawn] of wanted) {
    const node = kept.get(key) ?? create(drawn);
    const before = drawnAs.get(node)?.drawn;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (before === drawn) continue;
    drawnAs.set(node, { key, drawn });
    if (typeof drawn === "string") {
      node.nodeValue = drawn;
      continue;
    }
    patch(/** @type {HTMLElement} */ (node), typeof before === "object" ? before.attributes : {}, drawn);
    if (typeof drawn.attributes.hook === "function") drawn.attributes.hook(node);
  }
}

/**
 * A drawing that is costly and seldom changes. It is made again only when the subject's `inputs` differ.
 * @template {object} T
 * @returns {(subject: T, inputs: unknown[], draw: () => Drawn) => Drawn}
 */
export function remembering() {
  /** @type {WeakMap<T, { inputs: unknown[], drawn: Drawn }>} */
  const made = new WeakMap();
  return (subject, inputs, draw) => {
    const last = made.get(subject);
    if (last?.inputs.every((input, at) => input === inputs[at])) return last.drawn;
    const drawn = draw();
    made.set(subject, { inputs, drawn });
    return drawn;
  };
}
