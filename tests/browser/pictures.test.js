// Pictures on the table.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { png, print } from "./paper.js";
import { Venue, answersSent, asked, letSettle, press } from "./support.js";

const venue = new Venue();
after(() => venue.close());

const NAMES = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"];
const HANDS = {
  "game.toml": `
    game = { id = "hands", players = 2, card_zone = "deck" }
    zones.deck = { seen_by = "nobody", shuffled = true, pile = true }
    zones.hand = { per = "seat", seen_by = "owner" }
    card_fields.power = { default = 3 }
    phases.game = { repeat = true, steps = [{ kind = "in-turn", run = 'draw(game.deck, actor.hand, 1); choose(actor, "Go?", ["on"]);' }] }
    look = { pictures.card = "back.png", icons.wood = "back.png" }`,
  "cards.csv": `name,picture,text\n${NAMES.map((name) => `${name},${name}.png,Gain **{power}** :wood:.`).join("\n")}`,
  "back.png": png(9, 9, [0, 0, 0]),
  ...Object.fromEntries(NAMES.map((name, at) => [`${name}.png`, png(20 + at, 10, [at, 0, 0])])),
};

const widthOf = (image) => image.evaluate(async (element) => (await element.decode(), element.naturalWidth));

test("a card shows its picture, icons and numbers, and what is fetched does not depend on the hand", async () => {
  await venue.serveFiles("hands", HANDS);
  const seen = [];
  for (const seed of [1, 2, 3]) {
    const [page, fetched] = [await venue.open("/"), []];
    page.on("request", (request) => request.url().includes("/pictures/") && fetched.push(request.url()));
    await page.goto(
      venue.url + (await venue.table({ game: "hands", seats: ["human", "random"], seed })).seats[0].slice(1),
    );
    await page.waitForLoadState("networkidle");
    const card = page.locator('[data-zone="seat0.hand"] .card');
    const name = await card.locator(".name").textContent();
    assert.equal(await widthOf(card.locator(".art img")), 20 + NAMES.indexOf(name));
    assert.equal(await card.locator(".text b").textContent(), "3");
    assert.equal(await card.locator(".text img").getAttribute("alt"), "wood");

    await letSettle(page);
    await page.click("[data-choice=on]");
    await card.nth(1).locator(".art img").waitFor();
    await page.click('[data-zone="deck"] button');
    assert.equal(await widthOf(page.locator("dialog .back img")), 9);
    seen.push({ name, fetched });
  }
  assert.ok(new Set(seen.map(({ name }) => name)).size > 1, "the hands differ");
  assert.equal(seen[0].fetched.length, NAMES.length + 1);
  for (const { fetched } of seen) assert.deepEqual(fetched, seen[0].fetched);
  assert.ok(seen[0].fetched.every((address) => /\/pictures\/[0-9a-f]{16}$/.test(address)));
});

test("an SVG runs no script and loads nothing: on the table, by itself, or on paper", async () => {
  const calls = [];
  const listener = createServer((request, response) => (calls.push(request.url), response.end())).listen(
    0,
    "127.0.0.1",
  );
  await once(listener, "listening");
  const address = `http://127.0.0.1:${listener.address().port}`;
  const hostile = `<svg xmlns="http://www.w3.org/2000/svg" width="33" height="20" onload="fetch('${address}/onload')">
    <script>document.documentElement.id = "ran"; fetch("${address}/script")</script>
    <style>@import url("${address}/style");</style>
    <image href="${address}/image" width="9" height="9"/>
    <foreignObject width="9" height="9"><iframe xmlns="http://www.w3.org/1999/xhtml" src="${address}/frame"/></foreignObject>
  </svg>`;
  await venue.serveFiles("hostile", { ...HANDS, "cards.csv": "name,copies,picture\nant,9,a.svg", "a.svg": hostile });
  const page = await venue.open((await venue.table({ game: "hostile", seats: ["human", "random"] })).seats[0]);
  assert.equal(await widthOf(page.locator(".art img")), 33);
  const stamp = await page.evaluate(() => window.lastScene.pictures.stamps.at(-1));
  const alone = await venue.browser.newPage();
  await alone.goto(`${venue.url}pictures/${stamp}`, { waitUntil: "networkidle" });
  assert.equal(await alone.locator("#ran").count(), 0);
  assert.equal(await widthOf((await print(venue, "hostile")).page.locator(".art img").first()), 33);
  assert.deepEqual(calls, []);

  // With nothing to stop it, the same file does both.
  await alone.route("**/bare.svg", (route) => route.fulfill({ body: hostile, contentType: "image/svg+xml" }));
  await alone.goto(`${address}/bare.svg`, { waitUntil: "networkidle" });
  listener.close();
  assert.ok(calls.includes("/script") && calls.includes("/image"), `${calls}`);
});

test("cells lie over a map where the game puts them, and an outline is clicked anywhere inside", async () => {
  await venue.serveFiles("isle", {
    "game.toml": `
      game = { id = "isle", players = 2 }
      phases.game = { repeat = true, steps = [{ kind = "in-turn", run = 'choose(actor, "Where?", game.cells);' }] }
      pieces.pawn = { start = "port" }
      pieces.tile.list.field = { picture = "tile.png" }
      dice.weather = { faces = ["sun"] }
      look.pictures = { pawn = "pawn.png", sun = "sun.png" }
      [board]
      picture = "map.png"
      cells.port = { x = 100, y = 400 }
      cells.moor = { outline = "300,50 750,50 750,300 300,300" }`,
    ...Object.fromEntries(["pawn", "tile", "sun"].map((name) => [`${name}.png`, png(5, 5, [9, 9, 9])])),
    "map.png": png(800, 500, [200, 220, 160]),
  });
  const page = await venue.open((await venue.table({ game: "isle", seats: ["human", "random"] })).seats[0]);
  await asked(page);
  for (const where of ["#board .piece", "[data-dice]", ".reserve"]) await page.locator(`${where} image`).waitFor();
  const map = await page.locator(".backdrop").boundingBox();
  const onScreen = (x, y) => [map.x + (x / 800) * map.width, map.y + (y / 500) * map.height];
  const pawn = await page.locator("#board .piece image").boundingBox();
  const [x, y] = onScreen(100, 400);
  assert.ok(Math.hypot(pawn.x + pawn.width / 2 - x, pawn.y + pawn.height / 2 - y) < 2);
  await letSettle(page);
  await press(page, onScreen(730, 70));
  assert.deepEqual(await answersSent(page), ["moor"]);
});

test("a card that is looked at shrinks its text to keep its shape, down to 11 pixels", async () => {
  const sheet = `name,copies,picture,text\nant,9,ant.png,${"Some more words. ".repeat(13)}`;
  await venue.serveFiles("wordy", { ...HANDS, "cards.csv": sheet });
  const page = await venue.open((await venue.table({ game: "wordy", seats: ["human", "random"] })).seats[0]);
  await page.click('[data-zone="seat0.hand"] .card');
  const card = page.locator("dialog .card[data-fitted=yes]");
  const { width, height } = await card.boundingBox();
  const size = await card.locator(".text").evaluate((text) => parseFloat(getComputedStyle(text).fontSize));
  assert.ok(Math.abs(height / width - 1.4) < 0.02 && size >= 11 && size < 18, `${[width, height, size]}`);
});
