// The form that has the service generate a level.

import { element } from "../dom.js";
import { generate } from "../service/api.js";
import { toFragment } from "../state/link.js";
import { current, follow } from "../state/store.js";
import { complain, loadFrom } from "./load.js";
import { causeOf } from "./messages.js";

const form = element("generate", HTMLFormElement);

/** The last level generated. Its seed is shown for as long as it is on the board. */
let last = { level: "", seed: NaN };

export function enableGenerating() {
  follow(showSeed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const options = readForm();
    loadFrom({
      name: "new level",
      send: (signal) => generate(options, signal),
      refused: (refusal) => complain(`No level was generated. ${causeOf(refusal, labelOf)}`),
      loaded({ seed = NaN }) {
        last = { level: toFragment(current()), seed };
        showSeed();
      },
    });
  });
}

/** The fields bear the options' names. An empty one is left to the service. */
function readForm() {
  const fields = [...form.querySelectorAll("input")].filter(({ value }) => value !== "");
  return Object.fromEntries(
    fields.map(({ name, type, checked, valueAsNumber }) => [
      name,
      type === "checkbox" ? checked : valueAsNumber,
    ]),
  );
}

/** @param {string} option */
function labelOf(option) {
  return option === "cols" ? "columns" : option;
}

function showSeed() {
  const isShown = last.level === toFragment(current());
  element("seed-used", HTMLElement).textContent = isShown ? `This is seed ${last.seed}.` : "";
}
