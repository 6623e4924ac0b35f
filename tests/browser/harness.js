// Starts the real server and a real browser, and gives each test a page of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { Playground } from "./playground.js";

const BINARY =
  process.env.SNAKEPATH_BIN ??
  fileURLToPath(new URL("../../target/debug/snakepath", import.meta.url));

let server, browser;
/** The server's URL, with its last slash. It is set before the first test. */
export let service;

before(async () => {
  server = spawn(BINARY, ["--host", "127.0.0.1", "--port", "0", "--log-format", "json"], {
    env: { RUST_LOG: "info" },
    stdio: ["ignore", "pipe", "pipe"],
  });
  service = `http://${await addressOf(server)}/`;
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  if (server.kill()) await once(server, "exit");
});

/**
 * Opens the playground and waits for its first answer. The test then fails on any
 * script error, any breach of the Content-Security-Policy, any file that does not
 * load, and any request outside `base`.
 */
export async function open(t, { base = service, fragment = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    // Chromium logs every refusal by the API, which is no fault of the page.
    const refusal = message.location().url.startsWith(`${base}solve`);
    if (!refusal) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(base)) faults.push(`a request to ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  await page.goto(base + fragment);
  const playground = new Playground(page);
  await playground.verdict();
  return playground;
}

/** What the service itself replies to a body. */
export async function ask(body, query = "") {
  const reply = await fetch(`${service}solve${query}`, { method: "POST", body });
  return reply.json();
}

/** The port is the system's choice, and the server logs it. */
function addressOf(child) {
  return new Promise((resolve, reject) => {
    let log = "";
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        log += `${line}\n`;
        if (line.includes("listening")) resolve(/127\.0\.0\.1:\d+/.exec(line)[0]);
      });
    }
    child.on("error", reject);
    child.on("close", () => reject(new Error(`the server ended before it listened:\n${log}`)));
  });
}

function findChromium() {
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(found, "chromium is not on PATH; install it, or name it in CHROMIUM");
  return found;
}
