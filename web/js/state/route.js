// Where moves take the snake. Nothing here searches: paths come from the service
// or from the player.

/** @import { Pose } from "./puzzle.js" */
/** @typedef {"right" | "down" | "rotate_clockwise" | "rotate_counterclockwise"} Move */
/**
 * A list of moves. `poses` has the start, and the pose after each move.
 * @typedef {{ moves: Move[], poses: Pose[] }} Route
 */

/**
 * @param {Pose} start
 * @param {Move[]} moves
 * @returns {Route}
 */
export function routeOf(start, moves) {
  const poses = [start];
  for (const move of moves) poses.push(after(poses[poses.length - 1], move));
  return { moves, poses };
}

/** @param {Move} move */
export function isRotation(move) {
  return move.startsWith("rotate");
}

/**
 * The one rotation that a pose allows.
 * @param {Pose} pose
 * @returns {Move}
 */
export function rotationFrom({ orientation }) {
  return orientation === "horizontal" ? "rotate_clockwise" : "rotate_counterclockwise";
}

/**
 * @param {Pose} pose
 * @param {Move} move
 * @returns {Pose}
 */
export function after(pose, move) {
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
