// No work is lost: undo and redo, reloads, slow replies, and edits that nobody meant.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open } from "./harness.js";
import { CLASSIC } from "./playground.js";

const SMALL = ["..##", "...#", "#..."];
const EMPTY = Array(6).fill("......");

test("every kind of change is one step to undo and to redo", async (t) => {
  const ui = await open(t);
  assert.ok(await ui.button("Undo").isDisabled());
  const levels = [await ui.level()];
  for (const change of [
    () => ui.drag([2, 0], [2, 1], [2, 3]),
    () => ui.verdict().then(() => ui.page.click("#action")),
    () => ui.drag([5, 4], [4, 4], [4, 3]),
    () => ui.press("Turn the start"),
    () => ui.fill("rows", 4),
    () => ui.press("Clear"),
    () => ui.example("Upright"),
    () => ui.paste(SMALL.join("\n")).then(() => ui.loaded()),
    () => ui.generate({ seed: 1 }).then(() => ui.loaded()),
  ]) {
    await change();
    assert.notDeepEqual(await ui.level(), levels.at(-1));
    levels.push(await ui.level());
  }

  for (const [at, earlier] of levels.toReversed().slice(1).entries()) {
    await (at % 2 ? ui.keys("ControlOrMeta+z") : ui.press("Undo"));
    assert.deepEqual(await ui.level(), earlier);
  }
  assert.ok(await ui.button("Undo").isDisabled());
  for (const [at, later] of levels.slice(1).entries()) {
    const keys = [undefined, "ControlOrMeta+y", "ControlOrMeta+Shift+z"][at % 3];
    await (keys ? ui.keys(keys) : ui.press("Redo"));
    assert.deepEqual(await ui.level(), later);
  }
  assert.ok(await ui.button("Redo").isDisabled());
});

test("a stroke by keyboard is one step, and what changes nothing is none", async (t) => {
  const ui = await open(t);
  await ui.press("Clear", "Clear");
  await ui.drag([0, 0], [2, 2], [0, 0]);
  await ui.click([3, 0]);
  await ui.page.keyboard.down("Shift");
  await ui.keys("ArrowRight", "ArrowRight");
  await ui.page.keyboard.up("Shift");
  await ui.keys("Shift+ArrowRight");
  for (const walls of ["3,0 3,1 3,2", "3,0", ""]) {
    await ui.press("Undo");
    assert.equal(await ui.cells("walls"), walls);
  }
  await ui.press("Undo");
  assert.deepEqual(await ui.layer(), CLASSIC);
});

test("a reload keeps seven quick clicks, and their history", async (t) => {
  const ui = await open(t);
  // As if every click came before the address had time to follow.
  await ui.page.evaluate(() => (history.replaceState = () => {}));
  for (const cell of ["2,0", "2,1", "3,0", "3,1", "4,0", "5,0", "1,5"]) {
    await ui.click(cell.split(",").map(Number));
  }
  const drawn = [".....#", "##..##", "##..##", "###.#.", "###...", "###..."];
  assert.equal(new URL(ui.page.url()).hash, "");
  await ui.page.reload();
  assert.deepEqual(await ui.layer(), drawn);
  await ui.keys(...Array(7).fill("ControlOrMeta+z"));
  assert.deepEqual(await ui.layer(), CLASSIC);
});

test("Back and Forward show the level of each address, the bare one too", async (t) => {
  const ui = await open(t);
  const fragment = "#size=6x6&start=0,0,horizontal&goal=5,4,horizontal&walls=PDx554";
  await ui.page.goto(ui.page.url() + fragment);
  await ui.sees("verdict", "9 moves");
  await ui.page.goBack();
  await ui.sees("verdict", "11 moves");
  assert.deepEqual(await ui.layer(), CLASSIC);
  await ui.page.goForward();
  await ui.sees("verdict", "9 moves");
});

test("a slow paste or generated level waits for leave to replace later edits", async (t) => {
  const ui = await open(t);
  for (const [route, begin, rows] of [
    ["generate", () => ui.generate({ rows: 8 }), 8],
    ["parse", () => ui.paste(SMALL.join("\n")), 3],
  ]) {
    await ui.example("Classic");
    const release = await ui.hold(route);
    await begin();
    await ui.sees("notice", "Waiting");
    await ui.click([2, 0]);
    release();
    await ui.sees("notice", "you have edited since");
    assert.deepEqual(await ui.layer(), CLASSIC.with(2, "#...##"));
    await ui.press("Load it");
    assert.equal((await ui.layer()).length, rows);
  }
});

test("the click that commits a typed size draws nothing", async (t) => {
  const ui = await open(t);
  await ui.press("Clear");
  await ui.page.fill("#rows", "12");
  await ui.drag([4, 2], [1, 2]);
  assert.deepEqual(await ui.layer(), [...EMPTY, ...EMPTY]);
  await ui.click([4, 2]);
  assert.equal(await ui.cells("walls"), "4,2");
});

test("arrow keys on the examples load none", async (t) => {
  const ui = await open(t);
  await ui.tab("Open");
  await ui.button("Corridor").focus();
  await ui.keys("ArrowDown", "ArrowRight", "ArrowUp");
  assert.deepEqual(await ui.layer(), CLASSIC);
  await ui.keys("Enter");
  assert.equal(await ui.verdict(), "9 moves");
});

test("turning the goal twice leaves it where it was", async (t) => {
  const ui = await open(t);
  for (const [turn, turned] of [
    [() => ui.press("Turn the goal"), "4,4 5,4"],
    [() => ui.click([5, 4]), "4,4 5,4"],
    [() => ui.click([5, 5]), "4,5 5,5"],
    [() => ui.keys("g"), "4,5 5,5"],
  ]) {
    await turn();
    assert.equal(await ui.cells("goal"), turned);
    await turn();
    assert.equal(await ui.cells("goal"), "5,4 5,5");
  }
  assert.deepEqual(await ui.layer(), CLASSIC);
});

test("a stroke stops at the board's edge, and goes on where it comes back", async (t) => {
  const ui = await open(t);
  await ui.press("Clear");
  await ui.drag([1, 3], [1, 6], [2, 6], [4, 6], [4, 5], [4, 4]);
  assert.equal(await ui.cells("walls"), "1,3 1,4 1,5 4,4 4,5");
});
