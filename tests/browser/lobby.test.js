// Setting a table, finding it again, and inviting others.

import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, test } from "node:test";

import { Venue, asked } from "./support.js";

let venue;
beforeEach(async () => (venue = await new Venue().serve("athletes")));
afterEach(() => venue.close());

const tablesKept = () =>
  readdirSync(join(venue.folder, "turnwright-tables")).filter((name) => name.endsWith(".table.json"));

async function setForTwo(page) {
  await page.locator('[name="seat"]').last().selectOption("human");
  await page.getByLabel("Name in seat 1").fill("Friend");
  await page.getByLabel("Name in seat 2").fill("Me");
  // Some deals begin with a question for only one of the seats.
  await page.getByText("Rule options and seed").click();
  await page.locator('[name="seed"]').fill("1");
  await page.getByText("Set the table").dblclick();
  await page.getByText("The table is set").waitFor();
}

test("a double click sets one table, and the lobby leads with it and opens one's own seat", async () => {
  const page = await venue.open("/");
  await setForTwo(page);
  assert.equal(tablesKept().length, 1);
  await page.locator("#tables .open").click();
  await page.getByText("Which seat is yours?").waitFor();
  assert.equal(await page.locator(".card .name").count(), 0);
  await page.getByLabel("Sit here: Me").click();
  await page.locator("#own").waitFor();
  await page.getByRole("link", { name: "Lobby" }).click();
  await page.locator("#tables").getByText("Friend and Me (you)").waitFor();
  assert.match(await page.locator("#tables .open").innerText(), /Round 1 · Your move/);
  assert.ok((await page.locator("#tables").boundingBox()).y < (await page.locator("#order").boundingBox()).y);
  await page.locator("#tables .open").click();
  assert.equal(await page.locator("#own .called").innerText(), "Me");
});

test("an unfinished table is never forgotten, and goes only when that is confirmed", async () => {
  const page = await venue.open("/");
  await setForTwo(page);
  for (let more = 0; more < 21; more++) {
    const links = await venue.table({ game: "athletes", seats: ["human", "random"] });
    await page.evaluate(
      async (links) => (await import("/page/remembered.js")).remember(links.host, { name: "Athletes", links }),
      links,
    );
  }
  await page.reload();
  const oldest = page.locator("#tables li", { hasText: "Friend and Me" });
  await oldest.getByText("Remove").click();
  assert.equal(await page.locator("#tables li").count(), 22);
  await oldest.getByText("Remove it").click();
  await page.reload();
  await page.locator("#tables li").nth(20).waitFor();
  assert.equal(await page.locator("#tables li").count(), 21);
});

test("a mod resets no option, a bad one is named even when folded away, and the table lists both", async () => {
  const page = await venue.open("/");
  const [fold, wins] = [page.getByText("Rule options and seed"), page.locator('[name="option-wins_needed"]')];
  await fold.click();
  await wins.fill("0");
  await page.locator('[name="seed"]').fill("18446744073709551615");
  await fold.click();
  const mod = page.locator('[name="mod"]').first();
  await Promise.all([page.waitForResponse("**/api/preview"), mod.check()]);
  const id = await mod.inputValue();
  await page.getByText("Set the table").click();
  assert.match(await page.getByRole("alert").innerText(), /^Wins needed must be a whole number from 1/);
  await wins.fill("5");
  const [request] = await Promise.all([page.waitForRequest("**/api/tables"), page.getByText("Set the table").click()]);
  assert.equal(request.postDataJSON().seed, "18446744073709551615");
  await page.getByRole("button", { name: "Options" }).click();
  assert.match(await page.locator("dialog").innerText(), new RegExp(`Mods: ${id}[^]*wins needed\\s+5`));
});

test("invitations say when they work only here, and copying gives a sign", async () => {
  const page = await venue.open("/");
  await setForTwo(page);
  await page.getByText("These links work only on this machine").waitFor();
  await page.getByText("Copy").first().click();
  await page.getByText("Copied").waitFor();
});

const isNetworked = Object.values(networkInterfaces())
  .flat()
  .some(({ internal, family }) => !internal && family === "IPv4");

test(
  "on a server that lets others in, an invitation has this machine's own address",
  { skip: !isNetworked },
  async () => {
    await venue.kill();
    await venue.serve("athletes", "--host", "0.0.0.0");
    const page = await venue.open("/");
    await setForTwo(page);
    const link = await page.getByLabel("Link for Friend").inputValue();
    assert.ok(
      Object.values(networkInterfaces())
        .flat()
        .some(({ internal, address }) => !internal && address === new URL(link).hostname),
      link,
    );
    assert.ok(await asked(await venue.open(link)));
  },
);

test("a bad link, a stopped server and a deleted table are each told in plain words, with a way on", async () => {
  const stray = await venue.open("/t/nothing");
  await stray.getByText("There is no table at this link").waitFor();
  await stray.getByText("Go to the lobby").click();
  const page = await venue.open((await venue.table({ game: "athletes", seats: ["human", "random"] })).seats[0]);
  await Promise.all([asked(page), stray.getByText("Set the table").waitFor()]);
  await venue.kill();
  await stray.getByText("Set the table").click();
  await stray.getByText("The server does not answer").waitFor();
  await page.getByText("Your game is safe").waitFor();
  rmSync(join(venue.folder, "turnwright-tables"), { recursive: true });
  await venue.serve("athletes");
  await page.getByText("This table is no longer on the server").waitFor();
  await page.getByText("Go to the lobby").click();
  await page.locator("#tables").getByText("Not on this server now").waitFor();
});
