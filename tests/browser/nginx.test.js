// The manual's configuration, in real nginx on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { choose } from "./player.js";
import { Venue, asked } from "./support.js";

/** Chromium takes any name under localhost to be this machine. */
const NAME = "games.localhost";
/** nginx closes a socket that has been silent for so long. */
const SILENCE_S = 3;
const MANUAL = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startNginx({ folder, port: upstream }, port, change) {
  const certificate = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${NAME}`];
  execFileSync("openssl", [...certificate, "-keyout", "games.key", "-out", "games.crt"], {
    cwd: folder,
    stdio: "ignore",
  });
  const site = MANUAL.match(/```nginx\n([^]*?)```/)[1]
    .replace("listen 8443", `listen 127.0.0.1:${port}`)
    .replace("7878", upstream)
    .replace("games.example", NAME)
    .replaceAll("/etc/ssl", folder);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const http = `access_log off; proxy_read_timeout ${SILENCE_S}s; ${paths.join(" ")}\n${change(site)}`;
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {} http { ${http} }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], { env, stdio: "inherit" });
  const isListening = () =>
    once(connect(port, "127.0.0.1").end(), "connect").then(
      () => true,
      () => false,
    );
  while (nginx.exitCode === null && !(await isListening())) await pause(50);
  return nginx;
}

const VARIANTS = {
  "as the manual has it": (site) => site,
  "with $host, which leaves out the port": (site) => site.replace("$http_host", "$host"),
};

for (const [variant, change] of Object.entries(VARIANTS)) {
  test(
    `a table is set, stays connected and is played behind nginx, ${variant}`,
    { timeout: 120_000 },
    async (context) => {
      const port = await freePort();
      const venue = await new Venue().serve("tic-tac-toe", "--allow-host", `${NAME}:${port}`, "--patience", "1");
      const nginx = await startNginx(venue, port, change);
      context.after(() => (nginx.kill(), venue.close()));
      const origin = `https://${NAME}:${port}`;
      const page = await venue.open(`${origin}/`, { ignoreHTTPSErrors: true });
      let sockets = 0;
      page.on("websocket", () => sockets++);
      await page.getByText("Set the table").click();
      await asked(page);
      await pause(2000 * SILENCE_S);
      await choose(page, "b2");
      await page.getByRole("button", { name: "Invite" }).click();
      assert.ok((await page.getByLabel("Link for Spectators").inputValue()).startsWith(`${origin}/t/`));
      assert.equal(sockets, 1);
    },
  );
}
