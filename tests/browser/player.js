// Plays any game through the page, with a real pointer.

import { answer, letSettle, press, question } from "./support.js";

export const SCREENS = {
  laptop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 720 }, hasTouch: true },
};

/** Options that keep a game short, so that it can be played to its end. */
export const SHORT = {
  "circus-maximus": { laps: 1 },
  bridgehead: { turns: 2 },
  "market-town": { squire_week: 2 },
  hedgerows: { rounds: 5 },
  hex: { size: 7 },
};

/** These keep a game moving, and are taken every so often. */
const ONWARD = ["ready", "ahead", "pass", "no", "keep"];

/** A choice that depends only on the question and its number, so that a run can be repeated. */
export function someChoice({ choices, number }) {
  const onward = choices.find(({ name }) => ONWARD.includes(name));
  return onward && (number % 3 === 2 || onward.name === "ahead") ? onward : choices[(number * 7 + 3) % choices.length];
}

/** Runs in the page: where to click next in order to give a choice. */
function nextClick({ name, cell, holder, from }) {
  const named = (attribute, value) => (value ? `[${attribute}="${CSS.escape(value)}"]` : "#nothing");
  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const held = document.querySelector(".picked[data-piece], .picked[data-cell]");
  const isHeld = [holder, from].includes(held?.dataset.piece ?? held?.dataset.cell ?? "");
  const picker = document.querySelector(".picker");
  const isBelow = Number(picker?.querySelector("[data-choice]").dataset.choice) < Number(name);
  const ways = [
    named("data-confirm", name),
    `main ${named("data-choice", name)}`,
    named("data-choice", name),
    `[data-more*='${JSON.stringify(name)}']`,
    picker?.dataset.numbers.split(" ").includes(name) ? `.picker .${isBelow ? "higher" : "lower"}` : "#nothing",
    ...(isHeld ? [] : [`${named("data-piece", holder)}.lit`, named("data-pick", holder), named("data-pick", from)]),
    `${named("data-cell", cell)}:not(.picked)`,
    named("data-pick", cell),
    ".listed:not([open]) summary",
  ];
  const found = ways.flatMap((selector) => [...document.querySelectorAll(selector)]);
  const way = found.find(isOnTop) ?? found.find((element) => element.closest(".listed[open]"));
  way?.scrollIntoView({ block: "nearest" });
  const box = way?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}

const MOST_CLICKS = 40;

/** Gives a choice by as many clicks as it takes. */
export async function give(page, choice) {
  await answer(page, async () => {
    const sent = () => page.evaluate(() => window.sent.length);
    const before = await sent();
    for (let clicks = 0; (await sent()) === before; clicks++) {
      const point = await page.evaluate(nextClick, choice);
      if (!point || clicks === MOST_CLICKS) throw new Error(`no click gives ${choice.name}`);
      await letSettle(page);
      await press(page, point);
    }
  });
  const list = page.locator(".listed[open] summary");
  if (await list.count()) await list.dispatchEvent("click").catch(() => {});
}

export async function choose(page, name) {
  await give(
    page,
    (await question(page)).choices.find((choice) => choice.name === name),
  );
}
