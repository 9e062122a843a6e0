// The lobby and the table pass axe-core's checks.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import axe from "axe-core";

import { SCREENS, give, someChoice } from "./player.js";
import { Venue, question } from "./support.js";

const venue = new Venue();
before(() => venue.serve());
after(() => venue.close());

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`the lobby, its invitations and an error page, on a ${name}`, async () => {
    const page = await venue.open("/", screen);
    await page.getByText("Rule options and seed").click();
    await assertAccessible(page);
    await page.locator('[name="seat"]').last().selectOption("human");
    await page.getByText("Set the table").click();
    await page.locator("#tables").getByText("Waiting for").waitFor();
    await assertAccessible(page);
    await assertAccessible(await venue.open("/t/nothing", screen));
  });

  for (const [game, players] of Object.entries({
    athletes: 2,
    chimera: 4,
    "circus-maximus": 4,
    "market-town": 2,
    hedgerows: 2,
    whist: 4,
  })) {
    test(`${game} and its rules, on a ${name}`, async () => {
      const seats = ["human", ...Array(players - 1).fill("scripted")];
      const page = await venue.open((await venue.table({ game, seats })).seats[0], screen);
      for (let answers = 0; answers < 3; answers++) await give(page, someChoice(await question(page)));
      await question(page);
      await assertAccessible(page);
      await page.getByRole("button", { name: "Rules", exact: true }).click();
      await assertAccessible(page);
      await page.close();
    });
  }
}
