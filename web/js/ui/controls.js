// The plain controls: mode, undo and redo, size, start and goal, and examples.

import { board, wallsPath } from "../board/board.js";
import { element, isTyping, onClick } from "../dom.js";
import { EXAMPLES } from "../state/examples.js";
import {
  ENDPOINTS,
  MAX_SIDE,
  MIN_SIDE,
  clamp,
  create,
  place,
  resize,
  turn,
} from "../state/puzzle.js";
import {
  canRedo,
  canUndo,
  current,
  subscribe,
  isPlaying,
  redo,
  setPlaying,
  undo,
  update,
} from "../state/store.js";
import { takeBack } from "./game.js";
import { open } from "./load.js";

/** @import { Puzzle } from "../state/puzzle.js" */

export function enableControls() {
  enableModes();
  enableHistory();
  enableFields();
  enableExamples();
  onClick("clear", () => update({ ...current(), grid: create(current()).grid }));
}

function enableModes() {
  onClick("edit", () => setPlaying(false));
  onClick("play", () => {
    setPlaying(true);
    board.focus({ preventScroll: true });
  });
  subscribe(() => {
    document.body.classList.toggle("playing", isPlaying());
    element("edit", HTMLElement).setAttribute("aria-pressed", String(!isPlaying()));
    element("play", HTMLElement).setAttribute("aria-pressed", String(isPlaying()));
    board.setAttribute("aria-describedby", isPlaying() ? "play-keys" : "edit-keys");
  });
}

function enableHistory() {
  onClick("undo", undo);
  onClick("redo", redo);
  subscribe(() => {
    element("undo", HTMLButtonElement).disabled = !canUndo();
    element("redo", HTMLButtonElement).disabled = !canRedo();
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    const back = key === "z" && !event.shiftKey;
    if (!isPlaying()) (back ? undo : redo)();
    else if (back) takeBack();
  });
}

function enableFields() {
  for (const side of /** @type {const} */ (["rows", "cols"])) {
    numberField(
      side,
      (puzzle) => puzzle[side],
      (puzzle, value) => resize(puzzle, { ...puzzle, [side]: clamp(value, MIN_SIDE, MAX_SIDE) }),
    );
  }
  for (const end of ENDPOINTS) {
    for (const axis of /** @type {const} */ (["row", "col"])) {
      numberField(
        `${end}-${axis}`,
        (puzzle) => puzzle[end][axis],
        (puzzle, value) => place(puzzle, end, { [axis]: value }),
      );
    }
    onClick(`${end}-turn`, () => update(turn(current(), end)));
  }
}

/**
 * @param {string} id
 * @param {(puzzle: Puzzle) => number} read
 * @param {(puzzle: Puzzle, value: number) => Puzzle} write
 */
function numberField(id, read, write) {
  const input = element(id, HTMLInputElement);
  const show = () => (input.value = String(read(current())));
  // Also over a half-typed number, which was meant for the puzzle before.
  subscribe(show);
  // Not on every key: on the way to 100 the grid would shrink to 10 and lose walls.
  input.addEventListener("change", () => {
    if (input.value !== "") update(write(current(), Math.round(input.valueAsNumber)));
    show();
  });
}

function enableExamples() {
  const template = element("example", HTMLTemplateElement);
  for (const [name, puzzle] of Object.entries(EXAMPLES)) {
    const button = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    button.querySelector("svg")?.setAttribute("viewBox", `0 0 ${puzzle.cols} ${puzzle.rows}`);
    button.querySelector("path")?.setAttribute("d", wallsPath(puzzle.grid));
    button.append(name);
    button.addEventListener("click", () => open(puzzle));
    template.before(button);
  }
}
