// Plays, pauses and steps the snake along the route.

import { showSnake } from "./board.js";
import { element, onClick } from "./dom.js";
import { clamp } from "./puzzle.js";
import { isRotation } from "./route.js";

/** @import { Move } from "./api.js" */
/** @import { Route } from "./route.js" */

/** A move takes this long, until a whole run would take too long. */
const MOVE_MS = 320;
const LONGEST_RUN_MS = 10_000;

/** @type {Record<Move, string>} */
const GLYPHS = { right: "→", down: "↓", rotate_clockwise: "↻", rotate_counterclockwise: "↺" };

const playButton = element("play", HTMLButtonElement);
const slider = element("position", HTMLInputElement);
const progress = element("progress", HTMLElement);
const list = element("moves", HTMLOListElement);

/** @type {Route} */
let route = { moves: [], poses: [], stuck: undefined, obstacles: [] };
let made = 0;
/** @type {number | undefined} */
let timer;

export function enablePlayer() {
  onClick("play", () => (timer === undefined ? play() : pause()));
  onClick("back", () => seek(made - 1));
  onClick("forward", () => seek(made + 1));
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
}

/**
 * Takes a new route, with the snake at its start.
 * @param {Route} next
 */
export function load(next) {
  route = next;
  made = 0;
  slider.max = String(route.moves.length);
  list.replaceChildren(...route.moves.map(listItem));
  for (const id of ["back", "play", "forward", "position"]) {
    element(id, HTMLElement).toggleAttribute("disabled", route.moves.length === 0);
  }
  seek(0);
}

function play() {
  if (made === route.moves.length) show(0);
  playButton.setAttribute("aria-label", "Pause");
  timer = setInterval(() => (made < route.moves.length ? show(made + 1) : pause()), pace());
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  playButton.setAttribute("aria-label", "Play");
}

/** @param {number} count */
function seek(count) {
  pause();
  if (route.poses.length > 0) show(clamp(count, 0, route.moves.length));
}

/** @param {number} count how many moves the snake has made */
function show(count) {
  // Only a single move glides: a longer jump would go through walls.
  showSnake(route.poses[count], Math.abs(count - made) === 1 ? pace() : 0);
  list.children[made - 1]?.removeAttribute("aria-current");
  const item = /** @type {HTMLElement | undefined} */ (list.children[count - 1]);
  item?.setAttribute("aria-current", "step");
  // Not scrollIntoView, which on a phone would also scroll the board away.
  list.scrollTop = item?.offsetTop ?? 0;
  made = count;

  const total = route.moves.length;
  slider.value = String(made);
  slider.setAttribute("aria-valuetext", `${made} of ${total}, ${route.moves[made - 1] ?? "start"}`);
  progress.textContent = `${made} / ${total}`;
}

function pace() {
  return Math.min(MOVE_MS, LONGEST_RUN_MS / route.moves.length);
}

/** @param {Move} move */
function listItem(move) {
  const item = document.createElement("li");
  item.textContent = GLYPHS[move];
  item.title = move;
  item.setAttribute("aria-label", move);
  item.classList.toggle("rotation", isRotation(move));
  return item;
}
