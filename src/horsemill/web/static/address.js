/** The page's address: `#morris?…` or `#chase?…`. It stays in the browser, so its length is no concern. */

const RETRY_MS = 1000;
let retry = 0;

export function readAddress() {
  const [given, ...query] = location.hash.slice(1).split("?");
  const name = given.toLowerCase() || "morris";
  const isKnown = name === "chase" || name === "morris";
  const fields = new URLSearchParams(isKnown ? query.join("?") : "");
  return { name: name === "chase" ? "chase" : "morris", fields, stray: isKnown ? "" : location.hash };
}

/** @typedef {Record<string, string | number | false | null>} Fields empty ones are left out */

/** @param {"morris" | "chase"} name @param {Fields} fields */
export function addressOf(name, fields) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return `#${name}?${String(query).replace(/%2F|%2C|%40/g, decodeURIComponent)}`;
}

/**
 * @param {"morris" | "chase"} name
 * @param {Fields} fields
 * @param {"push" | "replace"} how whether the back button should return to the address before
 * @param {object | null} state marks the history's entry as the page's own, and not a bookmark
 */
export function writeAddress(name, fields, how, state = null) {
  clearTimeout(retry);
  if (readAddress().name !== name) return;
  const hash = addressOf(name, fields);
  try {
    history[how === "push" && hash !== location.hash ? "pushState" : "replaceState"](state, "", hash);
    if (location.hash === hash) return;
  } catch {
    // A held arrow key makes changes too fast: Safari and Firefox then throw, and Chromium ignores them.
  }
  retry = setTimeout(writeAddress, RETRY_MS, name, fields, how, state);
}
