// Messages for the page's user. The advice in the service's errors is for API callers.

/** @import { Outage, Refusal } from "../service/api.js" */
/** @import { Cell } from "../state/puzzle.js" */
/** @import { Move } from "../state/route.js" */

/** @type {Record<Move, string>} */
export const MOVE_NAMES = {
  right: "right",
  down: "down",
  rotate_clockwise: "rotate clockwise",
  rotate_counterclockwise: "rotate counterclockwise",
};

/** @type {Record<Move, string>} */
export const MOVE_GLYPHS = {
  right: "→",
  down: "↓",
  rotate_clockwise: "↻",
  rotate_counterclockwise: "↺",
};

/** @type {Record<Outage["kind"], string>} */
const OUTAGES = {
  unreachable: "The service cannot be reached.",
  slow: "The service is not responding.",
  busy: "The service is busy.",
  failed: "The service is not working at the moment.",
  foreign: "Something else replied in the service's place. You may need to reload and sign in.",
};

/** @param {Outage} outage */
export function describeOutage({ kind }) {
  return `${OUTAGES[kind]} Trying again…`;
}

/**
 * The cause of a refusal, as a sentence. Its `detail` reads "cause; advice; advice".
 * Text between backticks is a name or the user's own, and is never cut.
 * @param {Refusal} refusal
 * @param {(text: string) => string} quote how to show such text
 */
export function causeOf({ detail, line, column }, quote = (text) => `“${text}”`) {
  const [cause] = /^(?:`[^`]*`|(?!; )[^])*/.exec(detail) ?? [detail];
  const plain = cause
    .replace(/ \(line \d+, column \d+\)$/, "")
    .replace(/, the limit set by --[\w-]+$/, "")
    .replace(/`([^`]*)`/g, (_, text) => quote(text));
  const place = line === undefined ? "" : ` (line ${line}${column ? `, character ${column}` : ""})`;
  return `${plain.charAt(0).toUpperCase()}${plain.slice(1)}${place}.`;
}

/** @param {Cell} cell */
export function nameCell({ row, col }) {
  return `row ${row}, column ${col}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
