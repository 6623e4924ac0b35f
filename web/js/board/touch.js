// Fingers on the board. A tap edits and a pinch zooms. A drag scrolls, as it does
// everywhere else, unless drawing is switched on.

import { element, onClick } from "../dom.js";
import { isPlaying } from "../state/store.js";
import { setCursor } from "./keyboard.js";
import { focusChangesPuzzle, press } from "./pointer.js";
import { cellAt, isDetailed, isOnBoard, viewport, zoomBy, zoomTo } from "./view.js";

/** @import { Gesture } from "./pointer.js" */
/** @import { Point } from "./view.js" */

/** A finger that moves less than this is still tapping. */
const SLOP_PX = 10;

/** @type {Map<number, Point>} */
const fingers = new Map();
/**
 * Where a lone finger landed, while it may yet tap or begin to draw.
 * @type {Point | undefined}
 */
let landing;
/** @type {Gesture | undefined} */
let gesture;
let drawing = false;

export function enableTouch() {
  onClick("finger", () => {
    drawing = viewport.classList.toggle("drawing");
    element("finger", HTMLElement).setAttribute("aria-pressed", String(drawing));
  });
  // On the document, since the second finger of a pinch may land beside the board.
  document.addEventListener("pointerdown", land);
  document.addEventListener("pointermove", move);
  document.addEventListener("pointerup", ({ pointerId }) => {
    if (!fingers.delete(pointerId)) return;
    gesture?.release?.();
    gesture = undefined;
  });
  document.addEventListener("pointercancel", ({ pointerId }) => {
    if (fingers.delete(pointerId)) abandon();
  });
  // The browser knows best what is a tap: a touch that only stops a scroll is none.
  viewport.addEventListener("click", tap);
}

/** @param {PointerEvent} event */
function land(event) {
  abandon();
  if (event.isPrimary) fingers.clear();
  if (event.pointerType !== "touch") return;
  const isOurs = event.target instanceof Node && viewport.contains(event.target);
  if (!isOurs && fingers.size === 0) return;
  fingers.set(event.pointerId, event);
  if (event.isPrimary && isOnBoard(event) && !focusChangesPuzzle()) landing = event;
}

/** @param {PointerEvent} event */
function move(event) {
  if (!fingers.has(event.pointerId)) return;
  const before = [...fingers.values()];
  fingers.set(event.pointerId, event);
  if (fingers.size === 2) pinch(before, [...fingers.values()]);

  if (landing && distance(landing, event) > SLOP_PX) {
    if (drawing && !isPlaying()) gesture = press(landing);
    landing = undefined;
  }
  gesture?.move(event);
}

/** Where cells are too small to aim at, a tap zooms in on them. */
function tap() {
  if (!landing) return;
  const cell = cellAt(landing);
  if (!isDetailed()) {
    setCursor(cell);
    zoomTo(cell);
  } else if (!isPlaying()) {
    press(landing).release?.();
  }
  landing = undefined;
}

/** Takes back what a finger has drawn, once it turns out to be doing something else. */
function abandon() {
  gesture?.cancel?.();
  gesture = landing = undefined;
}

/**
 * @param {Point[]} before
 * @param {Point[]} after
 */
function pinch([a, b], [c, d]) {
  const factor = Math.max(distance(c, d), 1) / Math.max(distance(a, b), 1);
  zoomBy(factor, midpoint(a, b), midpoint(c, d));
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => Point} */
const midpoint = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
