import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Venue, answer, asked, choices, choose } from "./support.js";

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
    assert.match(await page.locator("#result").textContent(), /Game over.*(wins?|takes the match|finish)/);
    assert.ok(clicks >= 3, `${clicks} clicks`);
    await page.getByLabel("Step back").click();
    await page.getByText(/After \d+ of \d+ answers/).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the game").click()]);
    assert.equal(JSON.parse(venue.run("replay", await download.path(), "--json")).finished, true);
    await page.close();
  });
}

/** Short games, each with what must be clicked on the table in the course of it. */
const ON_THE_TABLE = {
  hex: { options: { size: 4 }, clicked: ["cell"] },
  reversi: { clicked: ["cell"] },
  bridgehead: { options: { turns: 1 }, clicked: ["cell", "piece"] },
  "market-town": { options: { squire_week: 1 }, clicked: ["pile"] },
  hedgerows: { options: { rounds: 2 }, clicked: ["cell", "die"] },
};

/** What can be clicked, the most wanted first. */
const TARGETS = {
  cell: "#board [data-choice]",
  piece: "#board .piece.lit:not(.picked) .numbers",
  die: "[data-dice] [data-choice]",
  pile: "[data-pile][data-choice]",
  card: "#own [data-choice]",
  button: "#prompt [data-choice]",
};

for (const [game, { options, clicked }] of Object.entries(ON_THE_TABLE)) {
  test(`${game} is played to its end by clicking on the table`, { timeout: 300_000 }, async () => {
    const page = await venue.open((await venue.table({ game, options, seats: ["human", "random"] })).seats[0]);
    const kinds = new Set();
    const click = async () => {
      const [kind, selector] = await page.evaluate(
        (all) => all.find(([, one]) => document.querySelector(one)),
        Object.entries(TARGETS),
      );
      kinds.add(kind);
      await page
        .locator(selector)
        .last()
        .click({ force: kind === "piece" });
      if (kind === "piece") await click();
    };
    while (await asked(page)) await answer(page, click);
    assert.match(await page.locator("#result").textContent(), /^Game over/);
    assert.deepEqual(
      clicked.filter((kind) => !kinds.has(kind)),
      [],
    );
    await page.close();
  });
}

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

async function athletesAfterOneRound() {
  const page = await venue.open(
    (await venue.table({ game: "athletes", seats: ["human", "scripted"], seed: 3 })).seats[0],
  );
  for (
    let names = await choices(page);
    (await page.locator("#phases").innerText()) !== "Round 2";
    names = await choices(page)
  )
    await choose(page, names[0]);
  return page;
}

test("a round's cards stay in sight after it is judged, and the log's cards can be read", async () => {
  const page = await athletesAfterOneRound();
  const winner = await page.locator('[data-zone$=".circle"] .name').innerText();
  assert.ok((await page.locator("#recent .name").allInnerTexts()).includes(winner));
  await page.locator("#log .named", { hasText: winner }).last().click();
  assert.equal(await page.locator("#dialog .card .name").innerText(), winner);
});

test("a result stands out, with its rule one click away", async () => {
  const page = await athletesAfterOneRound();
  const result = page.locator("#moments li", { hasText: /Power \d+ beats Stamina \d+/ });
  assert.equal(await result.getByText("AT-RESULT-3").isVisible(), false);
  await result.getByText("how").click();
  assert.equal(await result.getByText("AT-RESULT-3").isVisible(), true);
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
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.sent = [];
    WebSocket.prototype.send = function (message) {
      window.sent.push(JSON.parse(message));
      send.call(this, message);
    };
  });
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
