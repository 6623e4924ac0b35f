// The ways in which a level leaves the page: as text, a file, a link or a curl command.

import { createElement, element, onClick } from "../dom.js";
import { curlCommand, levelText } from "../service/api.js";
import { toLink } from "../state/link.js";
import { current, subscribe } from "../state/store.js";

/** @import { Puzzle } from "../state/puzzle.js" */
/** @typedef {{ id: string, name: string, text: (puzzle: Puzzle) => string }} Share */

/** @type {Share[]} */
const SHARES = [
  { id: "link", name: "link", text: (puzzle) => toLink(puzzle, false) },
  { id: "play-link", name: "link to play", text: (puzzle) => toLink(puzzle, true) },
  { id: "curl", name: "command", text: curlCommand },
  { id: "level-text", name: "level", text: levelText },
];

const status = element("copied", HTMLElement);

export function enableSharing() {
  for (const share of SHARES) {
    const field = element(share.id, HTMLInputElement);
    subscribe((puzzle) => (field.value = share.text(puzzle)));
    onClick(`copy-${share.id}`, () => copy(share, field));
  }
  onClick("save", () => save(current()));
  subscribe(() => (status.textContent = ""));
}

/**
 * @param {Share} share
 * @param {HTMLInputElement} field
 */
async function copy({ name, text }, field) {
  try {
    await navigator.clipboard.writeText(text(current()));
    status.textContent = `Copied the ${name}.`;
  } catch {
    // A page served over plain HTTP has no clipboard, except on localhost.
    field.focus();
    field.select();
    status.textContent = `The ${name} is selected. Copy it from there.`;
  }
}

/** @param {Puzzle} puzzle */
function save(puzzle) {
  const link = createElement("a", "");
  link.download = `level-${puzzle.rows}x${puzzle.cols}.json`;
  link.href = URL.createObjectURL(new Blob([levelText(puzzle)], { type: "application/json" }));
  link.click();
}
