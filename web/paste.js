// Turns pasted text into a puzzle. The service is the only reader of grids, so
// this has it draw the text, and takes the puzzle back from the picture
// (src/picture/svg/board.rs).

import { post } from "./api.js";
import { MAX_SIDE, corners, covers, create, formatPose, isEditable, parsePose } from "./puzzle.js";

/** @import { Problem, Result } from "./api.js" */
/** @import { Cell, Pose, Puzzle } from "./puzzle.js" */

/** How many other starts to try for a grid whose corner is blocked. */
const MAX_TRIES = 40;

/**
 * @param {string} text
 * @returns {Promise<Result<Puzzle>>}
 */
export async function readPasted(text) {
  const { value: svg, problem } = await draw(text, "");
  if (!problem) return fromPicture(svg);
  if (problem.code !== "start_blocked") return { problem };

  // The grid is loaded as it was pasted, blocked start and all, to be mended on the board.
  const other = await drawFromElsewhere(text, problem);
  if (other === undefined) return { problem };
  const read = fromPicture(other);
  return read.problem ? read : { value: { ...read.value, start: corners(read.value).start } };
}

/**
 * @param {string} text
 * @param {string} options
 */
function draw(text, options) {
  return post(`solve?format=svg${options}`, text, (reply) => reply.text());
}

/**
 * The service draws no puzzle whose start is blocked, so this looks for a free
 * one. Each refusal names a wall, which rules out more poses.
 * @param {string} text
 * @param {Problem} refusal
 */
async function drawFromElsewhere(text, refusal) {
  const walls = [wallOf(refusal)];
  let tries = 0;
  for (const pose of posesFromCorner()) {
    if (walls.some((wall) => covers(pose, wall))) continue;
    if (tries++ === MAX_TRIES) break;
    const { value: svg, problem } = await draw(text, `&start=${formatPose(pose)}`);
    if (!problem) return svg;
    if (problem.code === "invalid_option") continue; // The pose is outside the grid.
    // A wall elsewhere means that the text names its own start, which overrides ours.
    if (problem.code !== "start_blocked" || !covers(pose, wallOf(problem))) break;
    walls.push(wallOf(problem));
  }
  return undefined;
}

/**
 * @param {Problem} refusal
 * @returns {Cell}
 */
function wallOf({ row = -1, col = -1 }) {
  return { row, col };
}

/** @returns {Generator<Pose>} */
function* posesFromCorner() {
  for (let distance = 0; ; distance++) {
    for (let row = 0; row <= distance; row++) {
      yield { row, col: distance - row, orientation: "horizontal" };
      yield { row, col: distance - row, orientation: "vertical" };
    }
  }
}

/**
 * A DOMParser would trip the page's Content-Security-Policy on the picture's
 * style sheet. Patterns are safe here: a picture from /solve quotes no input.
 * @param {string} svg
 * @returns {Result<Puzzle>}
 */
function fromPicture(svg) {
  /** @param {string} name */
  const attribute = (name) => new RegExp(` ${name}="([^"]*)"`).exec(svg)?.[1] ?? "";
  const size = { rows: Number(attribute("data-rows")), cols: Number(attribute("data-cols")) };
  const [start, goal] = [parsePose(attribute("data-start")), parsePose(attribute("data-goal"))];
  if (!start || !goal) {
    return { problem: { title: "No answer", detail: "The reply is not a picture of a grid." } };
  }
  if (!isEditable(size)) {
    const detail =
      `This grid is ${size.rows} × ${size.cols}, and the playground takes up to ` +
      `${MAX_SIDE} × ${MAX_SIDE}. Post it to the service with curl.`;
    return { problem: { title: "Too large", detail } };
  }
  const puzzle = { ...create(size), start, goal };
  for (const run of attribute('class="walls" d').matchAll(/M(\d+) (\d+)h(\d+)/g)) {
    const [col, row, length] = run.slice(1).map(Number);
    puzzle.grid[row].fill(1, col, col + length);
  }
  return { value: puzzle };
}
