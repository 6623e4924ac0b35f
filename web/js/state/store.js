// The page's state: the puzzle, its undo history, and whether it is being played.
// Controls set it and views follow it. The tab keeps a copy across reloads.

import { EXAMPLES } from "./examples.js";
import { fromFragment, toFragment } from "./link.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Move } from "./route.js" */
/**
 * Puzzles are held as link fragments, which are small and compare by value.
 * @typedef {{ past: string[], present: string, future: string[] }} Steps
 */
/** @typedef {{ level: string, moves: Move[] }} Game */

const MAX_UNDO = 200;
const STORAGE_KEY = "snakepath-1";

let puzzle = EXAMPLES.Classic;
/** @type {Steps} */
let steps = { past: [], present: toFragment(puzzle), future: [] };
let playing = false;
/** @type {Game} */
let game = { level: "", moves: [] };
/**
 * The latest edit's stroke, and the history before that stroke began.
 * @type {{ stroke: symbol, before: Steps } | undefined}
 */
let latest;
/** @type {((puzzle: Puzzle) => void)[]} */
const followers = [];

export const current = () => puzzle;
export const isPlaying = () => playing;
export const canUndo = () => steps.past.length > 0;
export const canRedo = () => steps.future.length > 0;

/**
 * Calls `follower` now, and after every change of the puzzle or the mode.
 * @param {(puzzle: Puzzle) => void} follower
 */
export function follow(follower) {
  followers.push(follower);
  follower(puzzle);
}

/**
 * Edits in a row with the same `stroke` make one step of the history, or none if
 * they end where they began.
 * @param {Puzzle} next
 * @param {symbol} stroke
 */
export function update(next, stroke = Symbol()) {
  if (next === puzzle) return;
  const present = toFragment(next);
  if (present === steps.present) return;
  if (latest?.stroke !== stroke) latest = { stroke, before: steps };
  const { before } = latest;
  const past = [...before.past, before.present].slice(-MAX_UNDO);
  steps = present === before.present ? before : { past, present, future: [] };
  puzzle = next;
  publish();
}

export function undo() {
  const { past, present, future } = steps;
  if (!canUndo()) return;
  travel({ past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] });
}

export function redo() {
  const { past, present, future } = steps;
  if (!canRedo()) return;
  travel({ past: [...past, present], present: future[0], future: future.slice(1) });
}

/**
 * Begins a new history with this puzzle.
 * @param {Puzzle} first
 */
export function begin(first) {
  travel({ past: [], present: toFragment(first), future: [] });
}

/** @param {boolean} next */
export function setPlaying(next) {
  if (next === playing) return;
  playing = next;
  publish();
}

/** The moves that the player has made on this puzzle. */
export function played() {
  return game.level === steps.present ? game.moves : [];
}

/** @param {Move[]} moves */
export function setPlayed(moves) {
  game = { level: steps.present, moves };
  save();
}

/** Takes up the state that this tab last had, and says whether there was one. */
export function restore() {
  try {
    const saved = sessionStorage.getItem(STORAGE_KEY);
    if (saved === null) return false;
    ({ steps, playing, game } = JSON.parse(saved));
    travel(steps);
    return true;
  } catch {
    return false; // Storage is turned off.
  }
}

/** @param {Steps} to */
function travel(to) {
  steps = to;
  latest = undefined;
  puzzle = fromFragment(to.present) ?? puzzle;
  publish();
}

function publish() {
  save();
  for (const follower of followers) follower(puzzle);
}

function save() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ steps, playing, game }));
  } catch {
    // Storage is turned off, which leaves the address to hold the puzzle.
  }
}
