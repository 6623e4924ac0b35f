// Calls to the service. URLs are relative, so they follow a gateway's path prefix.

import { ENDS, isInCorner } from "./puzzle.js";

/** @import { Cell, Pose, Puzzle } from "./puzzle.js" */
/** @typedef {"right" | "down" | "rotate_clockwise" | "rotate_counterclockwise"} Move */
/** @typedef {{ pose: Pose, moves: number, path: Move[], blocked_by: Cell[] }} Closest */
/** @typedef {{ moves: number, path?: Move[], reason?: string, closest?: Closest }} Solution */
/**
 * The service's problem reply, or one in its shape for a call that got none.
 * @typedef {{ title: string, detail: string, status?: number, code?: string } & Partial<Cell>} Problem
 */
/**
 * @template T
 * @typedef {{ value: T, problem?: undefined } | { value?: undefined, problem: Problem }} Result
 */

const TIMEOUT_MS = 15_000;

/**
 * @param {Puzzle} puzzle
 * @returns {Promise<Result<Solution>>}
 */
export function solve(puzzle) {
  return post("solve", requestBody(puzzle), (reply) => reply.json());
}

/**
 * The very request that `solve` makes, for a POSIX shell.
 * @param {Puzzle} puzzle
 */
export function curlCommand(puzzle) {
  /** @param {string} word */
  const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  return `curl ${quote(new URL("solve", location.href).href)} -d ${quote(requestBody(puzzle))}`;
}

/**
 * @template T
 * @param {string} url
 * @param {string} body
 * @param {(reply: Response) => Promise<T>} read
 * @returns {Promise<Result<T>>}
 */
export async function post(url, body, read) {
  try {
    const reply = await fetch(url, {
      method: "POST",
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (reply.ok) return { value: await read(reply) };
    if (reply.headers.get("content-type")?.startsWith("application/problem+json")) {
      return { problem: await reply.json() };
    }
    const detail = `Something between here and the service replied with status ${reply.status}.`;
    return { problem: { title: "No answer", detail, status: reply.status } };
  } catch {
    return { problem: { title: "No answer", detail: "The service could not be reached." } };
  }
}

/** @param {Puzzle} puzzle */
function requestBody(puzzle) {
  const moved = ENDS.filter((end) => !isInCorner(puzzle, end));
  const poses = Object.fromEntries(moved.map((end) => [end, puzzle[end]]));
  return JSON.stringify({ grid: puzzle.grid, ...poses, include_path: true });
}
