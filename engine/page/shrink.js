// Shrinks text until it fits, by setting `--shrink` on what holds it.

const STEP = 0.95;

/** By more than rounding can explain. @param {Element} element */
export function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
}

/**
 * All are measured, and then all are changed, so that a thousand cards take a few layouts and not thousands.
 * @param {HTMLElement[]} elements
 * @param {number} leastPx the size below which none shrinks
 * @param {(element: HTMLElement) => boolean} isOver
 * @returns {HTMLElement[]} those that still do not fit
 */
export function shrinkToFit(elements, leastPx, isOver = overflows) {
  const least = new Map(elements.map((element) => [element, leastPx / parseFloat(getComputedStyle(element).fontSize)]));
  let over = elements.filter(isOver);
  for (let share = 1; over.some((element) => share > (least.get(element) ?? 1)); over = over.filter(isOver)) {
    share *= STEP;
    for (const element of over) {
      element.style.setProperty("--shrink", String(Math.min(1, Math.max(share, least.get(element) ?? 1))));
    }
  }
  return over;
}

/**
 * A long name shrinks by itself, and then the rest of the face together.
 * @param {HTMLElement[]} cards
 * @param {number} leastPx
 */
export function shrinkFaces(cards, leastPx) {
  const names = /** @type {HTMLElement[]} */ (cards.flatMap((card) => card.querySelector(".head > .name") ?? []));
  const withLongNames = shrinkToFit(names, leastPx).map((name) => /** @type {HTMLElement} */ (name.closest(".card")));
  const parts = (/** @type {HTMLElement} */ card) => [card, ...card.querySelectorAll(".kind, .text, .badges")];
  return [...withLongNames, ...shrinkToFit(cards, leastPx, (card) => parts(card).some(overflows))];
}
