/** The game on the board and the place in it. Every panel draws itself from this. */

import { Channel } from "../api.js";
import { clearError } from "../notice.js";
import { movesOf, Ply } from "./tree.js";

/** @import {GameRecord, Review, Side, View} from "./types.js" */
/** @typedef {"push" | "replace"} Remember whether the back button should undo a change */

export class Study {
  /** Tells this game from others in the browser's history. */
  id = "";
  rules = "";
  start = "";
  /** @type {Record<string, string>} */
  #tags = {};
  /** Where the main line ended when it was loaded. @type {Ply | undefined} */
  #recordedEnd;
  /** @type {GameRecord["draws"]} */
  draws;
  root = new Ply(null, { move: "" });
  current = this.root;
  /** @type {Review | null} */
  review = null;
  /** @type {(remember: Remember) => void} */
  onChange = () => {};
  #views = new Channel();
  #edits = new Channel();

  /**
   * Puts a game on the board, if the server finds its start and the moves of `path` legal.
   * @param {GameRecord} record
   * @param {{path?: string[], remember?: Remember, id?: string, review?: Review | null}} options
   */
  async load(record, { path = [], remember = "push", id = crypto.randomUUID(), review = null } = {}) {
    const { rules, start, draws } = record;
    /** @type {(View & {start: string}) | null} */
    const view = await this.#edits.ask("/_page/morris/view", { rules, start, draws, moves: path });
    if (!view) return false;
    Object.assign(this, { id, rules, draws, review, start: view.start });
    this.#tags = record.tags ?? {};
    this.root = new Ply(null, { move: "", comment: record.comment });
    this.root.addLine(record.turns);
    this.#recordedEnd = this.root.onward().at(-1);
    const ply = this.follow(path);
    ply.view = view;
    this.goTo(ply, remember);
    return true;
  }

  /** A recorded result, such as a resignation, holds only while the main line ends where it did. */
  get tags() {
    const { Result: _, Termination: __, ...lasting } = this.#tags;
    return this.root.onward().at(-1) === this.#recordedEnd ? this.#tags : lasting;
  }

  /** @returns {GameRecord} */
  record() {
    const { rules, start, draws, tags, root } = this;
    return { rules, start, draws, tags, comment: root.comment, turns: root.children[0]?.turns() ?? [] };
  }

  /** The game up to `ply`, as the server takes it. @param {Ply} ply */
  line(ply = this.current) {
    return { rules: this.rules, start: this.start, draws: this.draws, moves: movesOf(ply.path()) };
  }

  /** Whether a line is in the game, and has not been deleted from it. @param {string[]} moves */
  has(moves) {
    /** @type {Ply | undefined} */
    let ply = this.root;
    for (const move of moves) ply = ply?.child(move);
    return Boolean(ply);
  }

  /** @param {string[]} moves */
  follow(moves, from = this.root) {
    return moves.reduce((ply, move) => ply.after(move), from);
  }

  /** @param {Ply | null | undefined} ply @param {Remember} remember */
  async goTo(ply, remember = "replace") {
    if (!ply) return;
    this.cancel();
    this.current = ply;
    this.onChange(remember);
    if (ply.view) return;
    ply.view = await this.#views.ask("/_page/morris/view", this.line(ply));
    if (ply.view) this.onChange("replace");
  }

  /** Plays a move in any spelling that the server reads. @param {string} move */
  async play(move, asMainLine = false) {
    const from = this.current;
    const line = this.line();
    /** @type {View | null} */
    const view = await this.#edits.ask("/_page/morris/view", { ...line, moves: [...line.moves, move] });
    if (!view?.last) return false;
    clearError();
    const ply = from.after(view.last.move);
    ply.view = view;
    if (asMainLine) ply.promote();
    this.goTo(ply, "push");
    return true;
  }

  /** Gives up any change that still waits for the server. */
  cancel() {
    this.#views.cancel();
    this.#edits.cancel();
  }

  /** The main line's plies with their judgements, as far as it is still the line that was reviewed. */
  reviewed() {
    const judged = this.review?.moves ?? [];
    const line = this.root.onward();
    const parting = line.findIndex((ply, index) => ply.move !== judged[index]?.move);
    return line
      .slice(0, parting < 0 ? line.length : parting)
      .map((ply, index) => ({ ...judged[index], ply }));
  }

  /** The move number of `ply`, and who played it. @param {Ply} ply @returns {[number, Side]} */
  numberOf(ply) {
    const half = ply.depth - (this.start.split(" ")[1] === "w" ? 1 : 0);
    return [Math.floor(half / 2) + 1, half % 2 ? "black" : "white"];
  }

  /** `12.` for a move of White's, `12…` for one of Black's. @param {Ply} ply */
  labelOf(ply) {
    const [number, side] = this.numberOf(ply);
    return `${number}${side === "white" ? "." : "…"}`;
  }
}
