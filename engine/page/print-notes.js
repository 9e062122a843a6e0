// What stands above the pages on a screen, and is not printed.

import { button, html } from "./dom.js";

const SIZES = ["poker", "bridge", "mini", "square", "tarot"];
const SETTINGS = ["paper", "size", "bleed", "offset", "backs", "save-ink"];

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return count > 0 && `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Only a server can lay the pages out again. @param {Wishes} wishes */
function drawSettings({ paper, bleed, backs, offset, saves_ink }) {
  const query = new URLSearchParams(location.search);
  const field = (/** @type {string} */ label, /** @type {Child} */ control) => html("label", {}, label, " ", control);
  const input = (/** @type {Attributes} */ attributes) => html("input", attributes);
  const papers = [html("option", { value: "a4" }, "A4"), html("option", { value: "letter" }, "Letter")];
  const size = { name: "size", value: query.get("size") ?? "", list: "sizes", placeholder: "the game's", size: 9 };
  return html(
    "form",
    {},
    [...query].map(([name, value]) => !SETTINGS.includes(name) && input({ type: "hidden", name, value })),
    field("Paper", html("select", { name: "paper", value: paper }, papers)),
    field("Card size", input(size)),
    html(
      "datalist",
      { id: "sizes" },
      SIZES.map((value) => html("option", { value })),
    ),
    field("Bleed (mm)", input({ name: "bleed", value: bleed, type: "number", min: 0, max: 5, step: 0.5 })),
    field("Backs", input({ name: "backs", type: "checkbox", checked: backs })),
    field("Move backs right, down (mm)", input({ name: "offset", value: offset.join(), size: 7 })),
    field("Save ink", input({ name: "save-ink", type: "checkbox", checked: saves_ink })),
    html("button", {}, "Lay out again"),
  );
}

/** @param {Printout} printout @param {string[]} overflowing the names of what does not fit */
export function drawNotes({ scene, wishes, pages, cards, piece_count, remarks }, overflowing) {
  const counts = [counted(pages.length, "page"), counted(cards, "card"), counted(piece_count, "piece")].filter(Boolean);
  const sides = wishes.backs ? "on both sides, turning on the long edge" : "on one side";
  const how = `Print on ${wishes.paper === "a4" ? "A4" : "Letter"} paper, ${sides}, at 100% and with no margins.`;
  const isServed = location.protocol.startsWith("http") && location.pathname === "/print";
  return html(
    "header",
    { id: "notes" },
    html("h1", {}, scene.name),
    html("p", {}, pages.length > 0 ? `${counts.join(", ")}. ${how}` : "There is nothing to print."),
    remarks.map((remark) => html("p", {}, remark)),
    overflowing.length > 0 &&
      html(
        "p",
        { id: "overflowing", role: "alert" },
        html("b", {}, "This text does not fit, even at its smallest: "),
        `${overflowing.join(", ")}. Shorten it, or print it larger.`,
      ),
    isServed && drawSettings(wishes),
    pages.length > 0 && button("Print", () => print(), { class: "primary" }),
  );
}
