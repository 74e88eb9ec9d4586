/**
 * JSON kept in the browser, twice: a browser tab reads its own copy, so that two tabs leave each other's work
 * alone, and a new tab starts from the copy that was written last.
 */

import { clearError, showError } from "./notice.js";

const PREFIX = "horsemill.1.";
const SHELVES = /** @type {const} */ (["sessionStorage", "localStorage"]);
const UNKEPT = "The browser has no room to keep this work, or forbids it. Save it before you leave the page.";

/** The keys whose spare values may make room for others. @type {Set<string>} */
const spares = new Set();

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

/** @param {string} key @param {unknown} value @param {{spare?: boolean}} options spare: may go if room is short */
export function store(key, value, { spare = false } = {}) {
  const text = JSON.stringify(value);
  if (spare) spares.add(key);
  const kept = SHELVES.map((shelf) => put(shelf, key, text) || put(shelf, key, text, spares)).every(Boolean);
  if (kept) clearError(key);
  else if (!spare) showError(UNKEPT, key);
}

/** @param {typeof SHELVES[number]} shelf @param {string} key @param {string} text @param {Iterable<string>} dropped */
function put(shelf, key, text, dropped = []) {
  try {
    for (const other of dropped) window[shelf].removeItem(PREFIX + other);
    window[shelf].setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}
