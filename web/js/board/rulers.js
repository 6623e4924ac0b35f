// Says where things are: the numbers along the board, and the cell in focus.

import { element, make } from "../dom.js";
import { ENDS, covers, isWall } from "../state/puzzle.js";
import { setPath } from "./board.js";

/** @import { Cell, Puzzle, Size } from "../state/puzzle.js" */

export const RULER_PX = 26;
/** The room that a number needs, and the steps by which numbers may be thinned to get it. */
const LABEL_PX = 23;
const STEPS = [1, 2, 5, 10, 20];

const AXES = /** @type {const} */ ([
  ["row", "rows"],
  ["col", "cols"],
]);

let size = { rows: 0, cols: 0 };
let scale = 1;
/** @type {Cell | undefined} */
let spot;

/**
 * @param {Size} grid
 * @param {number} cellPx
 */
export function showRulers(grid, cellPx) {
  [size, scale] = [grid, cellPx];
  draw();
}

/**
 * Picks out a cell's row and column and names the cell, or stops doing so.
 * @param {Puzzle} puzzle
 * @param {Cell | undefined} cell
 */
export function showSpot(puzzle, cell) {
  const { rows, cols } = puzzle;
  spot = cell;
  setPath("bands", cell ? [`M0 ${cell.row}h${cols}v1H0z`, `M${cell.col} 0h1v${rows}h-1z`] : []);
  element("readout", HTMLElement).textContent = cell
    ? describeCell(puzzle, cell)
    : `${rows} × ${cols}`;
  draw();
}

/**
 * @param {Puzzle} puzzle
 * @param {Cell} cell
 */
export function describeCell(puzzle, cell) {
  const ends = ENDS.filter((end) => covers(puzzle[end], cell));
  const contents = [isWall(puzzle, cell) ? "wall" : "free", ...ends];
  return `Row ${cell.row}, column ${cell.col}: ${contents.join(", ")}`;
}

function draw() {
  const step = STEPS.find((cells) => cells * scale >= LABEL_PX) ?? 50;
  for (const [axis, side] of AXES) {
    const marked = spot?.[axis] ?? -Infinity;
    const labels = Array.from({ length: size[side] }, (_, at) => at)
      .filter(
        (at) => at === marked || (at % step === 0 && Math.abs(at - marked) * scale >= LABEL_PX),
      )
      .map((at) => {
        const label = make(at === marked ? "b" : "span", String(at));
        label.style.setProperty("--at", String(at));
        return label;
      });
    element(`${axis}-ruler`, HTMLElement).replaceChildren(...labels);
  }
}
