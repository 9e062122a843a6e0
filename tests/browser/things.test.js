// Boards, pieces, dice and piles, as any game may declare them.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { SCREENS, choose } from "./player.js";
import * as samples from "./samples.js";
import { faultsInSight } from "./sight.js";
import { Venue, answer, asked, centreOf, clickOver, letSettle } from "./support.js";

const venue = new Venue();
after(() => venue.close());

/** A group of tests of one sample, which is given a way to sit down at a new table of it. */
function sample(game, tests) {
  describe(game, () => {
    before(() => venue.serveFiles(game, samples[game]));
    tests(async (options) => {
      const page = await venue.open((await venue.table({ game, seats: ["human", "random"] })).seats[0], options);
      await asked(page);
      return page;
    });
  });
}

const piece = (page, id) => page.locator(`[data-piece="${id}"]`);
const cell = (page, name) => page.locator(`.cell[data-at="${name}"]`);
const attributes = (locator, name) => locator.evaluateAll((all, key) => all.map((one) => one.getAttribute(key)), name);
const choices = (page) => attributes(page.locator("#prompt [data-choice]"), "data-choice");
const litCells = (page) => attributes(page.locator("#board .legal"), "data-cell");
const fillOf = (locator) => locator.evaluate((element) => getComputedStyle(element).fill);

sample("front", (seated) => {
  test("terrain has its colours, and a bridge lies across a river on the side that two hexes share", async () => {
    const page = await seated();
    assert.equal(await fillOf(cell(page, "0301")), "rgb(17, 136, 51)");
    const fills = await Promise.all(
      ["0101", "0202", "0301", "0402", "0602", "0703"].map((name) => fillOf(cell(page, name))),
    );
    assert.equal(new Set(fills).size, 6);
    assert.equal(await page.locator('[data-feature="river"]').count(), 5);
    const [west, east] = await Promise.all(["0302", "0402"].map((name) => centreOf(cell(page, name))));
    const drawn = await Promise.all(
      (await page.locator(".feature").all()).map(async (feature) => {
        const [x, y] = await centreOf(feature);
        const isBetween = Math.hypot(x - (west[0] + east[0]) / 2, y - (west[1] + east[1]) / 2) < 2;
        return isBetween ? [await feature.getAttribute("data-feature"), await feature.getAttribute("class")] : [];
      }),
    );
    assert.deepEqual(drawn.flat(), ["river", "feature along", "bridge", "feature across"]);
    const key = await page.locator(".key li").allInnerTexts();
    assert.deepEqual(key.sort(), ["bridge", "clear", "goal", "hill", "quicksand", "river", "town", "water", "woods"]);
  });

  test("each counter of a stack can be picked up, put down, and moved with a second click", async () => {
    const page = await seated();
    assert.deepEqual([await choices(page), await litCells(page)], [["pass"], []]);
    for (const id of ["seat0.guards", "seat0.scouts", "seat0.militia"]) {
      await clickOver(page, piece(page, id).locator(".numbers"));
      assert.deepEqual(await attributes(page.locator(".piece.picked"), "data-piece"), [id]);
    }
    assert.deepEqual((await litCells(page)).sort(), ["0103", "0104", "0202", "0204", "0303", "0304"]);
    await page.keyboard.press("Escape");
    assert.deepEqual(await litCells(page), []);
    await clickOver(page, piece(page, "seat0.militia").locator(".numbers"));
    await clickOver(page, cell(page, "0801"));
    assert.deepEqual(await litCells(page), []);
    await clickOver(page, piece(page, "seat0.militia").locator(".numbers"));
    await answer(page, () => clickOver(page, cell(page, "0304")));
    assert.equal(await piece(page, "seat0.militia").getAttribute("data-at"), "0304");
    assert.equal(await piece(page, "seat1.lancers").locator(".flipped .numbers").textContent(), "1-1-6");
    assert.equal(await piece(page, "seat1.lancers").locator(".facing").getAttribute("data-bearing"), "60");
  });

  test("a piece comes from its owner's reserve, and a move can be made by keyboard", async () => {
    const page = await seated();
    await clickOver(page, page.locator('#own [data-piece="seat0.reserves"]'));
    await answer(page, () => clickOver(page, cell(page, "0105")));
    assert.equal(await piece(page, "seat0.reserves").getAttribute("data-at"), "0105");
    const enter = async (selector) => {
      while (!(await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)))
        await page.keyboard.press("Tab");
      await letSettle(page);
      await page.keyboard.press("Enter");
    };
    await enter('[data-pick="seat0.scouts"]');
    await enter("#prompt summary");
    await answer(page, () => enter('[data-choice="seat0.scouts+0701"]'));
    assert.equal(await piece(page, "seat0.scouts").getAttribute("data-at"), "0701");
  });

  test("a piece's text is one tap away, and stays text", async () => {
    const page = await seated({ viewport: { width: 390, height: 720 }, hasTouch: true });
    await piece(page, "seat1.lancers").tap();
    await page.locator("dialog").getByText("<b>Never</b> retreat.").waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  });

  test("a game that everybody loses says so", async () => {
    const page = await seated();
    await choose(page, "pass");
    assert.equal(await page.locator("#result").textContent(), "Game overEverybody loses: the line broke");
  });
});

