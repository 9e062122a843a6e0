// Makes everything fit the window. After each drawing, whatever overflows is tightened a step and drawn again.

/**
 * The steps by which a prompt gives way: it folds its list, takes two columns, drops its small print, runs its buttons
 * together, and clips their labels.
 */
export const PROMPT_TIGHTNESS = { folded: 1, columns: 2, bare: 3, packed: 4, clipped: 5 };

/** From the roomiest. Rivals give way first, and one's own hand last. @type {Density[]} */
const DENSITIES = [
  { rivals: "large", common: "large", own: "large", hand: "large" },
  { rivals: "medium", common: "large", own: "large", hand: "large" },
  { rivals: "large", common: "large", own: "large", hand: "large" },
  { rivals: "medium", common: "large", own: "large", hand: "large" },
  { rivals: "small", common: "large", own: "medium", hand: "large" },
  { rivals: "brief", common: "large", own: "medium", hand: "large" },
  { rivals: "brief", common: "medium", own: "medium", hand: "large" },
  { rivals: "brief", common: "medium", own: "medium", hand: "medium" },
  { rivals: "brief", common: "medium", own: "small", hand: "medium" },
  { rivals: "line", common: "medium", own: "small", hand: "medium" },
  { rivals: "token", common: "medium", own: "small", hand: "medium" },
  { rivals: "token", common: "small", own: "small", hand: "medium" },
  { rivals: "name", common: "small", own: "small", hand: "medium" },
  { rivals: "name", common: "small", own: "small", hand: "small" },
];

/** At the first steps, there is room for larger cards, and for the latest roll or result in the middle. */
const ROOMY_STEPS = 2;
/** From here on, a phone's prompt gives up room before its table does. */
const SHARING_STEP = 8;
/**
 * In pixels: how much a phone's prompt may hold in reserve, so that the table stays still from one question to the
 * next.
 */
const MOST_SPARE = 56;

/** @type {Tightness} */
export const LOOSE = { table: 0, prompt: 0, promptHeight: 0, isLoosening: false };

/** @param {Table} table */
export function densityOf({ tightness }) {
  return DENSITIES[tightness.table];
}

/** @param {Table} table */
export function isRoomy({ tightness }) {
  return tightness.table < ROOMY_STEPS;
}

/** At the last steps, the boards give up room. @param {Table} table */
export function isCramped({ tightness }) {
  return tightness.table >= DENSITIES.length - 3;
}

/** @param {Element} element */
function overflows({ scrollHeight, clientHeight }) {
  return scrollHeight > clientHeight + 1;
}

/** How tall the prompt would be with nothing in reserve. @param {HTMLElement} prompt */
function ownHeight(prompt) {
  const bottom = prompt.lastElementChild?.getBoundingClientRect().bottom ?? 0;
  return Math.min(prompt.offsetHeight, Math.ceil(bottom - prompt.getBoundingClientRect().top + 6));
}

/**
 * The next step of tightness, if the page as it is drawn needs one.
 * @param {Table} table
 * @returns {Tightness | undefined}
 */
export function tighter({ tightness, isPhone, prompt: question }) {
  const [main, prompt] = [document.querySelector("main"), document.getElementById("prompt")];
  // A list that the player has unfolded is theirs to scroll.
  if (!main || !prompt || prompt.querySelector("details[open]")) return undefined;
  const tighterPrompt = { ...tightness, prompt: tightness.prompt + 1 };
  if (overflows(prompt) && tightness.prompt < PROMPT_TIGHTNESS.clipped) return tighterPrompt;
  const height = question && isPhone ? ownHeight(prompt) : tightness.promptHeight;
  const spare = tightness.promptHeight - height;
  if (spare > MOST_SPARE) return { ...tightness, promptHeight: height };
  if (tightness.isLoosening) {
    const isLooseEnough = tightness.table === 0 || overflows(main);
    return isLooseEnough ? { ...tightness, isLoosening: false } : { ...tightness, table: tightness.table - 1 };
  }
  if (!overflows(main)) return spare < 0 ? { ...tightness, promptHeight: height } : undefined;
  const isShared = isPhone && tightness.table >= SHARING_STEP;
  if (isShared && spare > 0) return { ...tightness, promptHeight: height };
  if (isShared && tightness.prompt < PROMPT_TIGHTNESS.columns) return tighterPrompt;
  if (tightness.table < DENSITIES.length - 1) return { ...tightness, table: tightness.table + 1 };
  return isShared && question && tightness.prompt < PROMPT_TIGHTNESS.clipped ? tighterPrompt : undefined;
}
