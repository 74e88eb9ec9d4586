/**
 * The Morris page: its address and its keys.
 *
 * The work is in each screen's kept value. The address mirrors it, for bookmarks, and the back button only moves
 * between screens and games: an address that the page did not write itself is the only one that is read.
 */

import { addressOf, writeAddress } from "../address.js";
import { ask, Channel } from "../api.js";
import { find, inField, part } from "../dom.js";
import { showError } from "../notice.js";
import { recall } from "../storage.js";
import { Desk } from "./desk.js";
import { readBookmark, strayNotice } from "./game/bookmark.js";

/** @import {Screen} from "./screen.js" */
/** @import {Setup} from "./types.js" */

export class MorrisPage {
  #typed = find("typed-move", HTMLInputElement);
  /** The screen and place of the history's current entry, once the page has written it. @type {string | null} */
  #written = null;
  #bookmarks = new Channel();
  /** Counts the addresses left, so that a slow one cannot take over from the next. */
  #visit = 0;

  static async create() {
    return new MorrisPage(await ask("/_page/morris/setup"));
  }

  /** @param {Setup} setup */
  constructor(setup) {
    this.desk = new Desk(setup, () => this.#remember());
    this.#listen();
  }

  /** @param {URLSearchParams} fields */
  async open(fields) {
    const { desk } = this;
    const entry = history.state;
    const name = fields.size ? (fields.get("mode") ?? "") : recall("morris.tab");
    const screen = desk.screens.get(name) ?? desk.study;
    const isOwn = typeof entry?.place === "string" && !screen.isBlank;
    const saysMore = [...fields.keys()].some((key) => key !== "mode");
    const isNew = entry?.record || location.hash !== addressOf("morris", this.#fields(screen));
    const strays = strayNotice(fields, [...desk.screens.keys()]);
    if (strays) showError(strays);
    this.#written = null;
    if (isOwn) screen.returnTo(entry.place);
    else if (saysMore && isNew) {
      const visit = this.#visit;
      const game = await readBookmark(fields, entry, desk.setup, this.#bookmarks);
      if (visit !== this.#visit) return;
      // In version 0.1 all tabs shared one game, so the one behind any tab may be a study.
      const mayBeStudy = screen !== desk.study && (entry?.record || screen.name === "edit");
      if (game?.root.children.length && mayBeStudy) desk.study.add([game]);
      if (game) screen.adopt(game, fields);
    }
    // The screen may have handed the game to another, or the user may have chosen a tab meanwhile.
    if (!desk.isOpen) desk.show(screen.name);
  }

  close() {
    this.#visit++;
    this.#bookmarks.cancel();
    this.desk.close();
  }

  /** @param {Screen<any>} screen */
  #fields(screen) {
    return { ...screen.fields(), mode: screen !== this.desk.study && screen.name };
  }

  #remember() {
    const { screen } = this.desk;
    const { name, place } = screen;
    const moved = this.#written !== null && this.#written !== `${name} ${place}`;
    this.#written = `${name} ${place}`;
    writeAddress("morris", this.#fields(screen), moved ? "push" : "replace", { place });
  }

  #listen() {
    const typed = this.#typed;
    typed.addEventListener("keydown", async (event) => {
      const text = typed.value;
      if (event.key === "Escape") typed.blur();
      if (event.key !== "Enter" || !text.trim() || !(await this.desk.play(text.trim()))) return;
      if (typed.value.startsWith(text)) typed.value = typed.value.slice(text.length);
    });
    document.addEventListener("keydown", (event) => {
      const typing = inField(event) && (event.target !== typed || typed.value !== "");
      const elsewhere = part("morris").hidden || this.desk.rules.isOpen || !this.desk.screen.game;
      if (elsewhere || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (/^[a-i]$/i.test(event.key)) typed.focus({ preventScroll: true });
      else if (this.#press(event) || this.desk.screen.press(event)) event.preventDefault();
    });
  }

  /** @param {KeyboardEvent} event */
  #press({ key, shiftKey }) {
    const { notation, table } = this.desk;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => notation.step("back"),
      ArrowRight: () => notation.step("forward"),
      ArrowUp: () => (shiftKey ? notation.sidestep(-1) : notation.step("first")),
      ArrowDown: () => (shiftKey ? notation.sidestep(1) : notation.step("last")),
      Home: () => notation.step("first"),
      End: () => notation.step("last"),
      Escape: () => table.cancel(),
    };
    actions[key]?.();
    return key in actions;
  }
}
