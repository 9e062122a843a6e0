// What comes out on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Pdf, png, print } from "./paper.js";
import { Venue, chromiumPath } from "./support.js";

const venue = new Venue();
after(() => venue.close());

const GAME = `
zones.deck = { seen_by = "nobody" }
phases.game = { steps = [{ run = 'end_game([], "done")' }] }
[game]
id = "g"
players = 2
card_zone = "deck"
`;
const PAPERS = { a4: [210, 297], letter: [215.9, 279.4] };
const NUMBERS = [0, 1, 2, 3, 4];
const FRONTS = NUMBERS.map((number) => `#1${number}40f0`);
const BACKS = NUMBERS.map((number) => `#f0401${number}`);

// Each card and each back has a colour of its own, by which it is found on the printed page.
before(() =>
  venue.write("coloured", {
    "game.toml": GAME,
    "cards.csv": `name,back,text\n${NUMBERS.map((number) => `Card ${number},back${number},Words`).join("\n")}`,
    "look.toml": NUMBERS.map(
      (n) => `look.colours.card-${n} = "${FRONTS[n]}"\nlook.colours.back${n} = "${BACKS[n]}"\n`,
    ).join(""),
  }),
);

function assertNear(found, wanted, what) {
  const isNear = found.length === wanted.length && found.every((length, at) => Math.abs(length - wanted[at]) <= 0.5);
  assert.ok(isNear, `${what}: ${found}, and not ${wanted}`);
}

test("pages and cards are true to size, to half a millimetre", async () => {
  const cases = [
    ["a4", "poker", [63.5, 88.9]],
    ["letter", "poker", [63.5, 88.9]],
    ["a4", "bridge", [57.15, 88.9]],
    ["letter", "mini", [44.45, 63.5]],
    ["a4", "square", [63.5, 63.5]],
    ["letter", "41x63", [41, 63]],
  ];
  for (const [paper, size, sides] of cases) {
    const { pdf, told } = await print(venue, "coloured", "--paper", paper, "--size", size);
    assertNear(pdf.size, PAPERS[paper], paper);
    assert.equal(pdf.pages, told.pages);
    for (const box of pdf.boxesOf(1, FRONTS)) assertNear(box.slice(2), sides, `${size} on ${paper}`);
  }
});

test("crop marks stand at the cuts, and bleed runs past them", async () => {
  for (const bleed of [0, 2]) {
    const { pdf } = await print(venue, "coloured", "--size", "bridge", "--bleed", String(bleed));
    const row = pdf.boxesOf(1, FRONTS.slice(0, 3));
    assertNear(row[0].slice(2), [57.15 + 2 * bleed, 88.9 + 2 * bleed], "a card and its bleed");
    const cuts = row.flatMap(([left, , width]) => [left + bleed, left + width - bleed]);
    const distinct = cuts.filter((cut, at) => !(cut - cuts[at - 1] < 1));
    assertNear(pdf.marksAcross(1, row[0][1] - 3), distinct, "crop marks");
  }
});

test("each back lies behind its front, and moves by the offset", async () => {
  const cases = [
    [["--backs"], [0, 0]],
    [
      ["--backs", "--paper", "letter", "--bleed"],
      [0, 0],
    ],
    [
      ["--offset", "-1.5,2"],
      [-1.5, 2],
    ],
  ];
  for (const [flags, [right, down]] of cases) {
    const { pdf } = await print(venue, "coloured", ...flags);
    const backs = pdf.boxesOf(2, BACKS);
    pdf.boxesOf(1, FRONTS).forEach(([left, top, width, height], card) => {
      assertNear(
        backs[card],
        [pdf.size[0] - left - width + right, top + down, width, height],
        `${flags}, card ${card}`,
      );
    });
  }
});

test("a card that lies on its side has its back's head at its own", async () => {
  const { page } = await print(venue, "coloured", "--backs", "--bleed");
  const turns = await page.$$eval(".page .cut:first-child", (cuts) => cuts.map(({ style }) => style.rotate));
  assert.deepEqual(turns, ["90deg", "-90deg"]);
});

