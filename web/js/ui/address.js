// Keeps the address bar and the store in step, both ways.

import { element } from "../dom.js";
import { EXAMPLES } from "../state/examples.js";
import { fromFragment, isForPlaying, toLink } from "../state/link.js";
import {
  reset,
  current,
  subscribe,
  isPlaying,
  restore,
  setPlaying,
  update,
} from "../state/store.js";

/** The interval between changes of the address. Browsers limit their rate, and a drag is quicker. */
const WRITE_EVERY_MS = 350;

const damaged = element("damaged", HTMLDialogElement);

/** @type {number | undefined} */
let timer;

export function enableAddress() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // On a reload the address may lag behind the last edits, and the tab's copy does not.
  // A damaged link is still read, or that copy would pass for the link's level.
  if (!restore()) read(reset);
  else if (arrival?.type !== "reload" || !linked()) read(update);

  addEventListener("popstate", () => read(update));
  subscribe(() => (timer ??= setTimeout(write, WRITE_EVERY_MS)));
  damaged.addEventListener("close", write);
}

function linked() {
  return location.hash === "" ? EXAMPLES.Classic : fromFragment(location.hash);
}

/** @param {typeof reset} open */
function read(open) {
  const puzzle = linked();
  if (!puzzle) {
    damaged.showModal();
    return;
  }
  // In this order, so that the solution of a level to play is never asked for.
  if (isForPlaying(location.hash)) setPlaying(true);
  open(puzzle);
  setPlaying(isForPlaying(location.hash));
  damaged.close();
}

function write() {
  timer = undefined;
  if (damaged.open) return;
  const [puzzle, link] = [linked(), toLink(current(), isPlaying())];
  const isCurrent = puzzle && toLink(puzzle, isForPlaying(location.hash)) === link;
  if (!isCurrent) history.replaceState(null, "", link);
}
