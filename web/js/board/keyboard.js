// Editing on the board by keyboard, with a cursor that a screen reader can follow.

import { element, hasModifier } from "../dom.js";
import { clamp, paint, place, turn } from "../state/puzzle.js";
import { current, subscribe, isPlaying, update } from "../state/store.js";
import { board, setPath } from "./board.js";
import { describeCell, highlightCell } from "./rulers.js";
import { ZOOM_STEP, centreOf, fit, reveal, zoomBy } from "./view.js";

/** @import { Cell, Endpoint } from "../state/puzzle.js" */
/** @typedef {Record<string, ((shift: boolean) => void) | undefined>} Keys */

let cursor = { row: 0, col: 0 };
/** @type {Cell | undefined} */
let hovered;
/** The current stroke: everything drawn while Shift stays down is one undo step. */
let stroke = Symbol();

/** @type {Keys} */
const EDIT_KEYS = {
  arrowup: (shift) => move(-1, 0, shift),
  arrowdown: (shift) => move(1, 0, shift),
  arrowleft: (shift) => move(0, -1, shift),
  arrowright: (shift) => move(0, 1, shift),
  " ": toggle,
  enter: toggle,
  s: () => put("start"),
  g: () => put("goal"),
};

/** @type {Keys} */
const ZOOM_KEYS = {
  "+": () => zoomBy(ZOOM_STEP, centreOf(cursor)),
  "=": () => zoomBy(ZOOM_STEP, centreOf(cursor)),
  "-": () => zoomBy(1 / ZOOM_STEP, centreOf(cursor)),
  0: fit,
};

export function enableKeyboard() {
  subscribe(() => setCursor(cursor));
  board.addEventListener("focus", announce);
  board.addEventListener("blur", show);
  board.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (key === "shift" && !event.repeat) stroke = Symbol();
    const action = ZOOM_KEYS[key] ?? (isPlaying() ? undefined : EDIT_KEYS[key]);
    if (!action || hasModifier(event)) return;
    event.preventDefault();
    // After a click the board has the focus, but not the kind that shows.
    board.classList.add("keyed");
    hovered = undefined;
    action(event.shiftKey);
    if (!isPlaying()) reveal(cursor);
    announce();
  });
  board.addEventListener("pointerdown", () => board.classList.remove("keyed"));
}

/**
 * Moves the cursor, as far as the grid allows.
 * @param {Cell} cell
 */
export function setCursor({ row, col }) {
  const { rows, cols } = current();
  cursor = { row: clamp(row, 0, rows - 1), col: clamp(col, 0, cols - 1) };
  if (hovered && (hovered.row >= rows || hovered.col >= cols)) hovered = undefined;
  setPath("cursor", [`M${cursor.col} ${cursor.row}h1v1h-1z`]);
  show();
}

/**
 * Sets the cell under the pointer, which the readout names instead of the cursor's.
 * @param {Cell | undefined} cell
 */
export function setHovered(cell) {
  if (cell?.row === hovered?.row && cell?.col === hovered?.col) return;
  hovered = cell;
  show();
}

function show() {
  const hasCursor = document.activeElement === board && !isPlaying();
  highlightCell(current(), hovered ?? (hasCursor ? cursor : undefined));
}

function announce() {
  show();
  element("cursor-status", HTMLElement).textContent = describeCell(current(), cursor);
}

/**
 * @param {number} down
 * @param {number} right
 * @param {boolean} drawing whether to copy the cell left to the cell entered
 */
function move(down, right, drawing) {
  const { row, col } = cursor;
  setCursor({ row: row + down, col: col + right });
  if (drawing) update(paint(current(), [cursor], current().grid[row][col]), stroke);
}

function toggle() {
  update(paint(current(), [cursor], 1 - current().grid[cursor.row][cursor.col]));
}

/**
 * Brings the start or the goal to the cursor, or turns it if it is there already.
 * @param {Endpoint} end
 */
function put(end) {
  const placed = place(current(), end, cursor);
  update(placed === current() ? turn(placed, end, cursor) : placed);
}
