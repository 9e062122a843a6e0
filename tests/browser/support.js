import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const BINARY = process.env.TURNWRIGHT ?? fileURLToPath(new URL("../../target/debug/turnwright", import.meta.url));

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

  /** Serves a game that is given as the text of each file, in place of the last one. */
  async serveFiles(id, files) {
    for (const [name, text] of Object.entries(files)) {
      const path = join(this.folder, id, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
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

  /** Each page is a browser profile of its own. */
  async open(path, options = {}) {
    this.browser ??= await chromium.launch({
      executablePath:
        process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu"],
    });
    const page = await this.browser.newPage({
      viewport: { width: 1440, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("request", (request) => request.url().startsWith(this.url) || this.errors.push(`loaded ${request.url()}`));
    await page.goto(new URL(path, this.url).href);
    return page;
  }

  async close() {
    await this.browser?.close();
    await this.kill();
    rmSync(this.folder, { recursive: true });
    if (this.errors.length > 0) throw new Error(this.errors.join("\n"));
  }
}

export function promptNumber(page) {
  return page.locator("#prompt").getAttribute("data-number");
}

/** Does something that answers the question, and waits for the answer to be taken. */
export async function answer(page, act) {
  const before = await promptNumber(page);
  await act();
  await page.waitForFunction((number) => document.getElementById("prompt").dataset.number !== number, before);
}

/** Clicks a choice, on the table if it is lit there. */
export function choose(page, name) {
  return answer(page, () => page.locator(`[data-choice="${name}"]`).first().click());
}

/** Waits until this page is asked something, or the game is over. Gives whether it is asked. */
export async function asked(page) {
  await page.waitForFunction(() => document.querySelector("#prompt.asking, #result"));
  return (await page.locator("#result").count()) === 0;
}

/** The names of the choices once this page is asked something, or none once the game is over. */
export async function choices(page) {
  await asked(page);
  return page.locator("#prompt [data-choice]").evaluateAll((buttons) => buttons.map((button) => button.dataset.choice));
}
