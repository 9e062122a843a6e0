// Picking one of many numbers: a slider, under a chart of each number's odds.

import { choose } from "./actions.js";
import { drawNotes, shareOf } from "./choices.js";
import { answering } from "./clicks.js";
import { button, classes, html } from "./dom.js";
import { update } from "./store.js";

/** So many plain numbers still fit as buttons, and so many with notes. */
const MOST_BUTTONS = { plain: 14, annotated: 3 };
const MOST_BARS = 60;

/** @param {Entry} entry */
export function isNumber({ choice, cell }) {
  return (
    choice !== undefined &&
    !cell &&
    !choice.card &&
    typeof choice.turns !== "number" &&
    /^-?\d+$/.test(choice.name) &&
    choice.label.includes(choice.name)
  );
}

/** @param {Choice[]} numbers */
export function needsPicker(numbers) {
  const hasNotes = numbers.some(
    ({ about, risks, label, name }) => about || risks.length > 0 || label.length > name.length + 8,
  );
  return numbers.length > (hasNotes ? MOST_BUTTONS.annotated : MOST_BUTTONS.plain);
}

/**
 * The first risk of the first number that has one, for every number.
 * @param {Choice[]} numbers
 * @param {Choice} shown
 */
function drawOdds(numbers, shown) {
  const what = numbers.find(({ risks }) => risks.length > 0)?.risks[0].what;
  if (what === undefined || numbers.length > MOST_BARS) return null;
  const riskOf = (/** @type {Choice} */ { risks }) => risks.find((other) => other.what === what);
  const [worst] = numbers.flatMap((choice) => riskOf(choice) ?? []).sort((a, b) => shareOf(b) - shareOf(a));
  const bar = (/** @type {Choice} */ choice) => {
    const risk = riskOf(choice);
    return html("i", {
      class: classes(choice === shown && "shown"),
      title: `${choice.label}: ${risk?.percent ?? "0%"} ${what}`,
      "--share": `${risk ? (100 * shareOf(risk)) / (shareOf(worst) || 1) : 0}%`,
      onclick: () => update({ number: choice.name }),
    });
  };
  return html(
    "div",
    { class: "odds", "aria-hidden": "true" },
    html("small", {}, `Chance ${what}: up to ${worst.percent}`),
    html("div", {}, numbers.map(bar)),
  );
}

/**
 * It starts at the default, or else at the highest number that risks nothing, or else in the middle.
 * @param {Table} table
 * @param {Choice[]} numbers
 */
function shownNumber({ number, prompt }, numbers) {
  const named = numbers.find(({ name }) => name === (number ?? prompt?.default));
  const isSafe = (/** @type {Choice} */ { risks }) => risks.length === 0;
  return (
    named ?? (numbers.every(isSafe) ? numbers[Math.floor(numbers.length / 2)] : numbers.findLast(isSafe)) ?? numbers[0]
  );
}

/** @param {Table} table @param {Choice[]} choices */
export function drawPicker(table, choices) {
  const numbers = choices.toSorted((a, b) => Number(a.name) - Number(b.name));
  const shown = shownNumber(table, numbers);
  const place = numbers.indexOf(shown);
  const goTo = (/** @type {number} */ wanted) => update({ number: (numbers[wanted] ?? shown).name });
  const slider = html("input", {
    type: "range",
    min: 0,
    max: numbers.length - 1,
    value: place,
    "aria-label": "Number",
    "aria-valuetext": shown.label,
    oninput: (/** @type {Event} */ { target }) => goTo(Number(/** @type {HTMLInputElement} */ (target).value)),
  });
  // Every number's notes lie in one place, so that the picker keeps its height.
  const notes = (numbers.length > MOST_BARS ? [shown] : numbers).map((choice) =>
    html(
      "div",
      { class: classes(choice !== shown && "unshown") },
      choice.label !== choice.name && html("b", {}, choice.label, " "),
      html("small", {}, choice.about),
      drawNotes(choice),
    ),
  );
  const attributes = { class: "primary", "data-choice": shown.name, ...answering(table.prompt, "number") };
  return html(
    "div",
    { class: "picker", "data-numbers": numbers.map(({ name }) => name).join(" ") },
    drawOdds(numbers, shown),
    button("−", () => goTo(place - 1), { class: "lower", "aria-label": "Lower" }),
    slider,
    button("+", () => goTo(place + 1), { class: "higher", "aria-label": "Higher" }),
    button(`Choose ${shown.name}`, () => choose(shown), attributes),
    html("div", { class: "notes" }, notes),
  );
}
