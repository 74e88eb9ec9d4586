/** The puzzle tab: find the one move that wins or saves the game. */

import { Channel } from "../api.js";
import { addOptions, choose, fill, find, html, onClick, part } from "../dom.js";
import { sentence, withCode } from "../notice.js";
import { turnsOf } from "./tree.js";

/** @import {Study} from "./study.js" */
/** @import {Table} from "./table.js" */
/** @import {Puzzle, Setup, View} from "./types.js" */

export class PuzzleMode {
  #theme = find("puzzle-theme", HTMLSelectElement);
  #channel = new Channel((reason) => this.#say(sentence(reason)));
  /** @type {Puzzle | null} */
  #puzzle = null;
  #seed = 0;
  #finished = false;

  /** @param {Study} study @param {Table} table @param {Setup} setup */
  constructor(study, table, setup) {
    this.study = study;
    this.table = table;
    addOptions(this.#theme, setup.themes);
    this.#theme.addEventListener("change", () => this.next());
    onClick("puzzle-next", () => this.next());
    onClick("puzzle-reveal", () => this.#finish(`The move is ${this.#puzzle?.solution}.`, ""));
  }

  fields() {
    return { theme: this.#theme.value, seed: this.#seed };
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    choose(this.#theme, fields.get("theme"));
    if (fields.has("seed")) this.#fetch(Number(fields.get("seed")), this.study.rules, "replace");
    else this.next();
  }

  leave() {
    this.#channel.cancel();
  }

  next(rules = this.study.rules) {
    this.#fetch(Math.floor(Math.random() * 1e6), rules, "push");
  }

  /** @param {string} move */
  async play(move) {
    const { study } = this;
    if (this.#finished) return study.play(move);
    if (!this.#puzzle) return false;
    /** @type {View | null} */
    const tried = await this.#channel.ask("/_page/morris/view", { ...study.line(), moves: [move] });
    const played = tried?.last?.move;
    if (played === this.#puzzle.solution) this.#finish(`✓ Solved: ${played} is the move.`, "right");
    else if (played) this.#say(`✗ ${played} is not the move. Try again.`, "wrong");
    return Boolean(played);
  }

  /** @param {View} view */
  draw(view) {
    this.table.show(view, { movable: this.#puzzle !== null, spoilers: this.#finished });
    find("puzzle-reveal", HTMLButtonElement).disabled = !this.#puzzle || this.#finished;
  }

  /** @param {number} seed @param {string} rules @param {"push" | "replace"} remember */
  async #fetch(seed, rules, remember) {
    this.#puzzle = null;
    this.#finished = false;
    this.#seed = seed;
    fill(part("puzzle-task"));
    fill(part("puzzle-themes"));
    this.#say("Looking for a puzzle…");
    if (this.study.current.view) this.draw(this.study.current.view);
    /** @type {Puzzle | null} */
    const puzzle = await this.#channel.ask("/_page/morris/puzzle", { rules, seed, theme: this.#theme.value });
    if (!puzzle || !(await this.study.load({ rules, start: puzzle.position, turns: [] }, { remember })))
      return;
    this.#puzzle = puzzle;
    fill(part("puzzle-task"), puzzle.task);
    this.#say("Only one move does it.");
    this.study.onChange("replace");
  }

  /** @param {string} message @param {string} kind */
  #finish(message, kind) {
    if (!this.#puzzle) return;
    const { root } = this.study;
    const { line, solution, themes } = this.#puzzle;
    this.#finished = true;
    root.addLine(turnsOf(line));
    this.#say(`${message}${line.length > 1 ? " Step on to see how it goes." : ""}`, kind);
    fill(
      part("puzzle-themes"),
      ...themes.map((theme) => html("span", { class: "tag" }, theme.replace("-", " "))),
    );
    this.study.goTo(root.after(solution));
  }

  /** @param {string} message */
  #say(message, kind = "") {
    fill(part("puzzle-status"), ...withCode(message)).className = `status ${kind}`;
  }
}
