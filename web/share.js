// The curl command, the link, and the address bar.

import { curlCommand } from "./api.js";
import { notify } from "./controls.js";
import { element, onClick } from "./dom.js";
import { fromFragment, toLink } from "./link.js";
import { current, follow, update } from "./store.js";

/** Browsers limit how often a page may change its address, and a drag is quicker. */
const ADDRESS_DELAY_MS = 400;

const curl = element("curl", HTMLInputElement);
const link = element("link", HTMLInputElement);
const status = element("copied", HTMLElement);

/**
 * The puzzle that the address stands for.
 * @type {unknown}
 */
let addressed = current();
/** @type {number | undefined} */
let timer;

export function enableSharing() {
  openAddress();
  addEventListener("hashchange", openAddress);
  follow((puzzle) => {
    curl.value = curlCommand(puzzle);
    link.value = toLink(puzzle);
    status.textContent = "";
    clearTimeout(timer);
    if (puzzle !== addressed) timer = setTimeout(updateAddress, ADDRESS_DELAY_MS);
  });
  onClick("copy-curl", () => copy(curl, "command"));
  onClick("copy-link", () => copy(link, "link"));
}

function openAddress() {
  if (location.hash === "") return;
  const puzzle = fromFragment(location.hash);
  addressed = puzzle;
  if (puzzle) update(puzzle);
  else notify("The link is damaged or cut short, so its puzzle was not loaded.");
}

function updateAddress() {
  addressed = current();
  history.replaceState(null, "", link.value);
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
