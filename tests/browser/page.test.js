import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { choose } from "./player.js";
import { Venue, choices, clickOver, letSettle, promptNumber } from "./support.js";

const MARKUP = "<img src=x>";
const venue = new Venue();

function edit(file, old, replacement) {
  const path = join(venue.folder, "duel", file);
  writeFileSync(path, readFileSync(path, "utf8").replace(old, replacement));
}

before(() => {
  venue.run("new", "duel");
  edit("cards.csv", "Scout", MARKUP);
  edit("cards.csv", /^(scout,.*?),\d+/m, "$1,60");
  return venue.serve("duel");
});
after(() => venue.close());

async function seated(seats, options) {
  const page = await venue.open((await venue.table({ game: "duel", seats })).seats[0], options);
  await choices(page);
  return page;
}

test("the lobby seats a named player, and names stay text", async () => {
  const page = await venue.open("/");
  await page.getByLabel("Name in seat 1").fill(MARKUP);
  await page.getByText("Rule options and seed").click();
  await page.locator('[name="option-points_to_win"]').fill("7");
  await page.locator('[name="seed"]').fill("1");
  await page.getByText("Set the table").click();
  await page.locator("#own h2").getByText(MARKUP).waitFor();
  await page.locator("#own .name").getByText(MARKUP).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("button", { name: "Options" }).click();
  assert.equal(await page.locator("dialog b").textContent(), "7");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Rules" }).click();
  await page.locator("dialog").getByText("MY-WIN-1").waitFor({ state: "attached" });
});

test("a double click counts once", async () => {
  const page = await seated(["human", "random"]);
  await letSettle(page);
  await page.locator("#prompt [data-choice]").first().dblclick({ delay: 50 });
  await page.locator("#phases").getByText("Round 2").waitFor();
  await page.reload();
  await choices(page);
  assert.equal(await promptNumber(page), "1");
});

test("it is played by keyboard, and at the width of a phone", async () => {
  const page = await seated(["human", "random"], { viewport: { width: 360, height: 740 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  while (!(await page.evaluate(() => document.activeElement.hasAttribute("data-choice"))))
    await page.keyboard.press("Tab");
  await letSettle(page);
  await page.keyboard.press("Enter");
  await page.locator("#phases").getByText("Round 2").waitFor();
  await choices(page);
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
  await letSettle(page);
  await page.keyboard.press("1");
  await page.locator("#phases").getByText("Round 3").waitFor();
});

test("an answer can be undone until something new is seen", async () => {
  const page = await seated(["human", "human"]);
  await choose(page, "scout");
  await clickOver(page, page.locator("#undo"));
  assert.ok((await choices(page)).includes("scout"));
});

test("on one screen, a hand is hidden before the next person is called", async () => {
  const page = await venue.open(
    (await venue.table({ game: "duel", seats: ["human", "human"], hot_seat: true })).hot_seat,
  );
  for (const name of ["Red", "Blue"]) {
    await page.getByText(`I am ${name}`).waitFor();
    assert.equal(await page.locator(".card .name").count(), 0);
    await clickOver(page, page.getByText(`I am ${name}`));
    await choose(page, (await choices(page))[0]);
  }
  await page.locator("#phases").getByText("Round 2").waitFor();
});

test("on one screen, an answer can be undone while the next person is called", async () => {
  const links = await venue.table({ game: "duel", seats: ["human", "human"], hot_seat: true });
  const page = await venue.open(links.hot_seat);
  await clickOver(page, page.getByText("I am Red"));
  await choose(page, (await choices(page))[0]);
  await page.getByText("I am Blue").waitFor();
  await clickOver(page, page.locator("#undo"));
  await page.getByText("I am Red").waitFor();
});

test("an answer is taken back once the other player allows it", async () => {
  const links = await venue.table({ game: "duel", seats: ["human", "human"], take_backs: true });
  const [red, blue] = await Promise.all(links.seats.map((link) => venue.open(link)));
  for (const page of [red, blue]) await choose(page, (await choices(page))[0]);
  await red.getByText("Take back").click();
  await clickOver(red, red.getByText("Take it back"));
  await clickOver(blue, blue.getByText("Allow it"));
  await red.locator("#log").getByText("took back an answer, with everybody's consent").waitFor();
  assert.equal(await red.locator("#phases").innerText(), "Round 1");
});

test("an open page follows an edit, shows a broken one, and outlives the server", async () => {
  const page = await seated(["human", "random"]);
  edit("scripts/round.rhai", "Which card do you play?", "Pick a champion.");
  await page.locator("#prompt").getByText("Pick a champion.").waitFor();
  edit("scripts/round.rhai", "seat.strength", "seat.strenght");
  await page.locator(".notice").getByText("did you mean `strength`?").waitFor();
  assert.equal(await page.getByText("now runs under the edited rules").count(), 0);
  edit("scripts/round.rhai", "seat.strenght", "seat.strength");
  await venue.kill();
  await page.locator("body.offline").waitFor();
  await letSettle(page);
  await page.locator("#prompt [data-choice]").first().click();
  await venue.serve("duel");
  await page.locator("#phases").getByText("Round 2").waitFor();
});
