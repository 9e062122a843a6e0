// A table's links, as they are handed out.

import { button, html } from "./dom.js";

/** Names by which only this machine knows itself. */
const LOCAL = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const ONLY_HERE = [
  "These links work only on this machine. To let others in, start the server again with ",
  html("code", {}, "--host 0.0.0.0"),
  ". The table will still be here.",
];

/** Browsers offer the clipboard only to localhost and https. @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  const written = navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  return (await written) || document.execCommand("copy");
}

/**
 * @param {{ links: Links, names: string[], addresses: string[], copied: string | null }} invitation
 * @param {(link: string) => void} onCopied
 */
export function drawLinks({ links, names, addresses, copied }, onCopied) {
  const isLocal = LOCAL.test(location.hostname);
  const base = (isLocal && addresses[0]) || location.origin;
  const row = (/** @type {string} */ label, /** @type {string} */ verb, /** @type {string | null} */ path) => {
    const press = async (/** @type {MouseEvent} */ { target }) => {
      const field = /** @type {Element} */ (target).closest("li")?.querySelector("input");
      if (field && path && (await copy(field))) onCopied(path);
    };
    return (
      path &&
      html(
        "li",
        {},
        html("b", {}, label),
        html("input", { readonly: true, value: new URL(path, base).href, "aria-label": `Link for ${label}` }),
        button(copied === path ? "✓ Copied" : "Copy", press, { "aria-live": "polite" }),
        html("a", { href: path, class: "button", "aria-label": `${verb}: ${label}` }, verb),
      )
    );
  };
  const seats = links.seats.map((path, seat) => row(names[seat], "Sit here", path));
  return [
    html(
      "p",
      {},
      "Sit in your own seat, and send each other link only to its player: whoever has it sees that seat's secrets.",
    ),
    isLocal && addresses.length === 0 && html("p", { class: "warning" }, ONLY_HERE),
    html(
      "ul",
      { class: "links" },
      row("One screen", "Play", links.hot_seat),
      seats,
      row("Spectators", "Watch", links.spectator),
      row("Host", "Open", links.host),
    ),
    isLocal &&
      addresses.length > 1 &&
      html("p", {}, `If a link does not open, try it with ${addresses.slice(1).join(" or ")} at its start.`),
  ];
}
