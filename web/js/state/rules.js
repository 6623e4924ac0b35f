// The rules as they apply to a player's next move. The service judges whole paths.

import { cellsOf, covers } from "./puzzle.js";
import { after, isRotation, rotationFrom } from "./route.js";

/** @import { Cell, Pose, Puzzle } from "./puzzle.js" */
/** @import { Move } from "./route.js" */

/**
 * The cells that must be free for a move: where a slide lands, or a rotation's 2 × 2 block.
 * @param {Pose} pose
 * @param {Move} move
 * @returns {Cell[]}
 */
export function cellsNeeded(pose, move) {
  if (!isRotation(move)) return cellsOf(after(pose, move));
  return [0, 1].flatMap((down) =>
    cellsOf({ ...pose, row: pose.row + down, orientation: "horizontal" }),
  );
}

/**
 * The cells in a move's way: walls, and those outside the grid.
 * @param {Puzzle} puzzle
 * @param {Pose} pose
 * @param {Move} move
 */
export function cellsBlocking({ grid }, pose, move) {
  return cellsNeeded(pose, move).filter(({ row, col }) => grid[row]?.[col] !== 0);
}

/**
 * Whether exactly one of the snake's cells is on the goal.
 * @param {Puzzle} puzzle
 * @param {Pose} pose
 */
export function isHalfOnGoal({ goal }, pose) {
  return cellsOf(pose).filter((cell) => covers(goal, cell)).length === 1;
}

/**
 * Whether the snake has passed the goal or cannot move. Other dead ends take a search,
 * which is left to the service.
 * @param {Puzzle} puzzle
 * @param {Pose} pose
 */
export function isStuck(puzzle, pose) {
  if (pose.row > puzzle.goal.row || pose.col > puzzle.goal.col) return true;
  /** @type {Move[]} */
  const moves = ["right", "down", rotationFrom(pose)];
  return moves.every((move) => cellsBlocking(puzzle, pose, move).length > 0);
}
