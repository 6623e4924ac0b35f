// Changing the puzzle, and following its answer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, open } from "./harness.js";
import { CLASSIC } from "./playground.js";

test("each example shows the service's answer", async (t) => {
  const ui = await open(t);
  assert.deepEqual(await ui.layer(), CLASSIC);
  assert.equal(await ui.verdict(), "11 moves");
  assert.equal(await ui.text("moves"), "→→↻→↓↓↓↓↺→↓");

  await ui.example("Corridor");
  assert.equal(await ui.verdict(), "9 moves");
  await ui.example("Staircase");
  assert.equal(await ui.verdict(), "33 moves");
  await ui.example("Upright");
  assert.equal(await ui.verdict(), "11 moves");
});

test("a click closes the way and shows what is to blame; another opens it", async (t) => {
  const ui = await open(t);
  await ui.click([4, 3]);
  assert.equal(await ui.verdict(), "No path");
  assert.match(await ui.text("detail"), /row 2, column 3, and stops at 3 walls/);
  assert.equal((await ui.cells("stop")).join(" "), "2,3 3,3");
  assert.equal((await ui.cells("obstacles")).join(" "), "2,4 3,4 4,3");

  await ui.click([4, 3]);
  assert.equal(await ui.verdict(), "11 moves");
  assert.deepEqual(await ui.cells("obstacles"), []);
});

test("a drag draws or clears every cell that it crosses", async (t) => {
  const ui = await open(t);
  await ui.press("Clear");
  await ui.drag([2, 0], [2, 5], [4, 5]);
  assert.deepEqual(await ui.layer(), ["......", "......", "######", ".....#", ".....#", "......"]);
  assert.equal(await ui.verdict(), "No path");
  await ui.drag([2, 1], [2, 3]);
  assert.equal((await ui.layer())[2], "#...##");
  assert.equal(await ui.verdict(), "9 moves");
});

test("the start and the goal move by drag, click and field", async (t) => {
  const ui = await open(t);
  await ui.drag([0, 1], [0, 4]);
  await ui.click([0, 3]);
  assert.equal((await ui.cells("start")).join(" "), "0,3 1,3");
  assert.equal(await ui.verdict(), "7 moves");

  await ui.press("Turn the goal");
  await ui.fill("goal-col", 3);
  await ui.fill("goal-row", 99);
  assert.equal((await ui.cells("goal")).join(" "), "4,3 5,3");
  assert.equal(await ui.verdict(), "4 moves");
  assert.deepEqual(await ui.layer(), CLASSIC);
});

test("resizing keeps the walls, within limits", async (t) => {
  const ui = await open(t);
  await ui.fill("rows", 3);
  await ui.fill("cols", 8);
  assert.deepEqual(await ui.layer(), [".....#..", "##..#...", "....##.."]);
  assert.equal((await ui.cells("goal")).join(" "), "2,6 2,7");

  await ui.fill("rows", 0);
  await ui.fill("cols", 5000);
  await ui.fill("cols", "");
  await ui.press("Clear");
  assert.equal(await ui.page.inputValue("#cols"), "128");
  assert.equal(await ui.verdict(), "127 moves");
});

test("a drag survives the resize that its own press commits", async (t) => {
  const ui = await open(t);
  await ui.press("Clear");
  await ui.page.fill("#rows", "3");
  await ui.drag([4, 2], [1, 2]);
  assert.deepEqual(await ui.layer(), ["......", "..#...", "..#..."]);
});

test("a random maze has walls and a solution", async (t) => {
  const ui = await open(t);
  for (const side of [2, 3, 100, 20]) {
    await ui.fill("rows", side);
    await ui.fill("cols", side);
    await ui.press("Random maze");
    assert.match(await ui.verdict(), /^\d+ moves?$/);
  }
  const first = await ui.layer();
  const { moves } = await ask(JSON.stringify({ grid: first.map((row) => [...row]) }));
  assert.equal(await ui.verdict(), `${moves} moves`);
  await ui.press("Random maze");
  assert.notDeepEqual(await ui.layer(), first);
});

test("the path steps, scrubs, plays and pauses", async (t) => {
  const ui = await open(t);
  assert.deepEqual(await ui.head(), [0, 1]);
  for (let step = 0; step < 3; step++) await ui.press("Step forward");
  assert.deepEqual(await ui.head(), [1, 2]);
  assert.equal(await ui.page.textContent("#moves [aria-current]"), "↻");
  await ui.press("Step back");
  assert.deepEqual(await ui.head(), [0, 3]);
  await ui.page.getByLabel("Moves made").fill("11");
  assert.deepEqual(await ui.head(), [5, 5]);

  // The test owns the clock, so a slow machine cannot let the run get ahead of it.
  await ui.page.clock.install({ time: 0 });
  await ui.page.clock.pauseAt(3_600_000);
  await ui.press("Play");
  await ui.page.clock.runFor(1000);
  await ui.press("Pause");
  await ui.page.clock.runFor(1000);
  assert.equal(await ui.text("progress"), "3 / 11");
  await ui.press("Play");
  await ui.page.clock.runFor(10_000);
  assert.equal(await ui.text("progress"), "11 / 11");
  assert.equal(await ui.page.getAttribute("#play", "aria-label"), "Play");
});

test("the keyboard does it all", async (t) => {
  const ui = await open(t);
  await ui.keys("Tab", "Tab", "ArrowDown", "Space", "Shift+ArrowRight");
  assert.equal((await ui.layer())[1], "....#.");
  assert.equal(await ui.text("cursor-status"), "Row 1, column 1: free");

  await ui.keys("s", "s", "ArrowRight", "ArrowDown", "g");
  assert.equal((await ui.cells("start")).join(" "), "1,1 2,1");
  assert.equal(await ui.text("cursor-status"), "Row 2, column 2: free, goal");
  assert.equal(await ui.verdict(), "3 moves");

  await ui.keys("Tab", "Tab", "Tab", "Enter", "Tab", "ArrowRight");
  assert.equal(await ui.text("progress"), "2 / 3");
});

test("a phone fits the page and draws by touch", async (t) => {
  const ui = await open(t, {
    viewport: { width: 320, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  assert.equal(await ui.page.evaluate(() => document.documentElement.scrollWidth), 320);

  const touch = await ui.page.context().newCDPSession(ui.page);
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", await ui.point([5, 0]));
  for (const row of [4, 3, 2]) await send("touchMove", await ui.point([row, 0]));
  await send("touchEnd");
  await ui.page.waitForSelector('#walls[d*="M0 2h1"]', { state: "attached" });
  assert.deepEqual((await ui.layer()).slice(2), ["#...##", "#.#.#.", "###...", "###..."]);
  assert.equal(await ui.page.evaluate(() => scrollY), 0);
});

test("the colours follow the system's", async (t) => {
  const ui = await open(t);
  const isDark = (property) =>
    ui.page.evaluate((name) => {
      const channels = getComputedStyle(document.body)[name].match(/\d+/g);
      return channels.every((channel) => Number(channel) < 128);
    }, property);
  assert.deepEqual([await isDark("backgroundColor"), await isDark("color")], [false, true]);
  await ui.page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual([await isDark("backgroundColor"), await isDark("color")], [true, false]);
});
