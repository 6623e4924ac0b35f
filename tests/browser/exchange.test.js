// Puzzles going out and coming back: links, curl, gateways and pictures.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";

import { startGateway } from "./gateway.js";
import { open, service } from "./harness.js";
import { CLASSIC } from "./playground.js";

/** Links made by release 0.1.0, with their walls, start and goal. Never change these. */
const RELEASED = [
  [
    "#size=6x6&start=0,0,horizontal&goal=5,4,horizontal&walls=ByDKYY",
    CLASSIC,
    "0,0 0,1",
    "5,4 5,5",
  ],
  [
    "#size=6x9&start=0,1,vertical&goal=4,6,vertical&walls=o1QgohyUw",
    ["#.#...##.", "#.#.#....", "#.....#.#", "...#....#", "##..#..#.", "#..##...."],
    "0,1 1,1",
    "4,6 5,6",
  ],
  [
    "#size=2x128&start=0,0,horizontal&goal=1,126,horizontal&walls=AAAAAAAAAAAAAAAAAAAAAEIQhCEIQhCEIQhCEIQhCEA",
    [".".repeat(128), `${".#...".repeat(25)}...`],
    "0,0 0,1",
    "1,126 1,127",
  ],
];

test("released links open whole, and are written the same", async (t) => {
  for (const [fragment, ...expected] of RELEASED) {
    const ui = await open(t, { fragment });
    assert.deepEqual(await ui.level(), expected);
    assert.match(await ui.verdict(), /^\d+ moves$/);
    assert.equal(await ui.page.inputValue("#link"), service + fragment);
  }
});

test("a link, or the address bar, brings back the same puzzle", async (t) => {
  const ui = await open(t);
  await ui.example("Upright");
  await ui.fill("rows", 7);
  await ui.click([6, 8]);
  await ui.tab("Share");
  await ui.press("Copy link");
  await ui.sees("copied", "Copied the link.");
  const link = await ui.clipboard();
  await ui.page.waitForFunction((link) => location.href === link, link);

  const other = await open(t, { fragment: new URL(link).hash });
  assert.deepEqual(await other.level(), await ui.level());
  assert.equal(await other.verdict(), await ui.verdict());
});

test("a damaged link is refused", async (t) => {
  const ui = await open(t);
  const good = "#size=2x4&start=0,0,horizontal&goal=1,2,horizontal&walls=EA";
  const follow = (hash) =>
    ui.page.evaluate(async (hash) => {
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve));
      location.hash = hash;
      await changed;
    }, hash);
  for (const [part, damage] of [
    ["EA", "E"],
    ["EA", "E!"],
    ["2x4", "99999x99999"],
    ["1,2,horizontal", "1,2,vertical"],
    ["0,0,horizontal", "<img src=x onerror=alert(1)>"],
  ]) {
    await follow(good);
    assert.ok(await ui.page.isHidden("#damaged"));
    await follow(good.replace(part, damage));
    assert.ok(await ui.page.isVisible("#damaged"));
    assert.deepEqual(await ui.layer(), ["...#", "...."]);
  }
  await ui.page.reload();
  assert.ok(await ui.page.isVisible("#damaged"), "a reload must not pass for a cure");
});

test("under a gateway's prefix the page works, and so do its links and curl command", async (t) => {
  const base = await startGateway(t, service);
  const ui = await open(t, { base });
  await ui.paste('{"grid": [[0,0,0],[0,0,0],[1,0,0]]}');
  await ui.loaded();
  await ui.press("Turn the start");
  assert.equal(await ui.verdict(), "4 moves");
  assert.ok((await ui.page.inputValue("#link")).startsWith(`${base}#`));
  const viewer = await ui.page.getByRole("link", { name: "API" }).evaluate((link) => link.href);
  assert.equal(viewer, `${base}docs`);

  await ui.tab("Share");
  await ui.press("Copy curl");
  await ui.sees("copied", "Copied the command.");
  const env = { PATH: process.env.PATH };
  const { stdout } = await promisify(execFile)("sh", ["-c", await ui.clipboard()], { env });
  const { moves, path } = JSON.parse(stdout);
  assert.deepEqual([moves, path], [4, ["rotate_counterclockwise", "right", "down", "down"]]);
});

test("without a clipboard, the text is selected for copying", async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(() => delete Navigator.prototype.clipboard);
  await ui.tab("Share");
  await ui.press("Copy curl");
  const selected = await ui.page.evaluate(() => String(getSelection()));
  assert.equal(selected, await ui.page.inputValue("#curl"));
  assert.match(selected, /^curl 'http/);
});

test("the service's SVG is well formed and moves, whatever the path holds", async (t) => {
  const { page } = await open(t);
  const grid = CLASSIC.map((row) => [...row]);
  const body = JSON.stringify({ grid, path: ["right", "right", "]]></text><a>&\0\uffff"] });
  // A browser only navigates by GET, so hand it the reply to a POST, headers and all.
  await page.route("**/verify*", (route) => route.continue({ method: "POST", postData: body }));
  await page.goto(`${service}verify?format=svg`);
  assert.equal(await page.locator("parsererror, a").count(), 0);
  assert.match(await page.locator("svg").textContent(), /is\s+not\s+a\s+move/);

  const columns = await page.locator(".moving").evaluate((snake) => {
    const svg = snake.ownerSVGElement;
    svg.pauseAnimations();
    return [0, 1.2, 2].map((seconds) => {
      svg.setCurrentTime(seconds);
      return Math.round(snake.transform.animVal.getItem(0).matrix.e);
    });
  });
  assert.deepEqual(columns, [0, 1, 2]);
});
