// The links and the curl command, and copying them.

import { element, onClick } from "../dom.js";
import { curlCommand } from "../service/api.js";
import { toLink } from "../state/link.js";
import { subscribe } from "../state/store.js";

/** @import { Puzzle } from "../state/puzzle.js" */

/** @type {{ id: string, name: string, text: (puzzle: Puzzle) => string }[]} */
const SHARES = [
  { id: "link", name: "link", text: (puzzle) => toLink(puzzle, false) },
  { id: "play-link", name: "link to play", text: (puzzle) => toLink(puzzle, true) },
  { id: "curl", name: "command", text: curlCommand },
];

const status = element("copied", HTMLElement);

export function enableSharing() {
  for (const { id, name, text } of SHARES) {
    const field = element(id, HTMLInputElement);
    subscribe((puzzle) => (field.value = text(puzzle)));
    onClick(`copy-${id}`, () => copy(field, name));
  }
  subscribe(() => (status.textContent = ""));
}

/**
 * @param {HTMLInputElement} field
 * @param {string} name
 */
async function copy(field, name) {
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = `Copied the ${name}.`;
  } catch {
    // A page served over plain HTTP has no clipboard, except on localhost.
    field.focus();
    field.select();
    status.textContent = `The ${name} is selected. Copy it from there.`;
  }
}
