// The puzzle being edited. An edit returns a new puzzle and leaves the old one
// as it was, so a reply can be matched to its puzzle by identity.

/** @typedef {{ row: number, col: number }} Cell */
/** @typedef {Cell & { orientation: "horizontal" | "vertical" }} Pose */
/** @typedef {{ rows: number, cols: number }} Size */
/** @typedef {"start" | "goal"} Endpoint */
/**
 * A level. `grid` is as the API has it: 0 is free and 1 is a wall.
 * @typedef {Size & { grid: number[][], start: Pose, goal: Pose }} Puzzle
 */

export const MIN_SIDE = 2;
/** The longest side whose cells can still be drawn on. The service takes far more. */
export const MAX_SIDE = 128;

/** @type {Endpoint[]} */
export const ENDPOINTS = ["start", "goal"];

/**
 * For each pose made by `turn`, the pose before it.
 * @type {WeakMap<Pose, Pose>}
 */
const turnedFrom = new WeakMap();

/**
 * Creates a puzzle with the default start and goal.
 * @param {Size} size
 * @param {(row: number, col: number) => boolean} hasWall
 * @returns {Puzzle}
 */
export function create({ rows, cols }, hasWall = () => false) {
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => Number(hasWall(row, col))),
  );
  return { rows, cols, grid, ...corners({ rows, cols }) };
}

/**
 * The start and the goal that the service assumes.
 * @param {Size} size
 * @returns {Record<Endpoint, Pose>}
 */
export function corners({ rows, cols }) {
  return {
    start: { row: 0, col: 0, orientation: "horizontal" },
    goal: { row: rows - 1, col: cols - 2, orientation: "horizontal" },
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {Endpoint} end
 */
export function isInCorner(puzzle, end) {
  return samePose(puzzle[end], corners(puzzle)[end]);
}

/**
 * Resizes the grid, and keeps the walls that still fit. A goal in its corner follows the corner.
 * @param {Puzzle} puzzle
 * @param {Size} size
 */
export function resize(puzzle, size) {
  const resized = create(size, (row, col) => puzzle.grid[row]?.[col] === 1);
  const moved = ENDPOINTS.filter((end) => !isInCorner(puzzle, end));
  return moved.reduce((next, end) => place(next, end, puzzle[end]), resized);
}

/**
 * Sets cells to 1 (wall) or 0 (free), and skips those outside the grid.
 * @param {Puzzle} puzzle
 * @param {Cell[]} cells
 * @param {number} value
 * @returns {Puzzle}
 */
export function paint(puzzle, cells, value) {
  const changed = cells.filter(({ row, col }) => puzzle.grid[row]?.[col] === 1 - value);
  if (changed.length === 0) return puzzle;
  const grid = puzzle.grid.map((row) => [...row]);
  for (const { row, col } of changed) grid[row][col] = value;
  return { ...puzzle, grid };
}

/**
 * Moves the start or the goal, as far as the grid allows.
 * @param {Puzzle} puzzle
 * @param {Endpoint} end
 * @param {Partial<Pose>} change
 * @returns {Puzzle}
 */
export function place(puzzle, end, change) {
  const { row, col, orientation } = { ...puzzle[end], ...change };
  const pose = {
    row: clamp(row, 0, puzzle.rows - (orientation === "vertical" ? 2 : 1)),
    col: clamp(col, 0, puzzle.cols - (orientation === "horizontal" ? 2 : 1)),
    orientation,
  };
  return samePose(pose, puzzle[end]) ? puzzle : { ...puzzle, [end]: pose };
}

/**
 * Turns the start or the goal about one of its cells. At an edge that shifts its
 * tail, so a second turn goes back to the remembered pose.
 * @param {Puzzle} puzzle
 * @param {Endpoint} end
 * @param {Cell} pivot
 */
export function turn(puzzle, end, pivot = puzzle[end]) {
  const pose = puzzle[end];
  const orientation = pose.orientation === "horizontal" ? "vertical" : "horizontal";
  const earlier = turnedFrom.get(pose);
  if (earlier) return place(puzzle, end, earlier);
  const turned = place(puzzle, end, { row: pivot.row, col: pivot.col, orientation });
  turnedFrom.set(turned[end], pose);
  return turned;
}

/**
 * The snake's tail and head.
 * @param {Pose} pose
 * @returns {Cell[]}
 */
export function cellsOf({ row, col, orientation }) {
  const head = orientation === "horizontal" ? { row, col: col + 1 } : { row: row + 1, col };
  return [{ row, col }, head];
}

/**
 * @param {Pose} pose
 * @param {Cell} cell
 */
export function covers(pose, cell) {
  return cellsOf(pose).some((part) => sameCell(part, cell));
}

/**
 * @param {Puzzle} puzzle
 * @param {Cell} cell
 */
export function isWall({ grid }, { row, col }) {
  return grid[row]?.[col] === 1;
}

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export function sameCell(a, b) {
  return a.row === b.row && a.col === b.col;
}

/**
 * @param {Pose} a
 * @param {Pose} b
 */
export function samePose(a, b) {
  return sameCell(a, b) && a.orientation === b.orientation;
}

/**
 * The cells that an edit gave another value, or onto which it moved the start or the goal.
 * @param {Puzzle} before
 * @param {Puzzle} after
 * @returns {Cell[]}
 */
export function changedCells(before, after) {
  const moved = ENDPOINTS.filter((end) => !samePose(before[end], after[end]));
  const painted = after.grid.flatMap((cells, row) =>
    cells.flatMap((value, col) => (before.grid[row]?.[col] === value ? [] : { row, col })),
  );
  return [...moved.flatMap((end) => cellsOf(after[end])), ...painted];
}

/**
 * A pose as the API's query string has it: `0,0,horizontal`.
 * @param {Pose} pose
 */
export function formatPose({ row, col, orientation }) {
  return `${row},${col},${orientation}`;
}

/**
 * @param {string} text
 * @returns {Pose | undefined}
 */
export function parsePose(text) {
  const match = /^(\d+),(\d+),(horizontal|vertical)$/.exec(text);
  if (!match) return undefined;
  const orientation = match[3] === "vertical" ? "vertical" : "horizontal";
  return { row: Number(match[1]), col: Number(match[2]), orientation };
}

/** @param {Size} size */
export function isEditable({ rows, cols }) {
  return [rows, cols].every((side) => side >= MIN_SIDE && side <= MAX_SIDE);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}
