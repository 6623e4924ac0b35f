// The page's state: the puzzle, its undo history, and whether it is being played.
// Controls change the state and views subscribe to it. The tab keeps a copy across reloads.

import { EXAMPLES } from "./examples.js";
import { fromFragment, toFragment } from "./link.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Move } from "./route.js" */
/**
 * The undo history. It holds puzzles as link fragments, which are small and compare by value.
 * @typedef {{ past: string[], present: string, future: string[] }} UndoHistory
 */
/** @typedef {{ level: string, moves: Move[] }} Game */

const MAX_UNDO = 200;
const STORAGE_KEY = "snakepath-1";

let puzzle = EXAMPLES.Classic;
/** @type {UndoHistory} */
let undoHistory = { past: [], present: toFragment(puzzle), future: [] };
let playing = false;
/** @type {Game} */
let game = { level: "", moves: [] };
/**
 * The latest edit's stroke, and the history before that stroke began.
 * @type {{ stroke: symbol, before: UndoHistory } | undefined}
 */
let lastStroke;
/** @type {((puzzle: Puzzle) => void)[]} */
const subscribers = [];

export const current = () => puzzle;
export const isPlaying = () => playing;
export const canUndo = () => undoHistory.past.length > 0;
export const canRedo = () => undoHistory.future.length > 0;

/**
 * Calls `follower` now, and after every change of the puzzle or the mode.
 * @param {(puzzle: Puzzle) => void} subscriber
 */
export function subscribe(subscriber) {
  subscribers.push(subscriber);
  subscriber(puzzle);
}

/**
 * Replaces the puzzle. Consecutive edits with the same `stroke` make one undo step,
 * or none if they end where they began.
 * @param {Puzzle} next
 * @param {symbol} stroke
 */
export function update(next, stroke = Symbol()) {
  if (next === puzzle) return;
  const present = toFragment(next);
  if (present === undoHistory.present) return;
  if (lastStroke?.stroke !== stroke) lastStroke = { stroke, before: undoHistory };
  const { before } = lastStroke;
  const past = [...before.past, before.present].slice(-MAX_UNDO);
  undoHistory = present === before.present ? before : { past, present, future: [] };
  puzzle = next;
  publish();
}

export function undo() {
  const { past, present, future } = undoHistory;
  if (!canUndo()) return;
  jumpTo({ past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] });
}

export function redo() {
  const { past, present, future } = undoHistory;
  if (!canRedo()) return;
  jumpTo({ past: [...past, present], present: future[0], future: future.slice(1) });
}

/**
 * Begins a new history with this puzzle.
 * @param {Puzzle} first
 */
export function reset(first) {
  jumpTo({ past: [], present: toFragment(first), future: [] });
}

/** @param {boolean} next */
export function setPlaying(next) {
  if (next === playing) return;
  playing = next;
  publish();
}

/** The moves that the player has made on this puzzle. */
export function playedMoves() {
  return game.level === undoHistory.present ? game.moves : [];
}

/** @param {Move[]} moves */
export function setPlayedMoves(moves) {
  game = { level: undoHistory.present, moves };
  save();
}

/** Restores the state that this tab last saved, and returns whether there was one. */
export function restore() {
  try {
    const saved = sessionStorage.getItem(STORAGE_KEY);
    if (saved === null) return false;
    ({ undoHistory, playing, game } = JSON.parse(saved));
    jumpTo(undoHistory);
    return true;
  } catch {
    return false; // Storage is turned off.
  }
}

/** @param {UndoHistory} to */
function jumpTo(to) {
  undoHistory = to;
  lastStroke = undefined;
  puzzle = fromFragment(to.present) ?? puzzle;
  publish();
}

function publish() {
  save();
  for (const subscriber of subscribers) subscriber(puzzle);
}

function save() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ undoHistory, playing, game }));
  } catch {
    // Storage is turned off, which leaves the address to hold the puzzle.
  }
}
