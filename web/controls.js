// The puzzle's panel: size, poses, examples and pasting.

import { element, onClick } from "./dom.js";
import { EXAMPLES, randomMaze } from "./examples.js";
import { readPasted } from "./paste.js";
import { ENDS, MAX_SIDE, MIN_SIDE, clamp, create, place, resize, turn } from "./puzzle.js";
import { current, follow, update } from "./store.js";

/** @import { Puzzle } from "./puzzle.js" */

const notice = element("notice", HTMLElement);

export function enableControls() {
  for (const side of /** @type {const} */ (["rows", "cols"])) {
    element(side, HTMLInputElement).max = String(MAX_SIDE);
    numberField(
      side,
      (puzzle) => puzzle[side],
      (puzzle, value) => resize(puzzle, { ...puzzle, [side]: clamp(value, MIN_SIDE, MAX_SIDE) }),
    );
  }
  for (const end of ENDS) {
    for (const axis of /** @type {const} */ (["row", "col"])) {
      numberField(
        `${end}-${axis}`,
        (puzzle) => puzzle[end][axis],
        (puzzle, value) => place(puzzle, end, { [axis]: value }),
      );
    }
    onClick(`${end}-turn`, () => update(turn(current(), end)));
  }
  onClick("maze", () => update(randomMaze(current())));
  onClick("clear", () => update({ ...current(), grid: create(current()).grid }));
  enableExamples();
  enablePasting();
  follow(() => notify(""));
}

/**
 * Says why something was not loaded, until the puzzle next changes.
 * @param {string} text
 */
export function notify(text) {
  notice.textContent = text;
}

/**
 * @param {string} id
 * @param {(puzzle: Puzzle) => number} read
 * @param {(puzzle: Puzzle, value: number) => Puzzle} write
 */
function numberField(id, read, write) {
  const input = element(id, HTMLInputElement);
  let shown = NaN;
  const show = () => {
    shown = read(current());
    input.value = String(shown);
  };
  // Any other edit leaves alone what is being typed.
  follow((puzzle) => {
    if (read(puzzle) !== shown) show();
  });
  // Not on every key: on the way to 100 the grid would shrink to 10 and lose walls.
  input.addEventListener("change", () => {
    if (input.value !== "") update(write(current(), Math.round(input.valueAsNumber)));
    show();
  });
}

function enableExamples() {
  const select = element("examples", HTMLSelectElement);
  select.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
  select.addEventListener("change", () => update(EXAMPLES[select.value]));
  follow((puzzle) => {
    select.value = Object.keys(EXAMPLES).find((name) => EXAMPLES[name] === puzzle) ?? "";
  });
}

function enablePasting() {
  const field = element("pasted", HTMLTextAreaElement);
  let latest = 0;
  const load = async () => {
    const ticket = ++latest;
    notify("");
    field.setAttribute("aria-busy", "true");
    const { value, problem } = await readPasted(field.value);
    if (ticket !== latest) return;
    if (problem) notify(problem.detail);
    else update(value);
    field.setAttribute("aria-busy", "false");
  };
  onClick("load", load);

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || (event.target instanceof Element && event.target.matches("input, textarea")))
      return;
    field.value = text;
    element("paste", HTMLDetailsElement).open = true;
    load();
  });
}