test("a counter's other side lies behind it, and a split board keeps its scale", async () => {
  venue.write("front", {
    "game.toml": `${GAME}
      [board]
      grid = { rows = 2, columns = 12 }
      map = "a . . . . . . . . . . b\\n. . . . . . . . . . . ."
      legend = { a = "first", b = "last", "." = "clear" }
      [pieces.unit.list]
      one = { face = "1" }
      two = { face = "2", flipped = "0" }
      [look]
      colours = { two = "${FRONTS[0]}", first = "${FRONTS[1]}", last = "${FRONTS[2]}" }
      print = { cell = 30, counter = 18 }`,
  });
  const { pdf } = await print(venue, "front", "--backs", "--only", "pieces,boards");
  const [[left, top, ...size]] = pdf.boxesOf(1, [FRONTS[0]]);
  assertNear(size, [18, 18], "a counter");
  assertNear(pdf.boxesOf(2, [FRONTS[0]])[0], [210 - left - 18, top, 18, 18], "its other side");
  assert.equal(pdf.pages, 6);
  // A square is drawn a little within its cell, and has a line round it.
  const ends = [pdf.boxesOf(3, [FRONTS[1]])[0], pdf.boxesOf(5, [FRONTS[2]])[0]];
  for (const box of ends) assertNear(box.slice(2), [27.1, 27.1], "a cell");
  // Once the second page's first mark is glued to the first page's last, the ends are eleven cells apart.
  const [first, second] = [3, 5].map((page) => pdf.marksAcross(page, ends[0][1] - 0.2 * 30 - 3));
  assertNear([first[1] - ends[0][0] + ends[1][0] - second[0]], [11 * 30], "the whole board");
});

test("every copy is printed, by Chromium's own command too", async () => {
  const { told, pdf } = await print(venue, "market-town", "--players", "3", "--only", "cards");
  const [path, flags] = [join(venue.folder, "plain.pdf"), ["--headless", "--no-sandbox", "--disable-gpu"]];
  const profile = `--user-data-dir=${join(venue.folder, "profile")}`;
  execFileSync(chromiumPath(), [...flags, profile, `--print-to-pdf=${path}`, join(venue.folder, "out.html")], {
    stdio: "ignore",
  });
  for (const printed of [pdf, new Pdf(path)]) {
    const count = (words) => printed.text().match(words).length;
    assert.deepEqual([count(/Penny/g), count(/Baker/g), count(/Manor/g)], [18, 6, 11]);
    assert.equal(count(/^(Money|Property|Pest|Worker|Attack|Reaction)$/gm), told.cards);
    assert.equal(printed.pages, Math.ceil(told.cards / 9));
  }
});

test("names with markup, accents and Japanese stay text", async () => {
  const names = ["<b>Orc</b>", "</script><img src=x>", "<!--&amp;", "Éowyn’s Œuvre", "炎の竜騎士"];
  const cards = names.map((name, at) => `[cards.c${at}]\nname = '${name}'\ntext = '${name}'\nback = '${name}'\n`);
  venue.write("names", {
    "game.toml": `${GAME}name = "<i>Saga</i>"\n${cards.join("")}`,
    "RULES.md": "<script>alert(1)</script>",
  });
  const { page, pdf } = await print(venue, "names", "--backs");
  assert.deepEqual(await page.locator(".card .name").allTextContents(), names);
  assert.equal(await page.locator("body :is(img, script), .card b, main i:not(.ruler)").count(), 0);
  const text = pdf.text().replace(/\s/g, "").normalize("NFKC");
  for (const name of [...names, "<i>Saga</i>", "<script>alert(1)</script>"]) {
    assert.ok(text.includes(name.replace(/\s/g, "")), name);
  }
});

