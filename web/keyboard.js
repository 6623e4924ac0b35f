// Editing on the board by keyboard, with a cursor that a screen reader can follow.

import { board, showCursor } from "./board.js";
import { element } from "./dom.js";
import { ENDS, clamp, covers, paint, place, turn } from "./puzzle.js";
import { current, follow, update } from "./store.js";

/** @import { End } from "./puzzle.js" */

const status = element("cursor-status", HTMLElement);
let cursor = { row: 0, col: 0 };

/** @type {Record<string, ((shift: boolean) => void) | undefined>} */
const KEYS = {
  arrowup: (shift) => move(-1, 0, shift),
  arrowdown: (shift) => move(1, 0, shift),
  arrowleft: (shift) => move(0, -1, shift),
  arrowright: (shift) => move(0, 1, shift),
  " ": toggle,
  enter: toggle,
  s: () => put("start"),
  g: () => put("goal"),
};

export function enableKeyboard() {
  follow(() => move(0, 0, false));
  board.addEventListener("focus", announce);
  board.addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // After a click the board has the focus, but not the kind that shows.
    board.classList.add("keyed");
    action(event.shiftKey);
    announce();
  });
  board.addEventListener("pointerdown", () => board.classList.remove("keyed"));
}

/**
 * @param {number} down
 * @param {number} right
 * @param {boolean} drawing whether to copy the cell left to the cell entered
 */
function move(down, right, drawing) {
  const puzzle = current();
  const from = cursor;
  cursor = {
    row: clamp(from.row + down, 0, puzzle.rows - 1),
    col: clamp(from.col + right, 0, puzzle.cols - 1),
  };
  showCursor(cursor);
  if (drawing) update(paint(puzzle, [cursor], puzzle.grid[from.row][from.col]));
}

function toggle() {
  update(paint(current(), [cursor], 1 - current().grid[cursor.row][cursor.col]));
}

/**
 * Brings the start or the goal to the cursor, or turns it if it is there already.
 * @param {End} end
 */
function put(end) {
  const placed = place(current(), end, cursor);
  update(placed === current() ? turn(placed, end) : placed);
}

function announce() {
  const puzzle = current();
  const ground = puzzle.grid[cursor.row][cursor.col] === 1 ? "wall" : "free";
  const ends = ENDS.filter((end) => covers(puzzle[end], cursor));
  status.textContent = `Row ${cursor.row}, column ${cursor.col}: ${[ground, ...ends].join(", ")}`;
}
