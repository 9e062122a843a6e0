import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Venue, choices, choose } from "./support.js";

const venue = new Venue();
before(() => venue.serve());
after(() => venue.close());

/** Keeps a game moving: the first of these that is offered, or else the middle choice. */
const PREFERRED = ["ready", "ahead", "no", "keep"];

const GAMES = {
  athletes: {},
  "arena-maximus": {},
  chimera: {},
  "circus-maximus": { options: { laps: 1 } },
};

for (const [game, order] of Object.entries(GAMES)) {
  test(`${game} is played to its end by clicking`, { timeout: 600_000 }, async () => {
    const links = await venue.table({ game, seats: ["human", "scripted"], ...order });
    const page = await venue.open(links.seats[0]);
    let clicks = 0;
    for (let names; (names = await choices(page)).length > 0; clicks++) {
      await choose(page, PREFERRED.find((name) => names.includes(name)) ?? names[Math.floor((names.length - 1) / 2)]);
    }
    assert.match(await page.locator("#result").textContent(), /Game over.* wins?: /);
    assert.ok(clicks >= 3, `${clicks} clicks`);
    await page.getByLabel("Step back").click();
    await page.getByText(/After \d+ of \d+ answers/).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the game").click()]);
    assert.equal(JSON.parse(venue.run("replay", await download.path(), "--json")).finished, true);
    await page.close();
  });
}

test("of two who race for one exposed card, one gets it and the other is told", { timeout: 300_000 }, async () => {
  // With this seed, Red is dealt a Survival card.
  const links = await venue.table({ game: "chimera", seats: ["human", "human", "human"], seed: 2 });
  const [red, ...racers] = await Promise.all(links.seats.map((link) => venue.open(link)));
  await choices(red);
  await choose(red, "survival");
  while (await red.locator('[data-zone="display"]').count() === 0) await choose(red, (await choices(red))[0]);
  const hands = [];
  for (const page of racers) {
    await page.locator('#prompt [data-choice="claim"]').waitFor();
    await choose(page, "claim");
    hands.push(await page.locator('#own [data-zone$=".hand"] .name').allTextContents());
  }
  const [wanted] = await choices(racers[0]);
  const name = await racers[0].locator(`[data-zone="display"] [data-choice="${wanted}"] .name`).first().textContent();
  for (const page of racers) await choose(page, wanted);
  // Both clicks are sent before either page can hear of the other's.
  const buttons = await Promise.all(racers.map((page) => page.locator("#prompt [data-choice]").first().elementHandle()));
  const at = Date.now() + 500;
  await Promise.all(buttons.map((button) => button.evaluate((element, time) => {
    while (Date.now() < time);
    element.click();
  }, at)));
  const holds = (page) => page.locator('#own [data-zone$=".hand"] .name').getByText(name, { exact: true });
  const winner = await Promise.any(racers.map((page, place) => holds(page).waitFor().then(() => place)));
  const loser = racers[1 - winner];
  await loser.locator(".notice").getByText(/table has changed/i).waitFor();
  assert.deepEqual(await loser.locator('#own [data-zone$=".hand"] .name').allTextContents(), hands[1 - winner]);
  await Promise.all([red, ...racers].map((page) => page.close()));
});

test("a trade is made, and a countdown closes the step", { timeout: 300_000 }, async () => {
  const links = await venue.table({ game: "chimera", seats: ["human", "human"], options: { countdown_seconds: 3 } });
  const [red, blue] = await Promise.all(links.seats.map((link) => venue.open(link)));
  await choices(red);
  await choose(red, "offer");
  let given;
  for (let names; !(names = await choices(red)).includes("retract");) {
    const isFirstCard = !given && await red.locator(`#own [data-choice="${names[0]}"]`).count() > 0;
    if (isFirstCard) given = await red.locator(`#own [data-choice="${names[0]}"] .name`).first().textContent();
    await choose(red, !isFirstCard && names.includes("pass") ? "pass" : names[0]);
  }
  await blue.locator('#prompt [data-choice="answer"]').waitFor();
  await choose(blue, "answer");
  for (let names; !(names = await choices(blue)).includes("ready");) await choose(blue, names.includes("pass") ? "pass" : names[0]);
  await red.locator('#prompt [data-choice="answer"]').waitFor();
  await choose(red, "answer");
  for (let names; !(names = await choices(red)).includes("ready");) await choose(red, names[0]);
  await blue.locator("#own .name").getByText(given, { exact: true }).waitFor();
  await choose(red, "ready");
  await choose(red, "countdown");
  await blue.locator("#timer").waitFor();
  await blue.locator("#log").getByText("The countdown runs out").waitFor();
});

test("a round's cards stay in sight after it is judged, and the log's cards can be read", async () => {
  const page = await venue.open((await venue.table({ game: "athletes", seats: ["human", "scripted"], seed: 3 })).seats[0]);
  for (let names = await choices(page); await page.locator("#phases").innerText() !== "Round 2"; names = await choices(page)) await choose(page, names[0]);
  const winner = await page.locator('[data-zone$=".circle"] .name').innerText();
  assert.ok((await page.locator("#recent .name").allInnerTexts()).includes(winner));
  await page.locator("#log .named", { hasText: winner }).last().click();
  assert.equal(await page.locator("#dialog .card .name").innerText(), winner);
});
