// The row and column numbers along the board, and the readout that names a cell.

import { createElement, element } from "../dom.js";
import { ENDPOINTS, covers, isWall } from "../state/puzzle.js";
import { setPath } from "./board.js";

/** @import { Cell, Puzzle, Size } from "../state/puzzle.js" */

export const RULER_PX = 26;
/** The room that one number needs. */
const LABEL_PX = 23;
/** The intervals at which cells may be numbered. The first that leaves enough room is used. */
const STEPS = [1, 2, 5, 10, 20];

const AXES = /** @type {const} */ ([
  ["row", "rows"],
  ["col", "cols"],
]);

let size = { rows: 0, cols: 0 };
let scale = 1;
/** @type {Cell | undefined} */
let highlighted;

/**
 * @param {Size} grid
 * @param {number} cellPx
 */
export function showRulers(grid, cellPx) {
  [size, scale] = [grid, cellPx];
  draw();
}

/**
 * Highlights a cell's row and column and names the cell. With no cell, clears the highlight.
 * @param {Puzzle} puzzle
 * @param {Cell | undefined} cell
 */
export function highlightCell(puzzle, cell) {
  const { rows, cols } = puzzle;
  const hasMoved = cell?.row !== highlighted?.row || cell?.col !== highlighted?.col;
  highlighted = cell;
  setPath("bands", cell ? [`M0 ${cell.row}h${cols}v1H0z`, `M${cell.col} 0h1v${rows}h-1z`] : []);
  element("readout", HTMLElement).textContent = cell
    ? describeCell(puzzle, cell)
    : `${rows} × ${cols}`;
  if (hasMoved) draw();
}

/**
 * @param {Puzzle} puzzle
 * @param {Cell} cell
 */
export function describeCell(puzzle, cell) {
  const ends = ENDPOINTS.filter((end) => covers(puzzle[end], cell));
  const contents = [isWall(puzzle, cell) ? "wall" : "free", ...ends];
  return `Row ${cell.row}, column ${cell.col}: ${contents.join(", ")}`;
}

function draw() {
  const step = STEPS.find((cells) => cells * scale >= LABEL_PX) ?? 50;
  for (const [axis, side] of AXES) {
    const marked = highlighted?.[axis] ?? -Infinity;
    const labels = Array.from({ length: size[side] }, (_, at) => at)
      .filter(
        (at) => at === marked || (at % step === 0 && Math.abs(at - marked) * scale >= LABEL_PX),
      )
      .map((at) => {
        const label = createElement(at === marked ? "b" : "span", String(at));
        label.style.setProperty("--at", String(at));
        return label;
      });
    element(`${axis}-ruler`, HTMLElement).replaceChildren(...labels);
  }
}
