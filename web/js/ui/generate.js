// The form that has the service generate a level.

import { element } from "../dom.js";
import { generate } from "../service/api.js";
import { toFragment } from "../state/link.js";
import { current, subscribe } from "../state/store.js";
import { showError, loadFrom } from "./load.js";
import { causeOf } from "./messages.js";

const form = element("generate", HTMLFormElement);

/** The last level generated. Its seed is shown for as long as it is on the board. */
let last = { level: "", seed: NaN };

export function enableGenerating() {
  subscribe(showSeed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const options = readForm();
    loadFrom({
      name: "new level",
      send: (signal) => generate(options, signal),
      onRefusal: (refusal) => showError(`No level was generated. ${causeOf(refusal, labelOf)}`),
      onLoad({ seed = NaN }) {
        last = { level: toFragment(current()), seed };
        showSeed();
      },
    });
  });
}

/** Reads the options, whose names the fields have. An empty field is left out. */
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
