// Prints a page through Chromium, and reads the PDF back with Poppler. Lengths are in millimetres.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { crc32, deflateSync } from "node:zlib";

const POINT = 25.4 / 72;
/** Ten dots to a millimetre. */
const DPI = 254;

function poppler(program, ...words) {
  return execFileSync(program, words.map(String), { maxBuffer: 1 << 28 });
}

export class Pdf {
  constructor(path) {
    this.path = path;
    const facts = String(poppler("pdfinfo", path));
    this.pages = Number(/Pages: +(\d+)/.exec(facts)[1]);
    this.size = /Page size: +([\d.]+) x ([\d.]+)/
      .exec(facts)
      .slice(1)
      .map((points) => points * POINT);
  }

  text() {
    return String(poppler("pdftotext", "-raw", this.path, "-"));
  }

  /** How many bitmaps are drawn, and how many different ones. */
  bitmaps() {
    const rows = String(poppler("pdfimages", "-list", this.path))
      .trim()
      .split("\n")
      .slice(2);
    return { drawn: rows.length, different: new Set(rows.map((row) => row.trim().split(/ +/)[10])).size };
  }

  /** For each of some colours, the box around it on a page: left, top, width and height. */
  boxesOf(page, colours) {
    const image = poppler("pdftoppm", "-r", DPI, "-aaVector", "no", "-f", page, "-l", page, this.path);
    const [head, width] = /^P6\s(\d+) \d+\s255\s/.exec(image.toString("latin1", 0, 30));
    const ends = new Map(colours.map((colour) => [parseInt(colour.slice(1), 16), [Infinity, Infinity, -1, -1]]));
    for (let dot = 0; head.length + dot * 3 < image.length; dot++) {
      const own = ends.get(image.readUIntBE(head.length + dot * 3, 3));
      if (!own) continue;
      const [x, y] = [dot % width, Math.floor(dot / width)];
      own.splice(0, 4, Math.min(own[0], x), Math.min(own[1], y), Math.max(own[2], x + 1), Math.max(own[3], y + 1));
    }
    return [...ends.values()].map(([left, top, right, foot]) =>
      [left, top, right - left, foot - top].map((dots) => dots / 10),
    );
  }

  /** Where dark marks cross a level line. */
  marksAcross(page, y) {
    const strip = ["-y", Math.round(y * 10), "-H", 1, "-gray", "-f", page, "-l", page];
    const image = poppler("pdftoppm", "-r", DPI, ...strip, this.path);
    const dots = image.subarray(/^P5\s\d+ \d+\s255\s/.exec(image.toString("latin1", 0, 30))[0].length);
    return [...dots.keys()].filter((x) => dots[x] < 160 && !(dots[x - 1] < 160)).map((x) => (x + 1) / 10);
  }
}

/** Runs `print`, opens what it wrote as a file, and prints that. */
export async function print(venue, ...words) {
  const [file, path] = ["out.html", "out.pdf"].map((name) => join(venue.folder, name));
  const told = JSON.parse(venue.run("print", ...words, "--out", file, "--json"));
  const page = await venue.open(pathToFileURL(file).href);
  await page.pdf({ path, preferCSSPageSize: true });
  return { told, page, pdf: new Pdf(path) };
}

/** A PNG of one colour. */
export function png(width, height, [red, green, blue]) {
  const chunk = (name, data) => {
    const [body, numbers] = [Buffer.concat([Buffer.from(name), data]), Buffer.alloc(8)];
    numbers.writeUInt32BE(data.length);
    numbers.writeUInt32BE(crc32(body), 4);
    return Buffer.concat([numbers.subarray(0, 4), body, numbers.subarray(4)]);
  };
  const head = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 2, 0, 0, 0]);
  const row = Buffer.concat([Buffer.from([0]), Buffer.alloc(width * 3, Buffer.from([red, green, blue]))]);
  const rows = deflateSync(Buffer.alloc(row.length * height, row));
  const parts = [chunk("IHDR", head), chunk("IDAT", rows), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...parts]);
}
