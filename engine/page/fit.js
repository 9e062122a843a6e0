// Makes everything fit the window. After each drawing, whatever overflows is tightened a step and drawn again.

import { PROMPT_TIGHTNESS } from "./choices.js";

/** From the roomiest. Rivals give way first, and one's own hand last. @type {Density[]} */
const DENSITIES = [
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
  { rivals: "token", common: "small", own: "small", hand: "small" },
];

export const LOOSE = { table: 0, prompt: 0, promptHeight: 0 };

/** @param {Table} table */
export function densityOf({ tightness }) {
  return DENSITIES[tightness.table];
}

/** Past its last step, the boards give up room. @param {Table} table */
export function isCramped({ tightness }) {
  return tightness.table >= DENSITIES.length - 2;
}

/** @param {Element} element */
function overflows({ scrollHeight, clientHeight }) {
  return scrollHeight > clientHeight + 1;
}

/** The next step of tightness, if the page as it is drawn needs one. @param {Table} table @returns {Table["tightness"] | undefined} */
export function tighter({ tightness, isPhone, isListOpen, prompt: question }) {
  const [main, prompt] = [document.querySelector("main"), document.getElementById("prompt")];
  if (!main || !prompt) return undefined;
  const isUnfolded = isListOpen && prompt.querySelector("details[open]");
  if (overflows(prompt) && !isUnfolded && tightness.prompt < PROMPT_TIGHTNESS.packed) {
    return { ...tightness, prompt: tightness.prompt + 1 };
  }
  const isTightest = tightness.table === DENSITIES.length - 1;
  if (overflows(main) && !isTightest) return { ...tightness, table: tightness.table + 1 };
  // On a phone the prompt keeps its height between questions, so that the table above it stays still.
  const promptHeight = question && isPhone ? prompt.offsetHeight : tightness.promptHeight;
  return promptHeight === tightness.promptHeight ? undefined : { ...tightness, promptHeight };
}
