// What the service answered, in the shape that the board and the player need.

/** @import { Move, Result, Solution } from "./api.js" */
/** @import { Cell, Pose, Puzzle } from "./puzzle.js" */
/**
 * @typedef {object} Route
 * @property {Move[]} moves to the goal, or else to the closest pose
 * @property {Pose[]} poses the start, and the pose after each move
 * @property {Pose | undefined} stuck the closest pose, when there is no path
 * @property {Cell[]} obstacles the walls to blame
 */

/**
 * @param {Puzzle} puzzle
 * @param {Result<Solution>} result
 * @returns {Route}
 */
export function routeOf(puzzle, { value, problem }) {
  const moves = value?.path ?? value?.closest?.path ?? [];
  const poses = [puzzle.start];
  for (const move of moves) poses.push(after(poses[poses.length - 1], move));

  const { row, col } = problem ?? {};
  const blamed = row === undefined || col === undefined ? [] : [{ row, col }];
  const obstacles = value?.closest?.blocked_by ?? blamed;
  return { moves, poses, stuck: value?.closest?.pose, obstacles };
}

/** @param {Move} move */
export function isRotation(move) {
  return move.startsWith("rotate");
}

/**
 * @param {Pose} pose
 * @param {Move} move
 * @returns {Pose}
 */
function after(pose, move) {
  switch (move) {
    case "right":
      return { ...pose, col: pose.col + 1 };
    case "down":
      return { ...pose, row: pose.row + 1 };
    case "rotate_clockwise":
      return { ...pose, orientation: "vertical" };
    case "rotate_counterclockwise":
      return { ...pose, orientation: "horizontal" };
  }
}
