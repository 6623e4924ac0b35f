// Replaces the puzzle with one that the service makes or reads. The reply may be
// slow, and it never overwrites an edit made in the meantime.

import { fit, scrollToBoard } from "../board/view.js";
import { element, onClick } from "../dom.js";
import { Inquiry } from "../service/inquiry.js";
import { MAX_SIDE, corners, isEditable } from "../state/puzzle.js";
import { current, follow, update } from "../state/store.js";
import { describeOutage } from "./messages.js";

/** @import { Level, Refusal, Reply, Result } from "../service/api.js" */
/** @import { Puzzle } from "../state/puzzle.js" */
/** @import { Action } from "./panel.js" */
/**
 * @typedef {object} Source
 * @property {string} name such as "pasted level"
 * @property {(signal: AbortSignal) => Result<Level>} send
 * @property {(refusal: Refusal) => void} refused
 * @property {(level: Level) => void} loaded
 * @property {() => void} [delayed]
 */

const notice = element("notice", HTMLElement);
const actionButton = element("notice-action", HTMLButtonElement);

/** @type {Inquiry<Level>} */
const inquiry = new Inquiry();
/** @type {Action | undefined} */
let offered;
/** Whether the notice is a complaint, which the next edit makes pointless. */
let complaining = false;

export function enableLoading() {
  onClick("notice-action", () => offered?.run());
  onClick("notice-close", dismiss);
  follow(() => complaining && notify(""));
}

/** @param {Puzzle} puzzle */
export function open(puzzle) {
  update(puzzle);
  fit();
  scrollToBoard();
}

/** @param {Source} source */
export function loadFrom(source) {
  const before = current();
  notify("");
  notice.setAttribute("aria-busy", "true");
  inquiry.ask({
    send: source.send,
    waiting(outage) {
      source.delayed?.();
      notify(`Waiting for the ${source.name}. ${outage ? describeOutage(outage) : ""}`.trim());
    },
    done(reply) {
      const run = () => {
        dismiss();
        accept(source, reply);
      };
      if (current() === before) return run();
      const outcome = reply.refusal ? "could not be loaded" : "is ready, but you have edited since";
      notify(`The ${source.name} ${outcome}.`, {
        label: reply.refusal ? "See why" : "Load it",
        run,
      });
    },
  });
}

/**
 * Says why something was not loaded, until the puzzle next changes.
 * @param {string} text
 */
export function complain(text) {
  notify(text);
  complaining = true;
}

/**
 * @param {Source} source
 * @param {Reply<Level>} reply
 */
function accept({ refused, loaded }, { value: level, refusal }) {
  if (refusal) return refused(refusal);
  const size = { rows: level.grid.length, cols: level.grid[0].length };
  if (!isEditable(size)) {
    const most = `the playground takes up to ${MAX_SIDE} × ${MAX_SIDE}`;
    const detail = `the grid is ${size.rows} × ${size.cols}, and ${most}`;
    return refused({ code: "too_large", detail });
  }
  const { grid, start, goal } = { ...corners(size), ...level };
  open({ ...size, grid, start, goal });
  loaded(level);
}

function dismiss() {
  inquiry.cancel();
  notify("");
}

/**
 * Shows a line at the top of the window, or with no text hides it.
 * @param {string} text
 * @param {Action} [action]
 */
function notify(text, action) {
  [offered, complaining] = [action, false];
  notice.setAttribute("aria-busy", "false");
  notice.classList.toggle("shown", text !== "");
  element("notice-text", HTMLElement).textContent = text;
  actionButton.hidden = !action;
  actionButton.textContent = action?.label ?? "";
}
