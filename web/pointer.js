// Editing on the board with a mouse, a pen or a finger.

import { board, locate } from "./board.js";
import { ENDS, covers, paint, place, sameCell, turn } from "./puzzle.js";
import { current, update } from "./store.js";

/** @import { Cell, End } from "./puzzle.js" */
/**
 * What a press goes on to do.
 * @typedef {{ enter: (cell: Cell) => void, release?: () => void }} Gesture
 */

export function enablePointer() {
  /** @type {Gesture | undefined} */
  let gesture;

  board.addEventListener("pointerdown", (event) => {
    const { cell, inside } = locate(event, current());
    if (!inside || !event.isPrimary || event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    const end = endAt(cell);
    gesture = end ? carry(end, cell) : draw(cell);
  });
  board.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const { cell, inside } = locate(event, current());
    if (gesture) gesture.enter(cell);
    else board.classList.toggle("grab", inside && endAt(cell) !== undefined);
  });
  board.addEventListener("pointerup", (event) => {
    if (event.isPrimary) gesture?.release?.();
  });
  board.addEventListener("lostpointercapture", () => (gesture = undefined));
}

/**
 * A wall under the start or the goal comes first, or it could never be cleared.
 * @param {Cell} cell
 */
function endAt(cell) {
  const puzzle = current();
  if (puzzle.grid[cell.row][cell.col] === 1) return undefined;
  return ENDS.find((end) => covers(puzzle[end], cell));
}

/**
 * Drags the start or the goal. A press that never leaves its cell turns it.
 * @param {End} end
 * @param {Cell} grip
 * @returns {Gesture}
 */
function carry(end, grip) {
  const { row, col } = current()[end];
  let moved = false;
  return {
    enter(cell) {
      moved ||= !sameCell(cell, grip);
      const tail = { row: row + cell.row - grip.row, col: col + cell.col - grip.col };
      update(place(current(), end, tail));
    },
    release() {
      if (!moved) update(turn(current(), end));
    },
  };
}

/**
 * Draws walls from a free cell, and clears them from a wall.
 * @param {Cell} last
 * @returns {Gesture}
 */
function draw(last) {
  const value = 1 - current().grid[last.row][last.col];
  /** @param {Cell} cell */
  const enter = (cell) => {
    update(paint(current(), line(last, cell), value));
    last = cell;
  };
  enter(last);
  return { enter };
}

/**
 * The cells from one to another, because a quick pointer skips some.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [down, right] = [to.row - from.row, to.col - from.col];
  const steps = Math.max(Math.abs(down), Math.abs(right), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: from.row + Math.round((down * step) / steps),
    col: from.col + Math.round((right * step) / steps),
  }));
}
