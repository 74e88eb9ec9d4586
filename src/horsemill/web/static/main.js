/** Shows the board that the address names. */

import { readAddress } from "./address.js";
import { ChasePage } from "./chase/page.js";
import { capital, part } from "./dom.js";
import { MorrisPage } from "./morris/page.js";
import { clearError, showError } from "./notice.js";
import { showNoState } from "./state.js";

/** @typedef {{open(fields: URLSearchParams): void | Promise<void>, close(): void}} Page */

/** @type {Record<string, () => Promise<Page>>} */
const makers = { morris: MorrisPage.create, chase: ChasePage.create };
/** @type {Record<string, Promise<Page>>} */
const pages = {};
/** @type {Page | null} */
let shown = null;
let visits = 0;

async function route() {
  const { name, fields, stray } = readAddress();
  const visit = ++visits;
  clearError();
  if (stray) showError(`The address was not used: ${stray}. It begins with #morris or #chase.`);
  shown?.close();
  showNoState();
  document.title = `${capital(name)} · horsemill`;
  for (const other of Object.keys(makers)) {
    part(other).hidden = other !== name;
    part(`to-${other}`).ariaCurrent = other === name ? "page" : null;
  }
  // Until the work is drawn, the controls would take a click and do nothing.
  part(name).classList.add("opening");
  pages[name] ??= makers[name]();
  const page = await pages[name];
  if (visit !== visits) return;
  shown = page;
  await page.open(fields);
  if (visit === visits) part(name).classList.remove("opening");
}

// A button that kept the focus after a click would take the space bar, and be pressed again by it.
addEventListener("click", ({ detail, target }) => {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
});
// So would a drop-down or a switch take the arrow keys, unless the keyboard is what chose it.
let pointing = false;
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, () => {
    pointing = kind === "pointerdown";
  });
}
addEventListener("change", ({ target }) => {
  if (pointing && target instanceof HTMLElement && target.matches("select, [type=checkbox]")) target.blur();
});
addEventListener("popstate", () => route().catch(showError));
route().catch(showError);
