/**
 * JSON kept in the browser, twice: a browser tab reads its own copy, so that two tabs leave each other's work
 * alone, and a new tab starts from the copy that was written last.
 */

import { clearError, showError } from "./notice.js";

const PREFIX = "horsemill.1.";
const SHELVES = /** @type {const} */ (["sessionStorage", "localStorage"]);
const UNKEPT = "The browser has no room to keep this work, or forbids it. Save it before you leave the page.";
/** The ending of the keys whose values may go to make room for others. */
export const SPARE = ".undo";

/** @param {string} key @returns {any} null if nothing readable is kept */
export function recall(key) {
  try {
    const text = sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? "null";
    sessionStorage.setItem(PREFIX + key, text);
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** What another browser tab has stored since this one did, and `store` would overwrite. @param {string} key */
export function rivalOf(key) {
  try {
    const [own, last] = SHELVES.map((shelf) => window[shelf].getItem(PREFIX + key));
    return last === own ? null : JSON.parse(last ?? "null");
  } catch {
    return null;
  }
}

/** Says whether the value was kept. A spare one takes only the room that is free. @param {string} key @param {unknown} value */
export function store(key, value) {
  const text = JSON.stringify(value);
  const isSpare = key.endsWith(SPARE);
  const kept = SHELVES.map((shelf) => put(shelf, key, text) || (!isSpare && put(shelf, key, text, true)));
  if (kept.every(Boolean)) clearError(key);
  else if (!isSpare) showError(UNKEPT, key);
  return kept.every(Boolean);
}

/** @param {typeof SHELVES[number]} name @param {string} key @param {string} text */
function put(name, key, text, makeRoom = false) {
  try {
    const shelf = window[name];
    const spares = Object.keys(shelf).filter((other) => other.startsWith(PREFIX) && other.endsWith(SPARE));
    for (const spare of makeRoom ? spares : []) shelf.removeItem(spare);
    shelf.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}
