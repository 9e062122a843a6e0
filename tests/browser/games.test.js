// What particular games need of the page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { choose } from "./player.js";
import { Venue, choices, letSettle } from "./support.js";

const venue = new Venue();
before(() => venue.serve());
after(() => venue.close());

test("a disc that changes hands changes colour", async () => {
  const page = await venue.open((await venue.table({ game: "reversi", seats: ["human", "human"] })).seats[0]);
  const colour = (cell) =>
    page.locator(`.piece[data-at="${cell}"] .shape`).evaluate((shape) => getComputedStyle(shape).fill);
  assert.notEqual(await colour("d4"), await colour("d5"));
  await choose(page, "d3");
  assert.equal(await colour("d4"), await colour("d5"));
});

test("of two who click one exposed card, one reserves it and the other is told", { timeout: 300_000 }, async () => {
  // With this seed, Red is dealt a Survival card.
  const links = await venue.table({
    game: "chimera",
    seats: ["human", "human", "human"],
    seed: 2,
    options: { touch_seconds: 600 },
  });
  const [red, ...racers] = await Promise.all(links.seats.map((link) => venue.open(link)));
  await choices(red);
  await choose(red, "survival");
  while ((await red.locator('[data-zone="display"]').count()) === 0) await choose(red, (await choices(red))[0]);
  const lit = (page) => page.locator('[data-zone="display"] [data-choice]');
  for (const page of racers) await lit(page).first().waitFor();
  const [first, second] = await Promise.all(racers.map(choices));
  const wanted = first.find((name) => name.startsWith("touch:") && second.includes(name));
  const cards = await Promise.all(
    racers.map((page) => page.locator(`[data-zone="display"] [data-choice="${wanted}"]`).first().elementHandle()),
  );
  const name = await (await cards[0].$(".name")).textContent();
  await Promise.all(racers.map(letSettle));
  // Both clicks are sent before either page can hear of the other's.
  const at = Date.now() + 500;
  await Promise.all(
    cards.map((card) =>
      card.evaluate((element, time) => {
        while (Date.now() < time);
        element.click();
      }, at),
    ),
  );
  const place = await Promise.any(
    racers.map((page, index) =>
      page
        .locator("#time-to-answer")
        .waitFor()
        .then(() => index),
    ),
  );
  const [winner, loser] = [racers[place], racers[1 - place]];
  await loser
    .locator(".notice")
    .getByText(/touched it first/)
    .waitFor();
  await red.locator('[data-value$="touching"]', { hasText: name }).waitFor();
  await choose(winner, (await choices(winner))[0]);
  await winner.locator('#own [data-zone$=".hand"] .name').getByText(name, { exact: true }).waitFor();
  await Promise.all([red, ...racers].map((page) => page.close()));
});

test("a trade is made, and a countdown closes the step", { timeout: 300_000 }, async () => {
  const links = await venue.table({ game: "chimera", seats: ["human", "human"], options: { countdown_seconds: 3 } });
  const [red, blue] = await Promise.all(links.seats.map((link) => venue.open(link)));
  await choices(red);
  await choose(red, "offer");
  let given;
  for (let names; !(names = await choices(red)).includes("retract");) {
    const isFirstCard = !given && (await red.locator(`#own [data-choice="${names[0]}"]`).count()) > 0;
    if (isFirstCard) given = await red.locator(`#own [data-choice="${names[0]}"] .name`).first().textContent();
    await choose(red, !isFirstCard && names.includes("pass") ? "pass" : names[0]);
  }
  await blue.locator('#prompt [data-choice="answer"]').waitFor();
  await choose(blue, "answer");
  for (let names; !(names = await choices(blue)).includes("ready");)
    await choose(blue, names.includes("pass") ? "pass" : names[0]);
  await red.locator('#prompt [data-choice="answer"]').waitFor();
  await choose(red, "answer");
  for (let names; !(names = await choices(red)).includes("ready");) await choose(red, names[0]);
  await blue.locator("#own .name").getByText(given, { exact: true }).waitFor();
  await choose(red, "ready");
  assert.match(await red.locator("#prompt h2").textContent(), /^You are ready/);
  await choose(red, "countdown");
  await blue.locator("#timer").waitFor();
  await blue.locator("#log").getByText("The countdown runs out").waitFor();
});

test("among people, pass for me sends an ordinary answer, and not at once", async () => {
  const links = await venue.table({
    game: "athletes",
    seats: ["human", "human"],
    options: { always_ask: true },
    seed: 3,
  });
  const page = await venue.open(links.seats[0]);
  assert.deepEqual(await choices(page), ["keep"]);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByLabel("Pass for me").check();
  await page.clock.runFor(1100);
  assert.deepEqual(await page.evaluate(() => window.sent), []);
  await page.clock.runFor(3000);
  assert.deepEqual(await page.evaluate(() => window.sent), [{ type: "answer", number: 0, choice: "keep" }]);
});

test("tiles show their numbers, hazards their colours, and a wreck looks like one", { timeout: 300_000 }, async () => {
  const page = await venue.open(
    (await venue.table({ game: "arena-maximus", seats: ["human", "scripted", "scripted", "scripted"], seed: 2 }))
      .seats[0],
  );
  await page.locator(".tile.back .tile-name").getByText("16", { exact: true }).waitFor();
  const colour = (hazard) =>
    page.locator(".tile", { hasText: hazard }).evaluate((tile) => tile.style.getPropertyValue("--colour"));
  assert.notEqual(await colour("Yellow hazard"), await colour("Red hazard"));
  for (
    let names;
    (names = await choices(page)).length > 0 && (await page.locator("#log").getByText("crashes:").count()) === 0;
  )
    await choose(page, names[0]);
  await page.locator(".piece text", { hasText: "✗" }).first().waitFor();
});
