// A table's links, and the ones that this browser has made.

import { button, html } from "./dom.js";

const STORE = "turnwright-tables";
const MOST_REMEMBERED = 20;

/** @returns {{ name: string, when: string, links: Links }[]} */
export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(STORE) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {string} name @param {Links} links */
export function remember(name, links) {
  const tables = [{ name, when: new Date().toLocaleString(), links }, ...remembered()];
  localStorage.setItem(STORE, JSON.stringify(tables.slice(0, MOST_REMEMBERED)));
}

/** The host's key for the table at this address, if this browser made it. */
export function hostKey() {
  const table = remembered().find(({ links }) => [links.hot_seat, links.spectator, ...links.seats].includes(location.pathname));
  return table?.links.host.split("/").pop();
}

/** @param {Links} links @param {(seat: number) => string} nameOf */
export function linkList(links, nameOf) {
  const row = (/** @type {string} */ label, /** @type {string | null} */ path) => {
    if (!path) return null;
    const address = html("input", { readonly: true, value: location.origin + path, "aria-label": `Link for ${label}` });
    const copy = () => {
      address.select();
      void navigator.clipboard?.writeText(address.value);
    };
    return html("li", {}, html("a", { href: path }, label), address, button("Copy", copy));
  };
  const seats = links.seats.map((path, seat) => row(nameOf(seat), path));
  return [
    html("p", {}, "Whoever has a seat's link plays that seat and sees its secrets. Send each one only to its player."),
    html("ul", { class: "links" }, row("Play on one screen", links.hot_seat), seats, row("Watch", links.spectator), row("Host", links.host)),
  ];
}
