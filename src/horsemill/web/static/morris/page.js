/** The Morris page: its tabs, its keys and its address. */

import { writeAddress } from "../address.js";
import { ask } from "../api.js";
import { addOptions, fill, find, inField, onClick, part } from "../dom.js";
import { AnalyseMode } from "./analyse.js";
import { Board } from "./board.js";
import { EditMode } from "./editor.js";
import { Notation } from "./notation.js";
import { PlayMode } from "./opponent.js";
import { PuzzleMode } from "./puzzle.js";
import { Records } from "./records.js";
import { ReviewPanel } from "./review.js";
import { Study } from "./study.js";
import { Table } from "./table.js";
import { movesOf, turnsOf } from "./tree.js";

/** @import {Remember} from "./study.js" */
/** @import {GameRecord, Setup, View} from "./types.js" */
/**
 * A tab.
 * @typedef {object} Mode
 * @property {(view: View) => void} draw
 * @property {(move: string) => Promise<boolean>} play
 * @property {() => void} leave
 * @property {(fields: URLSearchParams) => void} [enter]
 * @property {() => Record<string, string | number>} [fields] what it keeps in the address
 * @property {() => Record<string, string>} [names]
 */

export class MorrisPage {
  #study = new Study();
  #rules = find("rules", HTMLSelectElement);
  #typed = find("typed-move", HTMLInputElement);
  #modeName = "analyse";
  /** Counts the addresses left, so that a slow one cannot take over from the next. */
  #visit = 0;

  static async create() {
    return new MorrisPage(await ask("/_page/morris/setup"));
  }

