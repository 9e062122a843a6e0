// Play can be followed: what has happened is shown in order, and the board marks it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { SCREENS, choose, give, someChoice } from "./player.js";
import { Venue, asked, centreOf, choices, question } from "./support.js";

const venue = new Venue();
before(() => venue.serve());
after(() => venue.close());

async function seated(order, options) {
  const page = await venue.open((await venue.table(order)).seats[0], options);
  await asked(page);
  return page;
}

/** From now on, notes what `read` gives after each change to the page, when that is new. */
async function watch(page, read) {
  await page.evaluate(`{
    window.seen = [];
    new MutationObserver(() => {
      const value = (${read})();
      if (window.seen.at(-1)?.value !== value) window.seen.push({ value, at: performance.now() });
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  }`);
  return () => page.evaluate(() => window.seen);
}

const WHIST = { game: "whist", seats: ["human", "scripted", "scripted", "scripted"] };
const cardsInTrick = () => document.querySelectorAll(".place .card").length;

test("a trick's fourth card stays in sight before the trick is cleared, and can be replayed or skipped", async () => {
  const page = await seated(WHIST, { pace: "Normal", ...SCREENS.phone });
  const seen = await watch(page, cardsInTrick);
  await choose(page, (await choices(page))[0]);
  await asked(page);
  const counts = await seen();
  const whole = counts.findIndex(({ value }) => value === 4);
  assert.ok(counts[whole + 1].at - counts[whole].at >= 1000, JSON.stringify(counts));
  await page.getByLabel("Pace of play").selectOption("Slow");
  await page.evaluate(() => (window.skipped += 3000));
  await page.locator("#replay").click();
  await page.locator(".place .card").nth(3).waitFor();
  assert.equal(await page.locator("#prompt [data-choice]").count(), 0);
  await page.locator("#skip").click();
  assert.equal(await page.locator("#prompt.asking").count(), 1);
});

test("a round's result is shown with its numbers while its cards are still in the arena", async () => {
  const page = await seated({ game: "athletes", seats: ["human", "scripted"], seed: 3 }, { pace: "Fast" });
  const seen = await watch(
    page,
    () => `${document.querySelectorAll(".place .name").length} ${document.querySelector("#moments")?.textContent}`,
  );
  while ((await question(page)) && (await page.locator("#phases").innerText()) !== "Round 2")
    await choose(page, (await choices(page))[0]);
  assert.ok((await seen()).some(({ value }) => /^[2-6] .*Power \d+ beats Stamina \d+/.test(value)));
  const result = page.locator("#moments li", { hasText: /Power \d+ beats Stamina \d+/ });
  assert.equal(await result.getByText("AT-RESULT-3").isVisible(), false);
  await result.getByText("how").click();
  assert.equal(await result.getByText("AT-RESULT-3").isVisible(), true);
});

test("every roll appears as dice in its turn", async () => {
  const page = await seated(
    { game: "pig", seats: ["human", "random", "random", "random"], seed: 2 },
    { pace: "Fast", ...SCREENS.phone },
  );
  const seen = await watch(
    page,
    () => `${document.querySelector("#moments .dice") && document.querySelector("#moments li").textContent}`,
  );
  await choose(page, "hold");
  await asked(page);
  await page.getByRole("button", { name: "Log" }).click();
  const rolls = (await page.locator("#log li:has(.dice)").allTextContents()).map((line) => line.split("how")[0]);
  assert.ok(rolls.length >= 2);
  const changes = rolls.filter((roll, at) => roll !== rolls[at - 1]);
  assert.deepEqual(
    (await seen())
      .map(({ value }) => value)
      .filter((value) => value !== "null")
      .slice(0, changes.length),
    changes,
  );
});

