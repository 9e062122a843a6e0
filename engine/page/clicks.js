// A click does what the player saw. One is not taken by a control that has only just come to be where it is.

/** How long a control takes no click after it appears or moves, or after another click. A double click is quicker. */
const SETTLING_MS = 300;
/**
 * How long a place or a key stays dead once it means something else, since a click may be on its way to the old
 * meaning.
 */
const STALE_MS = 1100;
/** A control that is back in its place within this time never went. */
const ABSENCE_MS = 2000;
/** A change this soon after a click is taken to be its result. */
const OWN_DOING_MS = 700;
const SLACK_PX = 8;

/** @typedef {{ meaning: string, box: DOMRect, digit: string | null }} Place */

/** Where each control was when last looked at, and since when. @type {Map<Element, Place & { since: number }>} */
let standing = new Map();
/** The places that controls have lately left. @type {(Place & { at: number, isAwaited: boolean })[]} */
let vacated = [];
/** @type {{ at: number, point?: Point, digit?: string }} */
let lastPress = { at: -Infinity };
/** The key that is being turned into a click. @type {string | undefined} */
let digitDown;

/** Marks an element as one whose click changes the game. @param {string} meaning the same wherever it does the same */
export function control(meaning) {
  return { "data-control": meaning };
}

/** The same, for what answers or narrows a question. @param {Prompt | null} prompt @param {string} name */
export function answering(prompt, name) {
  return control(`${prompt?.topic || prompt?.text.replace(/\d+/g, "")}: ${name}`);
}

/** A finger cannot hover to read more first. @param {MouseEvent} event */
export function isTap(event) {
  return event instanceof PointerEvent && event.pointerType === "touch";
}

/** @param {DOMRect} box @param {Point} point */
function holds({ left, right, top, bottom }, [x, y]) {
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** @param {Place} one @param {Place} other */
function isSame(one, other) {
  const isNear = Math.hypot(one.box.x - other.box.x, one.box.y - other.box.y) <= SLACK_PX;
  return isNear && one.meaning === other.meaning && one.digit === other.digit;
}

/** @param {Place} place @param {{ point?: Point, digit?: string }} press */
function isHitBy(place, { point, digit }) {
  return point ? holds(place.box, point) : digit !== undefined && place.digit === digit;
}

/** Notes where every control is now. @param {boolean} [isPlayersDoing] they have scrolled or dragged, and so know */
export function survey(isPlayersDoing = false) {
  const [now, before] = [performance.now(), standing];
  standing = new Map();
  vacated = vacated.filter(({ at }) => now - at < ABSENCE_MS);
  for (const element of document.querySelectorAll("[data-control]")) {
    const [meaning, digit] = [element.getAttribute("data-control") ?? "", element.getAttribute("aria-keyshortcuts")];
    const [place, was] = [{ meaning, digit, box: element.getBoundingClientRect() }, before.get(element)];
    if (was && (isPlayersDoing || isSame(was, place))) {
      standing.set(element, { ...place, since: was.since });
      before.delete(element);
    } else {
      const isBack = !was && vacated.some((left) => isSame(left, place));
      standing.set(element, { ...place, since: isBack ? -Infinity : now });
    }
  }
  // After their own click, a player expects the rest to change. Only a second click in the same place may be astray.
  const isOwnDoing = now - lastPress.at < OWN_DOING_MS;
  for (const place of before.values()) {
    vacated.push({ ...place, at: now, isAwaited: isOwnDoing && !isHitBy(place, lastPress) });
  }
}

/** @param {Element} element @param {{ point?: Point, digit?: string }} press */
function hasJustChanged(element, press) {
  survey();
  const [now, place] = [performance.now(), standing.get(element)];
  const hasTakenOver = (/** @type {(typeof vacated)[0]} */ left) =>
    !left.isAwaited && now - left.at < STALE_MS && left.meaning !== place?.meaning && isHitBy(left, press);
  return now - (place?.since ?? now) < SETTLING_MS || vacated.some(hasTakenOver);
}

/** @param {() => void} onIgnored told of a click that may have been meant */
export function guardClicks(onIgnored) {
  const judge = (/** @type {MouseEvent} */ event) => {
    const element = /** @type {Element} */ (event.target).closest("[data-control]");
    if (!element) return;
    /** @type {Omit<typeof lastPress, "at">} */
    const press = event.detail > 0 ? { point: [event.x, event.y] } : { digit: digitDown };
    const isDouble = performance.now() - lastPress.at < SETTLING_MS;
    if (!isDouble && !hasJustChanged(element, press)) {
      lastPress = { ...press, at: performance.now() };
      return;
    }
    event.stopPropagation();
    if (!isDouble) onIgnored();
  };
  document.addEventListener("click", judge, { capture: true });
  document.addEventListener("scroll", () => survey(true), { capture: true });
  document.addEventListener("transitionend", () => survey());
  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches("input:not([type=checkbox]), select, dialog *");
    if (!/^[1-9]$/.test(event.key) || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping)
      return;
    digitDown = event.key;
    /** @type {HTMLElement | null} */ (document.querySelector(`[aria-keyshortcuts="${event.key}"]`))?.click();
    digitDown = undefined;
  });
}
