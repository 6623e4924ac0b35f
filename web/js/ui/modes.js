// Switching between Edit and Play, and the rules that Play begins with.

import { board } from "../board/board.js";
import { element, onClick } from "../dom.js";
import { readStored, writeStored } from "../state/storage.js";
import { addNotes, isPlaying, notes, setPlaying, subscribe } from "../state/store.js";

const rules = element("rules", HTMLDialogElement);
const spoiler = element("spoiler", HTMLDialogElement);

let hasSeenRules = readStored("localStorage", "rules-seen") === true;

export function enableModes() {
  onClick("edit", () => {
    if (isPlaying() && !notes().solutionSeen) spoiler.showModal();
    else setPlaying(false);
  });
  onClick("show-solution", () => setPlaying(false));
  onClick("play", () => {
    if (!isPlaying()) addNotes({ solutionSeen: true });
    board.focus({ preventScroll: true });
    setPlaying(true);
  });

  onClick("show-rules", () => rules.showModal());
  rules.addEventListener("close", () => {
    hasSeenRules = true;
    writeStored("localStorage", "rules-seen", true);
  });

  subscribe(() => {
    document.body.classList.toggle("playing", isPlaying());
    element("edit", HTMLElement).setAttribute("aria-pressed", String(!isPlaying()));
    element("play", HTMLElement).setAttribute("aria-pressed", String(isPlaying()));
    board.setAttribute("aria-describedby", isPlaying() ? "play-keys" : "edit-keys");
    if (isPlaying() && !hasSeenRules && !document.querySelector("dialog[open]")) rules.showModal();
  });
}
