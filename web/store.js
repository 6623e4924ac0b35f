// The one puzzle on the page. Controls set it, and views follow it.

import { EXAMPLES } from "./examples.js";

/** @import { Puzzle } from "./puzzle.js" */

let puzzle = EXAMPLES.Classic;
/** @type {((puzzle: Puzzle) => void)[]} */
const followers = [];

export function current() {
  return puzzle;
}

/** @param {Puzzle} next */
export function update(next) {
  if (next === puzzle) return;
  puzzle = next;
  for (const follower of followers) follower(puzzle);
}

/**
 * Calls `follower` now, and after every change.
 * @param {(puzzle: Puzzle) => void} follower
 */
export function follow(follower) {
  followers.push(follower);
  follower(puzzle);
}