  /** @param {Setup} setup */
  constructor(setup) {
    const study = this.#study;
    this.setup = setup;
    /** @type {Board} */
    const board = new Board(find("morris-board", SVGSVGElement), setup, () =>
      this.#modeName === "edit" ? this.editor : this.table,
    );
    /** @type {Table} */
    this.table = new Table(board, (move) => this.#mode.play(move));
    this.editor = new EditMode(study, board, setup, (name) => this.#switchTo(name));
    this.analyse = new AnalyseMode(study, this.table);
    this.puzzle = new PuzzleMode(study, this.table, setup);
    const play = new PlayMode(study, this.table, setup);
    /** @type {Record<string, Mode>} */
    this.modes = { analyse: this.analyse, play, puzzle: this.puzzle, edit: this.editor };
    this.notation = new Notation(study);
    this.review = new ReviewPanel(study);
    this.records = new Records(study, (record) => this.#openRecord(record));
    study.onChange = (remember) => this.#draw(remember);
    addOptions(this.#rules, setup.rules);
    this.#listen();
  }

  get #mode() {
    return this.modes[this.#modeName];
  }

  /** @param {URLSearchParams} fields */
  async open(fields) {
    const study = this.#study;
    const visit = this.#visit;
    this.#show("analyse");
    const restored = await this.#restore(fields);
    if (visit !== this.#visit) return;
    const mode = fields.get("mode") ?? "";
    if (!restored) study.load(this.#emptyGame(this.setup.rules[0]), { remember: "replace" });
    else if (Object.hasOwn(this.modes, mode)) this.#switchTo(mode, fields);
  }

  close() {
    this.#visit++;
    for (const busy of [this.#study, this.review, this.records]) busy.cancel();
    this.#mode.leave();
  }

  /**
   * The address has one line of play. The history, where there is one, also has tags, variations and the review.
   * @param {URLSearchParams} fields
   */
  async #restore(fields) {
    const study = this.#study;
    const moves = fields.get("moves")?.toLowerCase().split(",").filter(Boolean) ?? [];
    const path = moves.slice(0, Number(fields.get("ply") ?? moves.length));
    const rules = fields.get("rules") ?? this.setup.rules[0];
    const start = fields.get("position") ?? this.setup.start;
    const kept = history.state;
    if (kept ? kept.id === study.id && study.has(moves) : this.#holds(rules, start, moves)) {
      study.goTo(study.follow(path));
      return true;
    }
    const record = kept?.record ?? { rules, start, turns: turnsOf(moves) };
    return study.load(record, { path, remember: "replace", id: kept?.id, review: kept?.review });
  }

  /** @param {string} rules @returns {GameRecord} */
  #emptyGame(rules) {
    return { rules, start: this.setup.start, turns: [] };
  }

  /** Whether an address names the game that is open. @param {string} rules @param {string} start @param {string[]} moves */
  #holds(rules, start, moves) {
    const study = this.#study;
    return rules === study.rules && start === study.start && String(moves) === String(this.#wholeLine());
  }

  #wholeLine() {
    const { current } = this.#study;
    return movesOf([...current.path(), ...current.onward()]);
  }

  #listen() {
    const study = this.#study;
    for (const name of Object.keys(this.modes)) onClick(`tab-${name}`, () => this.#switchTo(name));
    onClick("new-game", () => this.#openRecord(this.#emptyGame(study.rules)));
    this.#rules.addEventListener("change", () => this.#changeRules(this.#rules.value));
    this.#typed.addEventListener("keydown", async (event) => {
      const move = this.#typed.value.trim();
      if (event.key === "Escape") this.#typed.blur();
      if (event.key === "Enter" && move && (await this.#mode.play(move))) this.#typed.value = "";
    });
    document.addEventListener("keydown", (event) => {
      const typing = inField(event) && (event.target !== this.#typed || this.#typed.value !== "");
      if (part("morris").hidden || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (/^[a-g]$/i.test(event.key)) this.#typed.focus();
      else if (this.#modeName !== "edit" && this.#press(event)) event.preventDefault();
    });
  }

  /** @param {KeyboardEvent} event */
  #press({ key, shiftKey, target }) {
    /** @type {Record<string, (() => void) | false>} */
    const actions = {
      ArrowLeft: () => this.notation.step("back"),
      ArrowRight: () => this.notation.step("forward"),
      ArrowUp: () => (shiftKey ? this.notation.sidestep(-1) : this.notation.step("first")),
      ArrowDown: () => (shiftKey ? this.notation.sidestep(1) : this.notation.step("last")),
      Home: () => this.notation.step("first"),
      End: () => this.notation.step("last"),
      Escape: () => this.table.cancel(),
      m: () => this.review.nextMistake(),
      " ": this.#modeName === "analyse" && target === document.body && (() => this.analyse.playBest()),
    };
    const action = actions[key === "M" ? "m" : key];
    if (action) action();
    return Boolean(action);
  }

  /** @param {string} name */
  #show(name) {
    this.#mode.leave();
    this.#modeName = name;
    for (const other of Object.keys(this.modes)) {
      part(other).hidden = other !== name;
      part(`tab-${other}`).ariaPressed = String(other === name);
    }
  }

  /** @param {string} name */
  #switchTo(name, fields = new URLSearchParams()) {
    if (name === this.#modeName) return;
    this.#show(name);
    this.#mode.enter?.(fields);
    this.#draw(name === "puzzle" && !fields.has("seed") ? null : "replace");
  }

  /** @param {GameRecord} record */
  async #openRecord(record) {
    this.#show("analyse");
    const loaded = await this.#study.load(record);
    if (loaded) this.review.start();
    return loaded;
  }

  /** Keeps the game if its moves are legal under the new rules, and else only its position. @param {string} rules */
  async #changeRules(rules) {
    const study = this.#study;
    this.#rules.blur();
    if (this.#modeName === "puzzle") return this.puzzle.next(rules);
    const record = { ...study.record(), rules };
    const { current } = study;
    const fits = await ask("/_page/morris/check", record).catch(() => false);
    if (study.current !== current || this.#rules.value !== rules) return;
    if (fits) study.load(record, { path: movesOf(current.path()) });
    else study.load({ rules, start: current.view?.position ?? study.start, turns: [] });
  }

  /** @param {Remember | null} remember */
  #draw(remember) {
    const study = this.#study;
    const { view } = study.current;
    const tags = { ...study.tags, ...this.#mode.names?.() };
    this.#rules.value = study.rules;
    fill(part("white-name"), tags.White || "White");
    fill(part("black-name"), tags.Black || "Black");
    fill(
      part("event"),
      [tags.Event, tags.Site, tags.Date].filter((tag) => tag && !/^[?.]+$/.test(tag)).join(" · "),
    );
    for (const panel of [this.notation, this.review, this.records]) panel.draw();
    if (remember) this.#remember(remember);
    if (!view) return this.table.freeze();
    find("position", HTMLInputElement).value = view.position;
    find("fen", HTMLInputElement).value = view.fen;
    this.#mode.draw(view);
  }

  /** @param {Remember} remember */
  #remember(remember) {
    const study = this.#study;
    const line = this.#wholeLine();
    const fields = {
      position: study.start,
      rules: study.rules !== this.setup.rules[0] && study.rules,
      moves: line.join(","),
      ply: study.current.depth < line.length && study.current.depth,
      mode: this.#modeName !== "analyse" && this.#modeName,
      ...this.#mode.fields?.(),
    };
    writeAddress("morris", fields, remember, { id: study.id, record: study.record(), review: study.review });
  }
}