test("text shrinks to fit and breaks no word, and what still overflows is flagged", async () => {
  const word = "Donaudampfschifffahrtsgesellschaft";
  const rows = [
    "Short,Gain 1.",
    `Long,${"Many words follow here. ".repeat(22)}`,
    `${word},${word}skapitän`,
    `Endless,${"On and on. ".repeat(400)}`,
  ];
  venue.write("wordy", { "game.toml": GAME, "cards.csv": `name,text\n${rows.join("\n")}` });
  const { page, pdf } = await print(venue, "wordy");
  const sizeOf = (id) => page.$eval(`[data-card=${id}] .text`, (text) => parseFloat(getComputedStyle(text).fontSize));
  const [short, long, endless] = await Promise.all(["short", "long", "endless"].map(sizeOf));
  assert.ok(short > long && long > endless && endless >= 6.6, `${[short, long, endless]}`);
  const words = pdf.text().split(/\s+/);
  assert.ok(words.includes(word) && words.includes(`${word}skapitän`));
  assert.equal(words.filter((one) => one === "follow").length, 22);
  assert.match(await page.textContent("#overflowing"), /smallest: Endless\. /);
  assert.equal(pdf.text().match(/Text does not fit/g).length, 1);
});

test("saving ink leaves out pictures and fills, and no words", async () => {
  const { page, pdf } = await print(venue, "market-town", "--save-ink", "--backs", "--only", "cards");
  assert.equal(await page.locator(".art, .whole-card").count(), 0);
  assert.equal(pdf.text().match(/Penny/g).length, 12);
  const [, , width] = pdf.boxesOf(1, ["#a87b14"])[0];
  const fills = await page.$$eval(".stock, .card, .head", (all) =>
    all.map((one) => getComputedStyle(one).backgroundColor),
  );
  assert.ok(width > 0, "an outline has its colour");
  assert.deepEqual([...new Set(fills)], ["rgba(0, 0, 0, 0)"]);
});

test("1,000 cards with pictures print", async () => {
  const numbers = [...Array(1000).keys()];
  venue.write("thousand", {
    "game.toml": GAME,
    "cards.csv": `name,text,picture\n${numbers.map((n) => `No${n}x,Draws **${n}** cards.,${n}.png`).join("\n")}`,
    ...Object.fromEntries(numbers.map((n) => [`art/${n}.png`, png(320, 200, [n >> 8, n & 255, 99])])),
  });
  const { told, pdf } = await print(venue, "thousand", "--only", "cards");
  assert.deepEqual([told.cards, told.pages, pdf.pages], [1000, 112, 112]);
  assert.equal(new Set(pdf.text().match(/No\d+x/g)).size, 1000);
  assert.deepEqual(pdf.bitmaps(), { drawn: 1000, different: 1000 });
});

test("every shipped game prints the pages that it says, and all its text fits", async () => {
  for (const [place, { id }] of JSON.parse(venue.run("list", "--json")).entries()) {
    const { told, page, pdf } = await print(venue, id, "--paper", place % 2 ? "a4" : "letter");
    assert.equal(pdf.pages, told.pages, id);
    assert.equal(await page.locator("[data-card]").count(), told.cards, id);
    assert.deepEqual(await page.locator("#overflowing").allTextContents(), [], id);
    assert.match(pdf.text(), /How to play/, id);
    await page.close();
  }
});

test("the lobby's Print link has the mods and players of the form, and can be laid out again", async () => {
  await venue.serve("market-town");
  const lobby = await venue.open("/", { locale: "en-GB" });
  await lobby.selectOption("[name=players]", "4");
  await lobby.check("[name=mod]");
  const page = await venue.open(await lobby.getByRole("link", { name: "Print" }).getAttribute("href"));
  assert.match(await page.textContent("#notes"), /263 cards\. Print on A4 paper, on one side/);
  await page.selectOption("[name=paper]", "letter");
  await page.check("[name=backs]");
  await page.getByRole("button", { name: "Lay out again" }).click();
  await page.getByText("263 cards. Print on Letter paper, on both sides").waitFor();
  assert.equal(await page.locator("[data-back] img.true").count(), 263);
});
