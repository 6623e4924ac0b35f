// Loads pasted text. The service is the only reader of grids.

import { element, onClick } from "../dom.js";
import { parse } from "../service/api.js";
import { loadFrom } from "./load.js";
import { causeOf } from "./messages.js";

/** @import { Refusal } from "../service/api.js" */

/** @type {Record<string, string | undefined>} */
const ADVICE = {
  malformed_body: "Paste one whole grid: rows of 0 (free) and 1 (wall), or of . and #.",
  invalid_grid: "Rows must be equally long, with 0 or . for a free cell and 1 or # for a wall.",
  invalid_option: "Correct that, or paste the grid alone.",
};

const dialog = element("paste", HTMLDialogElement);
const box = element("pasted", HTMLTextAreaElement);
const error = element("paste-error", HTMLElement);

export function enablePasting() {
  onClick("open-paste", () => dialog.showModal());
  onClick("load", () => load(box.value));
  box.addEventListener("input", () => (error.textContent = ""));

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim() === "" || isNumberFor(event.target, text)) return;
    // Selected text is replaced. Two grids end to end would read as one.
    if (event.target === box) return box.select();
    event.preventDefault();
    if (!dialog.open) return load(text);
    box.value = text;
    load(box.value);
  });
}

/**
 * Whether a field could mean this text. A grid has more than one row.
 * @param {EventTarget | null} target
 * @param {string} text
 */
function isNumberFor(target, text) {
  if (!(target instanceof HTMLInputElement) || target.type !== "number") return false;
  return /^(0|[1-9]\d*)$/.test(text.trim()) && Number(text) <= Number(target.max);
}

/** @param {string} text */
function load(text) {
  loadFrom({
    name: "pasted level",
    send: (signal) => parse(text, signal),
    // The notice of a delay lies behind the dialog.
    onDelay: () => box.value === text && dialog.close(),
    onRefusal: (refusal) => explain(text, refusal),
    onLoad() {
      // The box may have been opened for another text in the meantime.
      if (dialog.open && box.value !== text) return;
      dialog.close();
      box.value = error.textContent = "";
    },
  });
}

/**
 * Shows the text with what is wrong with it, and the caret at the fault.
 * @param {string} text
 * @param {Refusal} refusal
 */
function explain(text, refusal) {
  box.value = text;
  error.textContent = `${causeOf(refusal)} ${ADVICE[refusal.code] ?? ""}`.trim();
  if (!dialog.open) dialog.showModal();
  const { line = 1, column = 1 } = refusal;
  const above = box.value.split("\n", line - 1);
  const caret = above.reduce((sum, { length }) => sum + length + 1, column - 1);
  box.setSelectionRange(caret, caret);
  box.focus();
}
