/**
 * The work on a screen, as one JSON value that outlives a reload, a change of tab and a closed browser.
 *
 * A screen draws itself from its value alone, and never changes it in place: `set` goes on with the work, and
 * `replace` is for an act that destroys some, which Undo then brings back.
 */

import { fill, find, inField, onClick, part } from "./dom.js";
import { recall, rivalOf, SPARE, store } from "./storage.js";

const MOST_UNDOS = 20;
const OFFER_MS = 8000;

/** @type {State<any> | null} */
let shown = null;
let offerTimer = 0;

/** @template T */
export class State {
  /** Each with the act that replaced it. @type {Record<"undo" | "redo", {act: string, value: T}[]>} */
  #earlier;
  #key;

  /**
   * @param {string} name unique to the screen
   * @param {T} initial the value on a first visit, and for any field that the kept one lacks
   * @param {() => void} onChange draws the screen; called only while it is the one shown
   */
  constructor(name, initial, onChange) {
    this.#key = name;
    this.onChange = onChange;
    /** @type {T} */
    this.value = { ...initial, ...recall(name) };
    this.#earlier = recall(name + SPARE) ?? { undo: [], redo: [] };
  }

  /** Makes this the screen that is drawn on a change, and that Undo and Redo act on. */
  show() {
    if (shown !== this) part("offer").hidden = true;
    shown = this;
    this.#drawButtons();
  }

  /** Goes on with the work. @param {Partial<T>} changes */
  set(changes) {
    this.value = { ...this.value, ...changes };
    const rival = rivalOf(this.#key);
    store(this.#key, this.value);
    // That tab may be closed by now, and then this is the only copy of its work.
    if (rival) {
      this.#setAside("redo", "The work of another browser tab", rival);
      this.#storeEarlier();
    }
    if (shown === this) this.onChange();
  }

  /** @param {Partial<T>} changes @param {string} act what destroys the work, such as "New game" */
  replace(changes, act) {
    this.#setAside("undo", act);
    this.set(changes);
    this.#storeEarlier();
    this.#offerUndo(act);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const goal = this.#earlier[way].pop();
    if (!goal) return;
    this.#setAside(way === "undo" ? "redo" : "undo", goal.act);
    part("offer").hidden = true;
    this.value = goal.value;
    this.set({});
    this.#storeEarlier();
  }

  /**
   * What was undone stays on offer after a later act, since it may hold work too.
   * @param {"undo" | "redo"} way @param {string} act @param {T} value
   */
  #setAside(way, act, value = this.value) {
    this.#earlier[way] = [...this.#earlier[way], { act, value }].slice(-MOST_UNDOS);
  }

  /** Where room is short, the latest acts are the ones kept. */
  #storeEarlier() {
    const { undo, redo } = this.#earlier;
    for (let most = MOST_UNDOS; most > 0; most >>= 1) {
      if (store(this.#key + SPARE, { undo: undo.slice(-most), redo: redo.slice(-most) })) break;
    }
    if (shown === this) this.#drawButtons();
  }

  #drawButtons() {
    for (const way of /** @type {const} */ (["undo", "redo"])) {
      const button = find(way, HTMLButtonElement);
      const next = this.#earlier[way].at(-1);
      button.disabled = !next;
      button.title = next ? `${button.ariaLabel}: ${next.act}` : "";
    }
  }

  /** @param {string} act */
  #offerUndo(act) {
    fill(part("offer-text"), act);
    part("offer").hidden = shown !== this;
    clearTimeout(offerTimer);
    offerTimer = setTimeout(() => part("offer").setAttribute("hidden", ""), OFFER_MS);
  }
}

/** No screen is shown, until the next `show`. */
export function showNoState() {
  shown = null;
  part("offer").hidden = true;
  for (const way of ["undo", "redo"]) find(way, HTMLButtonElement).disabled = true;
}

onClick("undo", () => shown?.travel("undo"));
onClick("offer-undo", () => shown?.travel("undo"));
onClick("redo", () => shown?.travel("redo"));
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || inField(event)) return;
  event.preventDefault();
  shown?.travel(event.shiftKey ? "redo" : "undo");
});
