// A click does what the player saw. These act at a person's speed, with a real pointer, and skip no time.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { SCREENS, choose } from "./player.js";
import * as samples from "./samples.js";
import { Venue, answersSent, asked, centreOf, press, promptNumber } from "./support.js";

const venue = new Venue();
after(() => venue.close());

/** A look at a new screen. */
const LOOK_MS = 1300;
/** From a change on the screen to a click that was already on its way. */
const LATE_MS = 800;

const listed = (page, name) => page.locator(`#prompt [data-choice="${name}"]`);
const menuOf = (page) =>
  page
    .locator("#prompt .choices button")
    .evaluateAll((all) => all.map((one) => [one.textContent, one.getBoundingClientRect().toJSON()]));

/** Clicks so long after a change, by the page's own clock, however slow the machine is. */
async function clickLate(page, point, change) {
  await page.mouse.move(...point);
  await page.evaluate(() => {
    const held = performance.now();
    Object.assign(window, { running: performance.now, held });
    performance.now = () => window.held;
  });
  await change();
  await pause(LATE_MS);
  await page.evaluate((late) => (window.held += late), LATE_MS);
  await press(page, point);
  await page.evaluate(() => (performance.now = window.running));
}

describe("a menu that others change", () => {
  async function seated(screen) {
    await venue.serveFiles("bazaar", samples.bazaar);
    const links = await venue.table({ game: "bazaar", seats: ["human", "human"] });
    const pages = [await venue.open(links.seats[0], screen), await venue.open(links.seats[1])];
    await Promise.all(pages.map(asked));
    await pause(LOOK_MS);
    return pages;
  }

  for (const [name, screen] of Object.entries(SCREENS)) {
    test(`on a ${name}, a late click never gives another choice than the one pointed at`, async () => {
      const [red, blue] = await seated(screen);
      await clickLate(red, await centreOf(listed(red, "haggle")), async () => {
        await choose(blue, "open");
        await listed(red, "grab").waitFor();
      });
      // A phone's prompt grows upward, and then the click is not taken at all.
      assert.deepEqual(
        (await answersSent(red)).filter((choice) => choice !== "haggle"),
        [],
      );
    });
  }

  test("choices keep their places and digits as others come and go", async () => {
    const [red, blue] = await seated(SCREENS.laptop);
    const before = await menuOf(red);
    await choose(blue, "open");
    await listed(red, "grab").waitFor();
    assert.deepEqual((await menuOf(red)).slice(0, before.length), before);
    const grab = await centreOf(listed(red, "grab"));
    await clickLate(red, grab, async () => {
      await choose(blue, "grab");
      await listed(red, "grab").waitFor({ state: "detached" });
    });
    assert.deepEqual(await answersSent(red), []);
    await press(red, await centreOf(listed(red, "haggle")));
    await red.locator("#log").getByText("haggles").waitFor();
  });

  test("Ready's digit, pressed twice, does nothing more", async () => {
    const [red] = await seated(SCREENS.laptop);
    const digit = await listed(red, "ready").getAttribute("aria-keyshortcuts");
    await red.keyboard.press(digit);
    await listed(red, "hurry").waitFor();
    await pause(LOOK_MS);
    await red.keyboard.press(digit);
    assert.deepEqual(await answersSent(red), ["ready"]);
  });

  test("a choice that the rules mark is confirmed first", async () => {
    const [red] = await seated(SCREENS.laptop);
    await red.mouse.dblclick(...(await centreOf(listed(red, "burn"))));
    await red.locator("dialog").getByText("Burn the whole bazaar?").waitFor();
    await red.keyboard.press("Escape");
    assert.deepEqual(await answersSent(red), []);
    await pause(LOOK_MS);
    await press(red, await centreOf(listed(red, "burn")));
    await pause(LOOK_MS);
    await press(red, await centreOf(red.getByRole("button", { name: "Yes" })));
    assert.deepEqual(await answersSent(red), ["burn"]);
  });
});

describe("one question after another", () => {
  async function walking() {
    await venue.serveFiles("walk", samples.walk);
    const page = await venue.open((await venue.table({ game: "walk", seats: ["human"] })).seats[0], { pace: "Normal" });
    await asked(page);
    await pause(LOOK_MS);
    return page;
  }

  test("five deliberate clicks on one button are five answers, and a double click is one", async () => {
    const page = await walking();
    const point = await centreOf(listed(page, "step"));
    await page.mouse.move(...point);
    for (let clickCount = 1; clickCount <= 5; clickCount++) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await Promise.all([pause(380), page.locator(`#prompt[data-number="${clickCount}"]`).waitFor()]);
    }
    assert.deepEqual(await answersSent(page), Array(5).fill("step"));
    await page.mouse.dblclick(...point);
    await pause(LOOK_MS);
    assert.equal(await promptNumber(page), "6");
  });

  test("a second click is not taken by the next question's button in the same place, and the page says so", async () => {
    const page = await walking();
    const point = await centreOf(listed(page, "turn"));
    await clickLate(page, point, async () => {
      await press(page, point);
      await page.getByText("Jump off the cliff?").waitFor();
    });
    assert.deepEqual(await answersSent(page), ["turn"]);
    await page.getByText("only just changed").waitFor();
    await pause(LOOK_MS);
    await press(page, point);
    assert.equal((await answersSent(page)).length, 2);
  });

  test("many numbers are one control, which shows the odds of each", async () => {
    const page = await walking();
    await choose(page, "run");
    assert.deepEqual([await page.locator("#prompt button").count(), await page.locator(".odds i").count()], [3, 20]);
    await page.getByRole("slider").fill("4");
    assert.match(await page.locator(".notes > :not(.unshown)").innerText(), /25% to trip/);
    await pause(LOOK_MS);
    await press(page, await centreOf(page.getByRole("button", { name: "Choose 5" })));
    assert.deepEqual(await answersSent(page), ["run", "5"]);
  });
});

describe("columns", () => {
  test("a late click on Undo drops no disc, any height of a column takes a click, and its button stays put", async () => {
    await venue.serveFiles("connect-four", {});
    const links = await venue.table({ game: "connect-four", seats: ["human", "human"] });
    const [red, yellow] = [await venue.open(links.seats[0]), await venue.open(links.seats[1])];
    await asked(red);
    await pause(LOOK_MS);
    const columns = async () =>
      (await red.locator("#prompt .choices b").allTextContents()).map((name) => name[0]).join("");
    await press(red, await centreOf(red.locator('.cell[data-at="c6"]')));
    await red.locator("#undo:not([aria-disabled])").waitFor();
    await clickLate(red, await centreOf(red.locator("#undo")), async () => {
      await choose(yellow, "a1");
      await asked(red);
    });
    assert.deepEqual([await answersSent(red), await columns()], [["c1"], "abcdefg"]);
    await red.locator("#notices").getByText("No undo: Yellow has answered since.").waitFor();
    assert.equal(await red.locator(".trail.latest").getAttribute("data-last-move"), "a1");
  });
});
