// Puzzles to begin from. Their answers come from the service like any other.

import { create } from "./puzzle.js";

/** @import { Puzzle, Size } from "./puzzle.js" */

/** @type {Record<string, Puzzle>} */
export const EXAMPLES = {
  Classic: fromRows([".....#", "##..#.", "....##", "..#.#.", ".##...", ".##..."]),
  Corridor: fromRows(["..####", "....##", "##...#", "###..#", "###..#", "###..."]),
  "Dead end": fromRows([".....#", "##..#.", "....##", "..#.#.", ".###..", ".##..."]),
  Staircase: wind({ rows: 14, cols: 14 }, 1, () => 3),
  Upright: {
    ...fromRows(["#.#...##.", "#.#.#....", "#.....#.#", "...#....#", "##..#..#.", "#..##...."]),
    start: { row: 0, col: 1, orientation: "vertical" },
    goal: { row: 4, col: 6, orientation: "vertical" },
  },
};

/** @param {Size} size */
export function randomMaze(size) {
  const longest = Math.max(3, Math.max(size.rows, size.cols) / 8);
  return wind(size, 0.45, () => 2 + Math.floor(Math.random() * longest));
}

/** @param {string[]} rows */
function fromRows(rows) {
  return create({ rows: rows.length, cols: rows[0].length }, (row, col) => rows[row][col] === "#");
}

/**
 * Scatters walls, then clears a narrow way between the corners, with room to
 * turn at each bend. So there is always a solution.
 * @param {Size} size
 * @param {number} density
 * @param {() => number} stretch the length of the next straight
 */
function wind(size, density, stretch) {
  const puzzle = create(size, () => Math.random() < density);
  /** @type {(row: number, col: number, height: number, width: number) => void} */
  const clear = (row, col, height, width) => {
    for (const cells of puzzle.grid.slice(row, row + height)) cells.fill(0, col, col + width);
  };
  let [row, col] = [0, 0];
  do {
    const right = Math.min(stretch(), size.cols - 2 - col);
    const down = Math.min(stretch(), size.rows - 2 - row);
    clear(row, col, 1, right);
    col += right;
    clear(row, col, 2, 2);
    clear(row, col, down, 1);
    row += down;
    clear(row, col, 2, 2);
  } while (row < size.rows - 2 || col < size.cols - 2);
  return puzzle;
}
