// Every shipped game, at its smallest and largest table, on a laptop and a phone at once. They take turns to answer.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { SCREENS, SHORT, give, someChoice } from "./player.js";
import { faultsInSight } from "./sight.js";
import { Venue, question } from "./support.js";

/** A game that is not over by then is left, at its largest table. At its smallest it must end. */
const MOST_ANSWERS = { largest: 40, smallest: 400 };

const venue = await new Venue().serve();
after(() => venue.close());

/** Runs in the page. */
function hasCaughtUp(number) {
  const shown = number === null ? "#result" : "#prompt.asking";
  return document.querySelector(shown) && (number === null || window.lastState.prompt?.number === number);
}

async function playInSight(game, players, mostAnswers) {
  const bot = game.bots.includes("scripted") ? "scripted" : "random";
  const seats = Array.from({ length: players }, (_, seat) => (seat === 0 ? "human" : bot));
  const links = await venue.table({ game: game.id, seats, options: SHORT[game.id] });
  const screens = await Promise.all(
    Object.entries(SCREENS).map(async ([name, options]) => [name, await venue.open(links.seats[0], options)]),
  );
  let isOver = false;
  for (let answers = 0; !isOver && answers < mostAnswers; answers++) {
    const [, player] = screens[answers % screens.length];
    const prompt = await question(player);
    for (const [name, page] of screens) {
      await page.waitForFunction(hasCaughtUp, prompt?.number ?? null);
      assert.deepEqual(await page.evaluate(faultsInSight), [], `on a ${name}, after ${answers} answers`);
    }
    if (prompt) await give(player, someChoice(prompt));
    else isOver = true;
  }
  await Promise.all(screens.map(([, page]) => page.close()));
  return isOver;
}

for (const game of await (await fetch(`${venue.url}api/games`)).json()) {
  const [fewest, most] = game.players;
  test(`${game.id} for ${fewest} is in sight to its end`, { timeout: 600_000 }, async () => {
    assert.ok(await playInSight(game, fewest, MOST_ANSWERS.smallest));
  });
  if (most > fewest)
    test(`${game.id} for ${most} is in sight`, { timeout: 600_000 }, () =>
      playInSight(game, most, MOST_ANSWERS.largest),
    );
}

test("the check finds what is covered, cut off or too small", async () => {
  const links = await venue.table({ game: "athletes", seats: ["human", "scripted"] });
  const page = await venue.open(links.seats[0], SCREENS.phone);
  await question(page);
  const faultsWith = (selector, style) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, changes) => Object.assign(element.style, changes), style)
      .then(() => page.evaluate(faultsInSight));
  assert.match((await faultsWith("h1", { fontSize: "10px" })).join(), /"Athletes" is 10.0 px/);
  assert.match(
    (await faultsWith("#ticker", { position: "fixed", inset: "0 0 30%", height: "auto" })).join(),
    /the choice \S+ is out of sight/,
  );
  assert.match((await faultsWith("#prompt h2", { marginLeft: "-50px" })).join(), /the question is out of sight/);
});
