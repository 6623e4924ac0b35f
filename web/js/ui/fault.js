// Finds a refusal's fault in a pasted text. The service gives a line and a column for a
// syntax fault, but only a row and a column of the grid for a bad cell or row. Those are
// found by the look of the text, which is good enough to place a caret.

/** @import { Refusal } from "../service/api.js" */
/** @typedef {{ start: number, end: number }} Range */
/** @typedef {Range & { text: string }} Word */

const CELL = /^([01](\.\d*(e[+-]\d+)?)?|[.#]|true|false)$/i;
/** A word of prose or code, which shows that a line is no row. */
const PROSE = /^(?!true$|false$)[^01.#]*[a-z]{2}/i;

/**
 * The part of a text that a refusal is about. With no place to go by, that is its start.
 * @param {string} text with `\n` as its line ends
 * @param {Refusal} refusal
 * @returns {Range}
 */
export function findFault(text, { line, column = 1, row, col, detail }) {
  if (line !== undefined) {
    const lines = text.split("\n");
    // The service counts characters, where JavaScript counts UTF-16 units.
    const before = [...(lines[line - 1] ?? "")].slice(0, column - 1).join("");
    const start = [...lines.slice(0, line - 1), before].join("\n").length;
    return { start, end: start };
  }
  // A refusal quotes the text at fault, or begins with the pose that does not fit.
  const quoted = /^[^;`]*`([^`]+)`/.exec(detail)?.[1] ?? /^the (start|goal)\b/.exec(detail)?.[1];
  const cells = row === undefined ? undefined : findRows(text)[row];
  if (cells && !quoted) {
    if (col === undefined) return { start: cells[0].start, end: cells[cells.length - 1].end };
    // The cell is empty, so it lies just past the separator after the one before.
    const start = col === 0 ? cells[0].start - 1 : (cells[col - 1] ?? cells[0]).end + 1;
    return { start, end: start };
  }
  if (!quoted) return { start: 0, end: 0 };
  // The search corrects the guess, which a header or an index column makes too early.
  const guess = text.indexOf(quoted, (cells?.[col ?? 0] ?? cells?.[0])?.start);
  const start = guess >= 0 && cells ? guess : text.lastIndexOf(quoted);
  return start < 0 ? { start: 0, end: 0 } : { start, end: start + quoted.length };
}

/**
 * The cells of each thing in a text that looks like a row.
 * @param {string} text
 * @returns {Word[][]}
 */
function findRows(text) {
  // Rows in nested brackets may be wrapped, and MATLAB ends a row with a semicolon.
  const [isNested, hasBrackets] = [/[[{]\s*[[{]/.test(text), text.includes("[")];
  const piece = isNested ? /[^[\]{}]+/g : hasBrackets ? /[^[\]{};\n]+/g : /[^{}()\n]+/g;
  return matches(piece, { text, start: 0 })
    .map((part) => matches(/[^\s,;|"']+/g, part))
    .filter((words) => !words.some((word) => PROSE.test(word.text)))
    .flatMap((words) => {
      // A row may be one word, such as `001`. Only a list has several such words on a line.
      const areRows = (hasBrackets || words.length === 1) && !words.some(isCell);
      return areRows ? words.map((word) => matches(/./gu, word)) : [words];
    })
    .filter((cells) => cells.some(isCell));
}

/** @param {Word} word */
function isCell({ text }) {
  return CELL.test(text);
}

/**
 * @param {RegExp} pattern
 * @param {{ text: string, start: number }} within
 * @returns {Word[]}
 */
function matches(pattern, within) {
  return [...within.text.matchAll(pattern)].map(({ 0: text, index }) => {
    const start = within.start + index;
    return { text, start, end: start + text.length };
  });
}
