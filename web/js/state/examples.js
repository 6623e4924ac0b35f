// Puzzles to begin from. Their answers come from the service like any other.

import { create } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/** @type {Record<string, Puzzle>} */
export const EXAMPLES = {
  Classic: fromRows([".....#", "##..#.", "....##", "..#.#.", ".##...", ".##..."]),
  Corridor: fromRows(["..####", "....##", "##...#", "###..#", "###..#", "###..."]),
  "Dead end": fromRows([".....#", "##..#.", "....##", "..#.#.", ".###..", ".##..."]),
  Staircase: fromRows([
    ".....#########",
    "###..#########",
    "###.##########",
    "###.....######",
    "###..#..######",
    "######.#######",
    "######.....###",
    "######..#..###",
    "#########.####",
    "#########.....",
    "#########..#..",
    "############.#",
    "############..",
    "############..",
  ]),
  Upright: {
    ...fromRows(["#.#...##.", "#.#.#....", "#.....#.#", "...#....#", "##..#..#.", "#..##...."]),
    start: { row: 0, col: 1, orientation: "vertical" },
    goal: { row: 4, col: 6, orientation: "vertical" },
  },
};

/** @param {string[]} rows */
function fromRows(rows) {
  return create({ rows: rows.length, cols: rows[0].length }, (row, col) => rows[row][col] === "#");
}
