// What this browser keeps: its tables, which stay until they are removed, and its settings.

const TABLES = "turnwright-tables";

/** @template T @param {string} name @param {T} usual @param {"localStorage" | "sessionStorage"} where @returns {T} */
export function recall(name, usual, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(name) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/** @param {string} name @param {unknown} value @param {"localStorage" | "sessionStorage"} where */
export function keep(name, value, where = "localStorage") {
  try {
    window[where].setItem(name, JSON.stringify(value));
  } catch {
    // A browser may be set to keep nothing, and play goes on without.
  }
}

/** Newest first. @returns {Remembered[]} */
export function rememberedTables() {
  return recall(TABLES, /** @type {Remembered[]} */ ([]));
}

/** The link that stands for a table. @param {Remembered} table */
export function linkOf({ links, own }) {
  return links?.host ?? own ?? "";
}

/** @param {Remembered} table @param {string} link */
function hasLink({ links, own }, link) {
  return [own, links?.host, links?.hot_seat, links?.spectator, ...(links?.seats ?? [])].includes(link);
}

/**
 * Adds to what is known of the table that has this link.
 * @param {string} link
 * @param {Partial<Remembered> & { name: string }} news
 */
export function remember(link, news) {
  const tables = rememberedTables();
  const known = tables.find((table) => hasLink(table, link));
  keep(TABLES, [
    { when: new Date().toLocaleString(), ...known, ...news },
    ...tables.filter((table) => table !== known),
  ]);
}

/** @param {string} link */
export function forget(link) {
  keep(
    TABLES,
    rememberedTables().filter((table) => !hasLink(table, link)),
  );
}

/** The host's key for the table at a link, if this browser has it. @param {string} link */
export function hostKey(link) {
  return rememberedTables()
    .find((table) => table.links && hasLink(table, link))
    ?.links?.host.split("/")
    .pop();
}
