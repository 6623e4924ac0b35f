// What the game tells a player: where the snake stands, and why a move was refused.

import { cellsOf, covers, isWall } from "../state/puzzle.js";
import { isRotation } from "../state/route.js";
import { cellsBlocking, cellsNeeded, isHalfOnGoal } from "../state/rules.js";
import { nameCell } from "./messages.js";

/** @import { Marks } from "../board/board.js" */
/** @import { Pose, Puzzle } from "../state/puzzle.js" */
/** @import { Move } from "../state/route.js" */
/** @typedef {Marks & { detail: string }} Feedback */

/**
 * Describes a pose that is not the goal.
 * @param {Puzzle} puzzle
 * @param {Pose} pose
 * @param {boolean} isLost whether the goal is known to be out of reach from there
 * @returns {Feedback}
 */
export function describePose(puzzle, pose, isLost) {
  const pointer = "Hint shows where it went wrong.";
  if (isHalfOnGoal(puzzle, pose)) {
    const rule = "Both cells of the snake must lie on the goal, not just one.";
    return { detail: isLost ? `${rule} ${pointer}` : rule, needed: cellsOf(puzzle.goal) };
  }
  if (!isLost) return { detail: "Bring the snake to the goal in as few moves as you can." };
  return { detail: `The snake can no longer reach the goal. ${pointer}` };
}

/**
 * Explains a move that a wall or an edge blocks.
 * @param {Puzzle} puzzle
 * @param {Pose} pose
 * @param {Move} move
 * @returns {Feedback}
 */
export function explainBlocked(puzzle, pose, move) {
  const blocking = cellsBlocking(puzzle, pose, move);
  const wall = blocking.find((cell) => isWall(puzzle, cell));
  const slideRule = wall ? "A slide must land on free cells." : "The snake must stay on the board.";
  const rule = isRotation(move) ? "A rotation needs a free 2 × 2 block." : slideRule;
  const obstacle = wall ? `The wall at ${nameCell(wall)}` : "The edge";
  return {
    detail: `${rule} ${obstacle} is in the way.`,
    needed: cellsNeeded(pose, move),
    blocking,
  };
}

/**
 * Explains a slide in a direction that the rules do not have.
 * @param {Pose} pose
 * @param {"left" | "up"} direction
 * @returns {Feedback}
 */
export function explainBackward(pose, direction) {
  const change = direction === "left" ? { col: pose.col - 1 } : { row: pose.row - 1 };
  const needed = cellsOf({ ...pose, ...change });
  return {
    detail: `The snake slides only right or down, never ${direction}.`,
    needed,
    blocking: needed.filter((cell) => !covers(pose, cell)),
  };
}
