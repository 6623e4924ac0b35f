// Plays, pauses and steps the snake along the service's path.

import { showSnake } from "../board/board.js";
import { follow } from "../board/view.js";
import { element, onClick } from "../dom.js";
import { clamp } from "../state/puzzle.js";
import { MOVE_NAMES } from "./messages.js";
import { markMove, showMoves } from "./panel.js";

/** @import { Pose } from "../state/puzzle.js" */
/** @import { Route } from "../state/route.js" */

/** How long a move takes, unless the whole run would then exceed `MAX_RUN_MS`. */
const MOVE_MS = 320;
const MAX_RUN_MS = 10_000;

const playButton = element("run", HTMLButtonElement);
const slider = element("position", HTMLInputElement);

/** @type {Route} */
let route = { moves: [], poses: [] };
let position = 0;
/** @type {number | undefined} */
let timer;

export function enablePlayer() {
  onClick("run", () => (timer === undefined ? play() : pause()));
  onClick("back", () => seek(position - 1));
  onClick("forward", () => seek(position + 1));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
}

/**
 * Takes a new route, with the snake at its start.
 * @param {Route} next
 */
export function loadRoute(next) {
  pause();
  route = next;
  position = 0;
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
export function unloadRoute(start) {
  pause();
  route = { moves: [], poses: [] };
  showSnake(start, 0);
  follow(undefined);
}

function play() {
  if (route.moves.length === 0) return;
  stepTo(position === route.moves.length ? 0 : position);
  playButton.setAttribute("aria-label", "Pause");
  timer = setInterval(
    () => (position < route.moves.length ? stepTo(position + 1) : pause()),
    moveDuration(),
  );
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  playButton.setAttribute("aria-label", "Run");
}

/** @param {number} count */
function seek(count) {
  pause();
  if (route.moves.length > 0) stepTo(clamp(count, 0, route.moves.length));
}

/** @param {number} count */
function stepTo(count) {
  show(count);
  follow(route.poses[count]);
}

/** @param {number} count how many moves the snake has made */
function show(count) {
  // Only a single move glides: a longer jump would go through walls.
  showSnake(route.poses[count], Math.abs(count - position) === 1 ? moveDuration() : 0);
  markMove(count);
  position = count;

  const total = route.moves.length;
  const last = position === 0 ? "start" : MOVE_NAMES[route.moves[position - 1]];
  slider.value = String(position);
  slider.setAttribute("aria-valuetext", `${position} of ${total}, ${last}`);
  element("progress", HTMLElement).textContent = `${position} / ${total}`;
}

function moveDuration() {
  return Math.min(MOVE_MS, MAX_RUN_MS / route.moves.length);
}
