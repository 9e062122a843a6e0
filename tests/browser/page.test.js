import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Venue, choices, choose, promptNumber } from "./support.js";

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
  await page.locator("#own h2").getByText(`Red (${MARKUP})`).waitFor();
  await page.locator("#own .name").getByText(MARKUP).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await page.getByRole("button", { name: "Options" }).click();
  assert.equal(await page.locator("dialog b").textContent(), "7");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Rules" }).click();
  await page.locator("dialog").getByText("MY-WIN-1").waitFor();
});

test("a double click counts once", async () => {
  const page = await seated(["human", "random"]);
  await page.locator("#prompt [data-choice]").first().dblclick({ delay: 150 });
  await page.locator("#phases").getByText("Round 2").waitFor();
  await page.reload();
  await choices(page);
  assert.equal(await promptNumber(page), "1");
});

test("it is played by keyboard, and at the width of a phone", async () => {
  const page = await seated(["human", "random"], { viewport: { width: 360, height: 740 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  while (!await page.evaluate(() => document.activeElement.hasAttribute("data-choice"))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("#phases").getByText("Round 2").waitFor();
  await choices(page);
  await page.keyboard.press("1");
  await page.locator("#phases").getByText("Round 3").waitFor();
});

test("an answer can be undone until something new is seen", async () => {
  const page = await seated(["human", "human"]);
  await choose(page, "scout");
  await page.getByText("Undo").click();
  assert.ok((await choices(page)).includes("scout"));
});

test("on one screen, a hand is hidden before the next person is called", async () => {
  const page = await venue.open((await venue.table({ game: "duel", seats: ["human", "human"], hot_seat: true })).hot_seat);
  for (const name of ["Red", "Blue"]) {
    await page.getByText(`I am ${name}`).waitFor();
    assert.equal(await page.locator(".card .name").count(), 0);
    await page.getByText(`I am ${name}`).click();
    await choose(page, (await choices(page))[0]);
  }
  await page.locator("#phases").getByText("Round 2").waitFor();
});

test("an open page follows an edit, shows a broken one, and outlives the server", async () => {
  const page = await seated(["human", "random"]);
  edit("scripts/round.rhai", "Which card do you play?", "Pick a champion.");
  await page.locator("#prompt").getByText("Pick a champion.").waitFor();
  edit("scripts/round.rhai", "seat.strength", "seat.strenght");
  await page.locator(".notice").getByText("did you mean `strength`?").waitFor();
  edit("scripts/round.rhai", "seat.strenght", "seat.strength");
  await venue.kill();
  await page.locator("body.offline").waitFor();
  await page.locator("#prompt [data-choice]").first().click();
  await venue.serve("duel");
  await page.locator("#phases").getByText("Round 2").waitFor();
});
