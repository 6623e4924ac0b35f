// Plays, pauses and steps the snake along the service's path.

import { showSnake } from "../board/board.js";
import { reveal } from "../board/view.js";
import { element, onClick } from "../dom.js";
import { clamp } from "../state/puzzle.js";
import { MOVE_NAMES } from "./messages.js";
import { markMove, showMoves } from "./panel.js";

/** @import { Pose } from "../state/puzzle.js" */
/** @import { Route } from "../state/route.js" */

/** A move takes this long, until a whole run would take too long. */
const MOVE_MS = 320;
const LONGEST_RUN_MS = 10_000;

const playButton = element("run", HTMLButtonElement);
const slider = element("position", HTMLInputElement);

/** @type {Route} */
let route = { moves: [], poses: [] };
let made = 0;
/** @type {number | undefined} */
let timer;

export function enablePlayer() {
  onClick("run", () => (timer === undefined ? play() : pause()));
  onClick("back", () => seek(made - 1));
  onClick("forward", () => seek(made + 1));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
}

/**
 * Takes a new route, with the snake at its start.
 * @param {Route} next
 */
export function load(next) {
  pause();
  route = next;
  made = 0;
  slider.max = String(route.moves.length);
  element("player", HTMLElement).hidden = route.moves.length === 0;
  showMoves(route.moves);
  show(0);
}

/**
 * Drops the route at once, so that the snake never runs through a new wall. The
 * controls stay as they are until the next route, so that nothing flickers.
 * @param {Pose} start
 */
export function unload(start) {
  pause();
  route = { moves: [], poses: [] };
  showSnake(start, 0);
}

function play() {
  if (route.moves.length === 0) return;
  if (made === route.moves.length) show(0);
  playButton.setAttribute("aria-label", "Pause");
  timer = setInterval(() => (made < route.moves.length ? follow(made + 1) : pause()), pace());
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  playButton.setAttribute("aria-label", "Run");
}

/** @param {number} count */
function seek(count) {
  pause();
  if (route.moves.length > 0) follow(clamp(count, 0, route.moves.length));
}

/** @param {number} count */
function follow(count) {
  show(count);
  reveal(route.poses[count]);
}

/** @param {number} count how many moves the snake has made */
function show(count) {
  // Only a single move glides: a longer jump would go through walls.
  showSnake(route.poses[count], Math.abs(count - made) === 1 ? pace() : 0);
  markMove(count);
  made = count;

  const total = route.moves.length;
  const last = made === 0 ? "start" : MOVE_NAMES[route.moves[made - 1]];
  slider.value = String(made);
  slider.setAttribute("aria-valuetext", `${made} of ${total}, ${last}`);
  element("progress", HTMLElement).textContent = `${made} / ${total}`;
}

function pace() {
  return Math.min(MOVE_MS, LONGEST_RUN_MS / route.moves.length);
}
