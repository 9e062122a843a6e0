// Several boards or a supply may not fit on the screen, so the page scrolls to what each new question is about.

import { part } from "./dom.js";

let lastQuestion = "";

/** @param {Table} table */
export function bringIntoSight({ state: { prompt, seat }, offer }) {
  const question = JSON.stringify([seat, prompt?.number, offer.picked]);
  if (question === lastQuestion) return;
  lastQuestion = question;
  if (!document.querySelector("#board.several, .has-supply")) return;
  const boards = document.querySelectorAll("figure.wanted");
  const wanted = boards.length > 0 ? boards : document.querySelectorAll("main .zone:has(.legal, .lit)");
  if (wanted.length !== 1) return;
  const element = /** @type {HTMLElement} */ (wanted[0]);
  const covers = [part("prompt"), part("own")].filter((cover) => getComputedStyle(cover).position === "sticky");
  if (covers[0]?.contains(element)) return;
  element.style.scrollMarginBottom = `${covers[0]?.offsetHeight ?? 0}px`;
  element.scrollIntoView({ block: "nearest" });
}
