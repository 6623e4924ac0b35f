// Puzzles coming in and going out: pasting, links, curl, gateways and errors.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";

import { startGateway } from "./gateway.js";
import { ask, open, service } from "./harness.js";
import { CLASSIC } from "./playground.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const HOSTILE = "<img src=x onerror=alert(1)>";

const clipboard = (ui) => ui.page.evaluate(() => navigator.clipboard.readText());

test("a pasted grid is read by the service, in any form", async (t) => {
  const ui = await open(t);
  for (const text of [
    "grid = [[0,0,1,1],\u00a0[0,0,0,1],[1,0,0,0]]",
    "0,0,1,1\r\n0,0,0,1\r\n1,0,0,0\r\n",
    "..##\n...#\n#...",
    "array([[0., 0., 1., 1.],\n [0., 0., 0., 1.],\n [1., 0., 0., 0.]])",
  ]) {
    await ui.example("Classic");
    await ui.paste(text);
    assert.deepEqual(await ui.layer(), ["..##", "...#", "#..."], text);
    assert.equal(await ui.verdict(), "4 moves");
  }
});

test("a request pasted onto the page brings its start and goal", async (t) => {
  const ui = await open(t, CLIPBOARD);
  const start = { row: 0, col: 1, orientation: "vertical" };
  const goal = { row: 0, col: 2, orientation: "vertical" };
  const text = JSON.stringify({
    grid: [
      [1, 0, 0],
      [0, 0, 0],
    ],
    start,
    goal,
  });
  await ui.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await ui.keys("ControlOrMeta+v");
  await ui.page.waitForSelector('#pasted[aria-busy="false"]');
  assert.deepEqual(await ui.layer(), ["#..", "..."]);
  assert.equal((await ui.cells("goal")).join(" "), "0,2 1,2");
  assert.equal(await ui.verdict(), "1 move");
});

test("a pasted grid with a blocked corner loads, with the service's complaint", async (t) => {
  const ui = await open(t);
  const rows = ["#####", "###.#", "###.#"];
  const text = JSON.stringify({ grid: rows.map((row) => [...row]) });
  await ui.paste(text);
  assert.deepEqual(await ui.layer(), rows);
  assert.equal(await ui.verdict(), "Start blocked");
  assert.equal(await ui.text("detail"), (await ask(text)).detail);
  assert.deepEqual(await ui.cells("obstacles"), [[0, 0]]);

  await ui.drag([0, 0], [0, 1]);
  assert.equal(await ui.verdict(), "No path");
});

test("what cannot be loaded says why, as text, and changes nothing", async (t) => {
  const ui = await open(t);
  const start = { row: 0, col: 0, orientation: "vertical" };
  for (const text of [
    "",
    "[[0,0,0],[0,0]]",
    '{"grid": [[1,1],[1,1]]}',
    JSON.stringify({
      grid: [
        [0, 0],
        [1, 0],
      ],
      start,
    }),
    JSON.stringify({ [HOSTILE]: 1 }),
  ]) {
    await ui.paste(text);
    assert.equal(await ui.text("notice"), (await ask(text)).detail);
  }
  assert.ok((await ui.text("notice")).includes(HOSTILE));
  assert.equal(await ui.page.locator("#notice *").count(), 0);

  await ui.paste(JSON.stringify({ grid: Array(129).fill([0, 0]) }));
  assert.match(await ui.text("notice"), /129 × 2.*128 × 128/);
  assert.deepEqual(await ui.layer(), CLASSIC);
});

test("a link, or the address bar, brings back the same puzzle", async (t) => {
  const ui = await open(t, CLIPBOARD);
  await ui.example("Upright");
  await ui.fill("rows", 7);
  await ui.click([6, 8]);
  await ui.press("Copy link");
  await ui.page.getByText("Copied the link.").waitFor();
  const link = await clipboard(ui);
  await ui.page.waitForFunction((link) => location.href === link, link);

  const other = await open(t, { fragment: new URL(link).hash });
  for (const id of ["walls", "start", "goal"]) {
    assert.deepEqual(await other.layer(id), await ui.layer(id));
  }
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
    ["0,0,horizontal", HOSTILE],
  ]) {
    await follow(good);
    assert.equal(await ui.text("notice"), "");
    await follow(good.replace(part, damage));
    assert.match(await ui.text("notice"), /link is damaged/);
    assert.deepEqual(await ui.layer(), ["...#", "...."]);
  }
});

test("under a gateway's prefix the page works, and so does its curl command", async (t) => {
  const base = await startGateway(t, service);
  const ui = await open(t, { base, ...CLIPBOARD });
  await ui.paste('{"grid": [[0,0,0],[0,0,0],[1,0,0]]}');
  await ui.press("Turn the start");
  assert.equal(await ui.verdict(), "4 moves");
  assert.ok((await ui.page.inputValue("#link")).startsWith(`${base}#`));

  await ui.press("Copy curl");
  await ui.page.getByText("Copied the command.").waitFor();
  const env = { PATH: process.env.PATH };
  const { stdout } = await promisify(execFile)("sh", ["-c", await clipboard(ui)], { env });
  const path = ["rotate_counterclockwise", "right", "down", "down"];
  assert.deepEqual(JSON.parse(stdout), { moves: 4, path });
});

test("without a clipboard, the text is selected for copying", async (t) => {
  const ui = await open(t);
  await ui.page.evaluate(() => delete Navigator.prototype.clipboard);
  await ui.press("Copy curl");
  const selected = await ui.page.evaluate(() => String(getSelection()));
  assert.equal(selected, await ui.page.inputValue("#curl"));
  assert.match(selected, /^curl 'http/);
});

test("a failed request is shown as text, and can be tried again", async (t) => {
  const ui = await open(t);
  const contentType = "application/problem+json";
  const json = { title: HOSTILE, detail: HOSTILE, status: 503 };
  for (const [fail, detail] of [
    [(route) => route.fulfill({ status: 503, contentType, json }), /^<img src/],
    [(route) => route.fulfill({ status: 502, contentType: "text/html", body: HOSTILE }), /502/],
    [(route) => route.abort(), /could not be reached/],
  ]) {
    await ui.page.route("**/solve", fail, { times: 1 });
    await ui.click([5, 0]);
    await ui.verdict();
    assert.match(await ui.text("detail"), detail);
    assert.equal(await ui.page.locator("#answer img").count(), 0);
    await ui.press("Try again");
    assert.equal(await ui.verdict(), "11 moves");
  }
});

test("a slow answer never stands for a newer puzzle", async (t) => {
  const ui = await open(t);
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await ui.page.route("**/solve", hold, { times: 1 });
  await ui.example("Dead end");
  const slow = await held;
  await ui.example("Corridor");
  await slow.continue();
  assert.equal(await ui.verdict(), "9 moves");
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
