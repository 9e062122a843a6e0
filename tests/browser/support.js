import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const BINARY = process.env.TURNWRIGHT ?? fileURLToPath(new URL("../../target/debug/turnwright", import.meta.url));

/** With this set, the page comes from the source folder, so that a change to it needs no build. */
const PAGE = process.env.PAGE_FROM_SOURCE && fileURLToPath(new URL("../../engine/page/", import.meta.url));

/** Runs in the page before its own scripts. It notes what goes over the socket, and lets a test skip ahead in time. */
function listenIn(pace) {
  if (pace) localStorage.setItem("turnwright-pace", JSON.stringify(pace));
  const [now, Socket] = [performance.now.bind(performance), WebSocket];
  Object.assign(window, { sent: [], skipped: 0 });
  performance.now = () => now() + window.skipped;
  window.WebSocket = class extends Socket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "state") window.lastState = message;
        if (message.type === "scene") window.lastScene = message;
      });
    }

    send(text) {
      if (JSON.parse(text).type === "answer") window.sent.push(JSON.parse(text));
      super.send(text);
    }
  };
}

export function chromiumPath() {
  return process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
}

/** A server in an empty folder, and a browser. */
export class Venue {
  folder = mkdtempSync(join(tmpdir(), "turnwright-"));
  port = "0";
  errors = [];

  run(...words) {
    return execFileSync(BINARY, words, { cwd: this.folder, encoding: "utf8" });
  }

  async serve(...words) {
    this.server = spawn(BINARY, ["serve", ...words, "--port", this.port, "--json"], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [line] = await once(createInterface(this.server.stdout), "line");
    this.url = JSON.parse(line).url;
    this.port = new URL(this.url).port;
    return this;
  }

  /** Writes a game that is given as the contents of each file. */
  write(id, files) {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.folder, id, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }

  /** Serves such a game, in place of the last one. */
  async serveFiles(id, files) {
    this.write(id, files);
    await Promise.all(this.browser?.contexts().map((context) => context.close()) ?? []);
    if (this.server) await this.kill();
    this.port = "0";
    return this.serve(id, "--tables", `${id}-tables`);
  }

  async kill() {
    this.server.kill("SIGKILL");
    await once(this.server, "exit");
  }

  async table(order) {
    const body = JSON.stringify({ pace: 0, seed: 1, ...order });
    const response = await fetch(`${this.url}api/tables`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /** Each page is a browser profile of its own. Unless a `pace` is given, play is shown at once. */
  async open(path, { pace = "Instant", ...options } = {}) {
    this.launching ??= chromium.launch({
      executablePath: chromiumPath(),
      args: ["--disable-gpu"],
    });
    this.browser = await this.launching;
    const page = await this.browser.newPage({
      viewport: { width: 1280, height: 800 },
      reducedMotion: "reduce",
      ...options,
    });
    page.on("pageerror", (error) => this.errors.push(error.stack));
    const { origin, href } = new URL(path, this.url);
    const isOwn = (address) =>
      address === href || [origin, `blob:${origin}`, "data:"].some((start) => address.startsWith(start));
    page.on("request", (request) => isOwn(request.url()) || this.errors.push(`loaded ${request.url()}`));
    await page.addInitScript(listenIn, pace);
    if (PAGE) await page.route("**/page/*", (route) => route.fulfill({ path: PAGE + basename(route.request().url()) }));
    await page.goto(href);
    return page;
  }

  async close() {
    await this.browser?.close();
    if (this.server) await this.kill();
    rmSync(this.folder, { recursive: true });
    if (this.errors.length > 0) throw new Error(this.errors.join("\n"));
  }
}

export function promptNumber(page) {
  return page.locator("#prompt").getAttribute("data-number");
}

/** Lets as much time pass as a person takes to look, without waiting for it. */
export function letSettle(page) {
  return page.evaluate(() => (window.skipped += 3000));
}

export function press(page, [x, y]) {
  return page.mouse.click(x, y);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Clicks whatever is drawn on top there, after a look. */
export async function clickOver(page, locator) {
  const point = await centreOf(locator);
  await letSettle(page);
  await press(page, point);
}

/** The names of the choices that the page has sent. */
export function answersSent(page) {
  return page.evaluate(() => window.sent.map(({ choice }) => choice));
}

/** Does something that answers the question, and waits for the answer to be taken. */
export async function answer(page, act) {
  const before = await promptNumber(page);
  await letSettle(page);
  await act();
  await page.waitForFunction((number) => document.getElementById("prompt").dataset.number !== number, before);
}

/** Waits until this page is asked something, or the game is over. Gives whether it is asked. */
export async function asked(page) {
  await page.waitForFunction(() => document.querySelector("#prompt.asking, #result"));
  return (await page.locator("#result").count()) === 0;
}

/** The question, once this page is asked something, or nothing once the game is over. */
export async function question(page) {
  await asked(page);
  return page.evaluate(() => window.lastState.prompt);
}

export async function choices(page) {
  return (await question(page))?.choices.map(({ name }) => name) ?? [];
}