sample("farms", (seated) => {
  test("a click on any of some like dice keeps one, and a rival's secret dice are blank", async () => {
    const page = await seated();
    const dice = page.locator('#common [data-dice="harvest"] button');
    await answer(page, () => dice.last().click());
    assert.deepEqual([await dice.count(), await dice.locator(".kept").count()], [3, 1]);
    assert.equal(await page.locator('#own [data-dice="cup"] button:has(.spot)').count(), 4);
    assert.deepEqual(await page.locator('#others [data-dice="cup"] button').allTextContents(), ["?", "?", "?", "?"]);
    assert.deepEqual(await page.locator("#own .resource").allTextContents(), ["W2wood", "0stone"]);
  });

  test("a cell with several choices narrows to them, and a turned tile shows its edges on a board that grows", async () => {
    const page = await seated();
    const farm = page.locator('[data-board="seat0.farm"]');
    assert.match(await page.locator(".captions p").first().textContent(), /Bend.*2\swood/);
    assert.equal(await farm.locator(".cell").count(), 1);
    await choose(page, "pass");
    await clickOver(page, cell(page, "seat0.farm.centre"));
    assert.deepEqual(await choices(page), ["turn-0", "turn-1"]);
    await page.locator('[data-choice="turn-1"]').hover();
    assert.deepEqual(await attributes(farm.locator(".preview .side"), "data-edge"), [
      "wall",
      "river",
      "river",
      "grass",
    ]);
    await choose(page, "turn-1");
    assert.equal(await farm.locator(".cell").count(), 5);
    const { x, y, width, height } = await farm.locator(".edged").boundingBox();
    const rim = [
      [0.5, 0.08],
      [0.92, 0.5],
      [0.5, 0.92],
      [0.08, 0.5],
    ].map(([across, down]) => [x + across * width, y + down * height]);
    const edges = await page.evaluate(
      (points) => points.map((point) => document.elementFromPoint(...point).dataset.edge),
      rim,
    );
    assert.deepEqual(edges, ["wall", "river", "river", "grass"]);
  });
});

sample("fleets", (seated) => {
  test("a rival's secret board is smaller, shows none of their pieces, and can be played on", async () => {
    const page = await seated();
    const [own, rival] = [0, 1].map((seat) => page.locator(`[data-board="seat${seat}.sea"]`));
    await choose(page, "seat0.sea.c3");
    await page.getByText("Fire where?").waitFor();
    assert.deepEqual(await page.locator("figcaption > :first-child").allTextContents(), ["Your sea", "Blue's sea"]);
    assert.ok((await own.boundingBox()).width > (await rival.boundingBox()).width);
    assert.deepEqual(await attributes(page.locator("[data-piece]"), "data-at"), ["seat0.sea.c3"]);
    await page.getByLabel("Enlarge Blue's sea").click();
    assert.ok((await own.boundingBox()).width < (await rival.boundingBox()).width);
    await answer(page, () => clickOver(page, cell(page, "seat1.sea.h8")));
    await rival.locator('[data-piece="seat0.peg"][data-at="seat1.sea.h8"]').waitFor();
  });
});

sample("stalls", (seated) => {
  test("a supply has a counted pile for each card, which stays when it runs out", async () => {
    const page = await seated();
    const counts = () => page.locator('[data-zone="supply"] .copies').allTextContents();
    assert.deepEqual(await counts(), ["1 left", "12 left"]);
    for (const id of ["pearl", "silver"]) await answer(page, () => page.locator(`[data-pile="${id}"]`).click());
    assert.deepEqual(await counts(), ["none left", "11 left"]);
  });

  test("a deck shows its owner what it holds, and a face-down card says who played it", async () => {
    const page = await seated();
    assert.deepEqual(await page.locator('[data-zone="trick"] .card.back').allTextContents(), ["Red", "Blue"]);
    await page.locator('[data-zone="seat0.deck"] .count').click();
    assert.deepEqual(await page.locator("dialog :is(.name, .copies)").allTextContents(), ["Copper", "× 3"]);
    await page.keyboard.press("Escape");
    await page.locator('[data-zone="seat1.deck"] .count').click();
    assert.equal(await page.locator("dialog .name").count(), 0);
  });
});

sample("heaps", (seated) => {
  const cardsIn = (page, zone) => page.locator(`${zone} .card .name`).allInnerTexts();

  test("a pile stays a pile when its top card is on offer, like cards stack, and the look places zones", async () => {
    const page = await seated();
    assert.equal((await cardsIn(page, '[data-zone="heap"]')).length, 1);
    assert.deepEqual(await page.locator("#own .copies").allTextContents(), ["× 5"]);
    assert.deepEqual([await cardsIn(page, ".place"), await cardsIn(page, '[data-zone="spare"]')], [["Ox"], []]);
    assert.deepEqual(await page.evaluate(faultsInSight), []);
  });

  test("a card that has been picked is told from those that are barred", async () => {
    const page = await seated(SCREENS.phone);
    await choose(page, "pass");
    await choose(page, "ox");
    assert.deepEqual(
      await page
        .locator("#own .card")
        .evaluateAll((all) => all.map((card) => [card.innerText.replace(/\s+/g, " "), card.matches(".legal")]).sort()),
      [
        ["Middleweightchampion Heavy.", true],
        ["Ox O × 4", true],
        ["Ox O ✓ picked", false],
      ],
    );
  });

  test("a rival can be looked at closely, and folded to a line", async () => {
    const page = await seated();
    await page.locator("#others h2 button").click();
    await page.getByText("Fold to a line").click();
    assert.ok((await page.locator("#others .folded").boundingBox()).height < 30);
  });
});

sample("loop", (seated) => {
  test("a step back on a track is one square, pools of resources are named, and a supply shows its prices", async () => {
    const page = await seated();
    await choose(page, "yes");
    await asked(page);
    assert.equal((await page.locator(".trail polyline").getAttribute("points")).split(" ").length, 2);
    assert.deepEqual(await page.locator("#own .resources > small").allTextContents(), ["Gems", "Bonus"]);
    assert.match(await page.locator('[data-pile="hall"]').innerText(), /3 ruby/);
  });
});
