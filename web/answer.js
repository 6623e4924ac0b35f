// Keeps the answer in step with the puzzle.

import { solve } from "./api.js";
import { board, showRoute } from "./board.js";
import { element, onClick } from "./dom.js";
import { load } from "./player.js";
import { isRotation, routeOf } from "./route.js";
import { current, follow } from "./store.js";

/** @import { Problem, Result, Solution } from "./api.js" */
/** @import { Puzzle } from "./puzzle.js" */

const panel = element("answer", HTMLElement);
let asking = false;

export function enableAnswer() {
  follow(refresh);
  onClick("retry", refresh);
}

/**
 * One request at a time: a drag makes many puzzles, and only the last matters.
 * The old answer stays up meanwhile, so that nothing flickers.
 */
async function refresh() {
  if (asking) return;
  asking = true;
  panel.setAttribute("aria-busy", "true");
  let puzzle, result;
  do {
    puzzle = current();
    result = await solve(puzzle);
  } while (puzzle !== current());
  asking = false;
  show(puzzle, result);
  panel.setAttribute("aria-busy", "false");
}

/**
 * @param {Puzzle} puzzle
 * @param {Result<Solution>} result
 */
function show(puzzle, result) {
  const { value, problem } = result;
  const { title, detail } = problem ? describeProblem(problem) : describe(value);
  element("verdict", HTMLElement).textContent = title;
  element("detail", HTMLElement).textContent = detail;
  panel.classList.toggle("failed", !value?.path);
  // Asking again cannot help a puzzle that is itself refused.
  element("retry", HTMLElement).hidden =
    !problem || problem.status === 413 || problem.status === 422;

  const route = routeOf(puzzle, result);
  board.classList.toggle("refused", problem !== undefined);
  showRoute(route);
  load(route);
}

/**
 * The service's title only names the HTTP status. Its code says more.
 * @param {Problem} problem
 */
function describeProblem({ title, detail, code }) {
  const words = code?.replaceAll("_", " ");
  return { title: words ? words[0].toUpperCase() + words.slice(1) : title, detail };
}

/** @param {Solution} solution */
function describe({ moves, path, reason, closest }) {
  if (path) {
    const rotations = path.filter(isRotation).length;
    const detail = `${count(moves - rotations, "slide")} and ${count(rotations, "rotation")}.`;
    return { title: count(moves, "move"), detail };
  }
  const cause = reason === "goal_blocked" ? "The goal is on a wall. " : "";
  if (!closest) return { title: "No path", detail: `${cause}The snake starts past the goal.` };

  const { pose, blocked_by: walls } = closest;
  const reached = `The snake gets as far as row ${pose.row}, column ${pose.col}`;
  const stopped = walls.length > 0 ? `, and stops at ${count(walls.length, "wall")}` : "";
  return { title: "No path", detail: `${cause}${reached}${stopped}.` };
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
