// Draws on the board, whose unit is one cell. Each layer is a single path, so a
// large grid costs no more elements than a small one.

import { element } from "./dom.js";
import { clamp } from "./puzzle.js";
import { isRotation } from "./route.js";

/** @import { Cell, Pose, Puzzle, Size } from "./puzzle.js" */
/** @import { Route } from "./route.js" */

/** Past this many cells a side, fine detail is left out and the rest is bolder. */
const MAX_FINE_SIDE = 48;

const CAPSULE = {
  horizontal: "m0-.4h1a.4 .4 0 0 1 0 .8h-1a.4 .4 0 0 1 0-.8z",
  vertical: "m.4 0v1a.4 .4 0 0 1-.8 0v-1a.4 .4 0 0 1 .8 0z",
};
const ARROW = {
  horizontal: "m.9 .42a1 1 0 0 1-.48 .48m.06-.18l-.06 .18 .18 .04",
  vertical: "m.42 .9a1 1 0 0 0 .48-.48m-.18 .06l.18-.06 .04 .18",
};

export const board = element("board", SVGSVGElement);
const floor = element("floor", SVGRectElement);
const cursor = element("cursor", SVGRectElement);
const snake = element("snake", SVGGElement);

/** @param {Puzzle} puzzle */
export function showPuzzle({ rows, cols, grid, start, goal }) {
  board.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  board.classList.toggle("bold", Math.max(rows, cols) > MAX_FINE_SIDE);
  floor.setAttribute("width", String(cols));
  floor.setAttribute("height", String(rows));

  const runs = grid.flatMap((cells, row) =>
    [...cells.join("").matchAll(/1+/g)].map((run) => `M${run.index} ${row}h${run[0].length}`),
  );
  setPath("walls", runs);
  setPath("lines", [
    ...Array.from({ length: rows - 1 }, (_, row) => `M0 ${row + 1}h${cols}`),
    ...Array.from({ length: cols - 1 }, (_, col) => `M${col + 1} 0v${rows}`),
  ]);
  setPath("start", [capsule(start)]);
  setPath("goal", [capsule(goal)]);
}

/** @param {Route} route */
export function showRoute({ moves, poses, stuck, obstacles }) {
  const turns = poses.filter((_, index) => index < moves.length && isRotation(moves[index]));
  stamp("sweeps", turns, () => "h1.3a1.3 1.3 0 0 1-1.3 1.3z");
  stamp("turns", turns, (pose) => ARROW[pose.orientation]);
  stamp("obstacles", obstacles, () => "m-.5-.5h1v1h-1z");
  stamp("crosses", obstacles, () => "m-.16-.16l.32 .32m0-.32l-.32 .32");
  setPath("stop", stuck ? [capsule(stuck)] : []);
  setPath("trail", ["M", poses.map(({ row, col }) => `${col} ${row}`).join("L")]);
}

/**
 * @param {Pose} pose
 * @param {number} milliseconds how long it takes to get there
 */
export function showSnake({ row, col, orientation }, milliseconds) {
  const angle = orientation === "vertical" ? 90 : 0;
  snake.style.transitionDuration = `${milliseconds}ms`;
  snake.style.transform = `translate(${col}px, ${row}px) rotate(${angle}deg)`;
}

/** @param {Cell} cell */
export function showCursor({ row, col }) {
  cursor.setAttribute("x", String(col));
  cursor.setAttribute("y", String(row));
}

/**
 * The cell nearest to the pointer, and whether the pointer is on it.
 * @param {PointerEvent} event
 * @param {Size} size
 */
export function locate({ clientX, clientY }, { rows, cols }) {
  const box = floor.getBoundingClientRect();
  const row = Math.floor(((clientY - box.top) / box.height) * rows);
  const col = Math.floor(((clientX - box.left) / box.width) * cols);
  const cell = { row: clamp(row, 0, rows - 1), col: clamp(col, 0, cols - 1) };
  return { cell, inside: cell.row === row && cell.col === col };
}

/** @param {Pose} pose */
function capsule({ row, col, orientation }) {
  return `M${col} ${row}${CAPSULE[orientation]}`;
}

/**
 * Draws a shape from the centre of each cell.
 * @template {Cell} T
 * @param {string} id
 * @param {T[]} cells
 * @param {(cell: T) => string} shape
 */
function stamp(id, cells, shape) {
  const parts = cells.map((cell) => `M${cell.col} ${cell.row}${shape(cell)}`);
  setPath(id, parts);
}

/**
 * @param {string} id
 * @param {string[]} parts
 */
function setPath(id, parts) {
  element(id, SVGPathElement).setAttribute("d", parts.join(""));
}
