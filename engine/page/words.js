// Small helpers for lists and wording.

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

/** A list with an item added, or taken out if it was there. @template T @param {T[]} items @param {T} item */
export function toggled(items, item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** A name from a game's files, as words. @param {string} name */
export function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `Ann, Bo and Cy`. @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {Json | undefined} value @returns {string} */
export function words(value) {
  if (Array.isArray(value)) return value.map(words).join(value.every((item) => typeof item === "number") ? " " : ", ");
  if (value && typeof value === "object") {
    return Object.entries(value)
      .map(([key, item]) => `${key} ${words(item)}`)
      .join(", ");
  }
  return String(value ?? "");
}
