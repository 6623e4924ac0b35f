// Runs the real binary on a port of the system's choice, and finds other programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.SNAKEPATH_BIN ??
  fileURLToPath(new URL("../../target/debug/snakepath", import.meta.url));

/** Gives the server's URL with its last slash, its process, and a way to stop it. */
export async function startServer(...flags) {
  const always = ["--host", "127.0.0.1", "--port", "0", "--log-format", "json"];
  const child = spawn(BINARY, [...always, "--shutdown-timeout", "1s", ...flags], {
    env: { RUST_LOG: "info" },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const stop = async () => {
    // A test may have left it suspended.
    child.kill("SIGCONT");
    if (child.kill()) await once(child, "exit");
  };
  return { url: `http://${await addressOf(child)}/`, child, stop };
}

/** The program that an environment variable names, or else the first of `names` on PATH. */
export function findProgram(variable, ...names) {
  const candidates = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  assert.ok(found, `${names[0]} is not on PATH; install it, or name it in ${variable}`);
  return found;
}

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
