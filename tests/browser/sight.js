/**
 * Runs in the page. Lists what a player could not see or read: a choice, the question or a card that is covered or cut
 * off, a name broken in mid-word, and any text under 11 px.
 */
export function faultsInSight() {
  const { prompt, view } = window.lastState;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faults = [];

  function isInSight(element) {
    const shape = element.matches("g[data-cell]") ? element.querySelector("polygon, rect") : element;
    const box = shape.getBoundingClientRect();
    if (!element.checkVisibility() || element.closest("details:not([open])") || box.width < 8 || box.height < 8)
      return false;
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      const isWindow = outer === document.documentElement;
      if (!isWindow && getComputedStyle(outer).overflowY === "visible") continue;
      const room = isWindow ? new DOMRect(0, 0, innerWidth, innerHeight) : outer.getBoundingClientRect();
      const spill = Math.max(
        room.left - box.left,
        box.right - room.right,
        room.top - box.top,
        box.bottom - room.bottom,
      );
      if (spill > 1) return false;
    }
    // A board's own pieces may stand on its lit cells.
    const own = element.closest(".frame") ?? element;
    const points = [
      [0.5, 0.5],
      [0.2, 0.2],
      [0.8, 0.2],
      [0.2, 0.8],
      [0.8, 0.8],
    ];
    return points.every(([x, y]) =>
      own.contains(document.elementFromPoint(box.x + x * box.width, box.y + y * box.height)),
    );
  }

  /** What gives a choice, or leads to it with one more click. */
  function waysTo({ name, cell, from, holder }) {
    const has = (attribute, value) => (value ? all(`[${attribute}="${CSS.escape(value)}"]`) : []);
    return [
      ...has("data-choice", name),
      ...all("[data-more]").filter((card) => JSON.parse(card.dataset.more).includes(name)),
      ...all(".picker").filter((picker) => picker.dataset.numbers.split(" ").includes(name)),
      ...[cell, from, view.pieces.find(({ panel }) => panel.id === holder)?.cell].flatMap((place) =>
        has("data-cell", place),
      ),
      ...has("data-piece", holder).filter((piece) => piece.matches(".lit")),
    ];
  }

  for (const choice of prompt?.choices ?? []) {
    if (!waysTo(choice).some(isInSight)) faults.push(`the choice ${choice.name} is out of sight`);
  }
  if (!isInSight(document.querySelector("#prompt h2"))) faults.push("the question is out of sight");
  for (const element of all("main .card, main .seat h2, main .frame, #tools button")) {
    if (!isInSight(element)) faults.push(`"${element.textContent.slice(0, 30) || element.className}" is out of sight`);
  }
  const laidOut = view.table.zones.filter(({ name, pile }) => !pile && window.lastScene.look.zones[name] !== "folded");
  for (const { name, cards } of laidOut) {
    const drawn = all(`[data-zone="${name}"] .name`).map((element) => element.textContent);
    const missing = cards.filter((card) => card.face_up && !drawn.includes(card.name));
    if (missing.length > 0) faults.push(`${missing[0].name} is not drawn in ${name}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const [node, parent] = [texts.currentNode, texts.currentNode.parentElement];
    const text = node.data.trim();
    if (!text || parent.matches("title, option") || !parent.checkVisibility()) continue;
    const matrix = parent.getScreenCTM?.() ?? { c: 0, d: 1 };
    const size = parseFloat(getComputedStyle(parent).fontSize) * Math.hypot(matrix.c, matrix.d);
    if (size > 0 && size < 10.95) faults.push(`"${text}" is ${size.toFixed(1)} px`);
    for (const word of parent.matches(".name, .choices b, .captions b") ? node.data.matchAll(/\p{L}+/gu) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`"${word[0]}" is broken`);
    }
  }
  return faults;
}
