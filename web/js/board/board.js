// Draws on the board, whose unit is one cell. Each layer is a single path, so a
// large grid costs no more elements than a small one.

import { element } from "../dom.js";
import { clamp } from "../state/puzzle.js";
import { isRotation } from "../state/route.js";

/** @import { Cell, Pose, Puzzle } from "../state/puzzle.js" */
/** @import { Route } from "../state/route.js" */
/**
 * @typedef {object} Marks
 * @property {Route} [route] the snake's path
 * @property {Route} [repaired] the path once the obstacles are cleared
 * @property {Pose} [closest] the reachable pose nearest to the goal
 * @property {Cell[]} [obstacles] walls to clear
 * @property {Cell[]} [needed] the cells that the player's move needs, in or just outside the grid
 * @property {Cell[]} [blocking] those of them that stopped the move
 * @property {Pose[]} [hinted] where the player's best moves lead
 */

const SQUARE = "m-.5-.5h1v1h-1z";
/** How much of a cell outside the grid is drawn. */
const OVERHANG = 0.18;
const CAPSULE = {
  horizontal: "m0-.4h1a.4 .4 0 0 1 0 .8h-1a.4 .4 0 0 1 0-.8z",
  vertical: "m.4 0v1a.4 .4 0 0 1-.8 0v-1a.4 .4 0 0 1 .8 0z",
};
const ARROW = {
  horizontal: "m.9 .42a1 1 0 0 1-.48 .48m.06-.18l-.06 .18 .18 .04",
  vertical: "m.42 .9a1 1 0 0 0 .48-.48m-.18 .06l.18-.06 .04 .18",
};

export const board = element("board", SVGSVGElement);
const snake = element("snake", SVGGElement);

/** @param {Puzzle} puzzle */
export function showPuzzle({ rows, cols, grid, start, goal }) {
  board.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  setPath("floor", [`M0 0h${cols}v${rows}H0z`]);
  setPath("walls", [wallsPath(grid)]);
  setPath("lines", [
    ...Array.from({ length: rows - 1 }, (_, row) => `M0 ${row + 1}h${cols}`),
    ...Array.from({ length: cols - 1 }, (_, col) => `M${col + 1} 0v${rows}`),
  ]);
  drawAtCells("start", [start], capsule);
  drawAtCells("goal", [goal], capsule);
}

/**
 * The outline of each run of walls in a row.
 * @param {number[][]} grid
 */
export function wallsPath(grid) {
  const runs = grid.flatMap((cells, row) =>
    [...cells.join("").matchAll(/1+/g)].map(
      ({ index, 0: run }) => `M${index} ${row}h${run.length}v1H${index}z`,
    ),
  );
  return runs.join("");
}

/**
 * Replaces all marks.
 * @param {Marks} marks
 */
export function showMarks({
  route,
  repaired,
  closest,
  obstacles = [],
  needed = [],
  blocking = [],
  hinted = [],
}) {
  const turns = route?.moves.flatMap((move, at) => (isRotation(move) ? route.poses[at] : [])) ?? [];
  drawAtCells("sweeps", turns, () => "h1.3a1.3 1.3 0 0 1-1.3 1.3z");
  drawAtCells("turns", turns, (pose) => ARROW[pose.orientation]);
  drawAtCells("halos", obstacles, () => "h0");
  drawAtCells("obstacles", obstacles, () => SQUARE);
  drawAtCells("crosses", obstacles, () => "m-.16-.16l.32 .32m0-.32l-.32 .32");
  setPath("needed", needed.map(clippedSquare));
  setPath("blocking", blocking.map(clippedSquare));
  drawAtCells("closest", closest ? [closest] : [], capsule);
  drawAtCells("hinted", hinted, capsule);
  drawTrail("trail", route);
  drawTrail("repaired", repaired);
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

/**
 * Sets a layer's shape. The legend names only the layers that have one.
 * @param {string} id
 * @param {string[]} parts
 */
export function setPath(id, parts) {
  element(id, SVGPathElement).setAttribute("d", parts.join(""));
  document.querySelector(`[data-layer="${id}"]`)?.toggleAttribute("hidden", parts.length === 0);
}

/** @param {Pose} pose */
function capsule({ orientation }) {
  return CAPSULE[orientation];
}

/**
 * The outline of a cell. One outside the grid is cut down to a strip along the edge.
 * @param {Cell} cell
 */
function clippedSquare({ row, col }) {
  const { width, height } = board.viewBox.baseVal;
  // Marks are drawn from the centres of cells.
  const [left, right] = [col, col + 1].map((x) => clamp(x, -OVERHANG, width + OVERHANG) - 0.5);
  const [top, bottom] = [row, row + 1].map((y) => clamp(y, -OVERHANG, height + OVERHANG) - 0.5);
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

/**
 * Draws the line that the tail follows.
 * @param {string} id
 * @param {Route | undefined} route
 */
function drawTrail(id, route) {
  const poses = route?.moves.length ? route.poses : [];
  const parts = poses.map(({ row, col }, at) => `${at === 0 ? "M" : "L"}${col} ${row}`);
  setPath(id, parts);
}

/**
 * Draws a shape from the centre of each cell.
 * @template {Cell} T
 * @param {string} id
 * @param {T[]} cells
 * @param {(cell: T) => string} shape
 */
function drawAtCells(id, cells, shape) {
  const parts = cells.map((cell) => `M${cell.col} ${cell.row}${shape(cell)}`);
  setPath(id, parts);
}