test("a race has its finish line, and marks the chariot that is asked about and the way that others went", async () => {
  const page = await seated({ game: "circus-maximus", seats: ["human", "scripted", "scripted"], options: { laps: 1 } });
  while ((await page.locator("#phases").innerText()) !== "Turn 2") await give(page, someChoice(await question(page)));
  const owners = await page.locator(".piece:has(.halo)").evaluateAll((all) => all.map(({ dataset }) => dataset.piece));
  assert.deepEqual(owners.sort(), ["seat0.car", "seat0.team"]);
  assert.ok((await page.locator(".trail polyline").count()) >= 2);
  const [line, lane] = await Promise.all(
    [".finish", '.cell[data-at="1-1"]'].map((one) => page.locator(one).boundingBox()),
  );
  assert.ok(
    line.height > 7 * lane.height && line.width < 2 * lane.width && line.y < lane.y,
    JSON.stringify([line, lane]),
  );
});

test("a winning line is drawn, review says what each step was, and the save has the players' names", async () => {
  const links = await venue.table({ game: "connect-four", seats: ["human", "human"], names: ["Ann", "Bo"] });
  const pages = [await venue.open(links.seats[0]), await venue.open(links.seats[1])];
  for (const [turn, cell] of ["a1", "b1", "a2", "b2", "a3", "b3", "a4"].entries()) await choose(pages[turn % 2], cell);
  const [page] = pages;
  assert.match(await page.locator("#result").textContent(), /^Game overAnn wins/);
  const [line, bottom, top] = await Promise.all(
    [".result", '.cell[data-at="a1"]', '.cell[data-at="a4"]'].map((one) => centreOf(page.locator(one))),
  );
  assert.ok(Math.hypot(line[0] - top[0], line[1] - (top[1] + bottom[1]) / 2) < 2);
  await page.getByLabel("Step back").click();
  await page.getByText("After 6 of 7 answers").waitFor();
  assert.match(await page.locator("#prompt").innerText(), /Bo: b3\s+Asked: Drop a disc/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the game").click()]);
  assert.equal(download.suggestedFilename(), "connect-four-ann-bo.save.json");
  assert.match(venue.run("replay", await download.path()), /Ann wins/);
});

test("a card with a short name can be read from the log, by keyboard too", async () => {
  const page = await seated(WHIST);
  const named = page.locator("#log .named").last();
  await named.focus();
  await page.keyboard.press("Enter");
  assert.equal(await page.locator("dialog .card .name").innerText(), await named.innerText());
});

test("a board pans and zooms by wheel, by a drag and by two fingers, and a drag gives no answer", async () => {
  const page = await seated({ game: "hex", seats: ["human", "random"] }, SCREENS.phone);
  const cell = () => page.locator('.cell[data-at="f6"]').boundingBox();
  const [start, [x, y]] = [await cell(), await centreOf(page.locator(".frame"))];
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((across, id) => ({ x: x + across, y, id })),
    });
  await page.evaluate(() => (window.skipped += 3000));
  await touch("touchStart", -30, 30);
  for (const reach of [40, 50, 60]) await touch("touchMove", -reach, reach);
  await touch("touchEnd");
  const pinched = await cell();
  assert.ok(Math.abs(pinched.width / start.width - 2) < 0.1, `${pinched.width} from ${start.width}`);
  await touch("touchStart", 0);
  for (const across of [20, 40, 60]) await touch("touchMove", across);
  await touch("touchEnd");
  assert.ok(Math.abs((await cell()).x - pinched.x - 60) < 2);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 50, y, { steps: 3 });
  await page.mouse.up();
  await page.mouse.wheel(0, 2000);
  await page.waitForFunction(
    (width) => document.querySelector('.cell[data-at="f6"]').getBoundingClientRect().width < width + 1,
    start.width,
  );
  assert.deepEqual(await page.evaluate(() => window.sent), []);
});

test("rules open at how to play, under a heading larger than their text", async () => {
  const page = await seated({ game: "athletes", seats: ["human", "scripted"] });
  await page.getByRole("button", { name: "Rules" }).click();
  const text = await page.locator("dialog .contents").innerText();
  assert.ok(text.startsWith("How to play") && !/AT-GAME|--set/.test(text), text);
  const size = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((one) => parseFloat(getComputedStyle(one).fontSize));
  assert.ok((await size("dialog h3")) > (await size("dialog .contents p")));
});
