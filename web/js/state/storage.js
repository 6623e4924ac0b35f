// JSON values in the browser's storage. Storage may be turned off or full, and the
// page then works on without it.

/** @typedef {"sessionStorage" | "localStorage"} Area */

const PREFIX = "snakepath-2-";

/**
 * @param {Area} area
 * @param {string} key
 * @returns {unknown} the value, or `null` if there is none
 */
export function readStored(area, key) {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function writeStored(area, key, value) {
  try {
    // Removed first, so that a full storage holds no outdated value.
    window[area].removeItem(PREFIX + key);
    window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The address still holds the puzzle.
  }
}
