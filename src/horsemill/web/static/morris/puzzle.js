/** The puzzle tab: find the move that saves a game, or win it move by move against the best defence. */

import { Channel } from "../api.js";
import { addOptions, choose, fill, find, html, onClick, part } from "../dom.js";
import { sentence, withCode } from "../notice.js";
import { REPLY_PAUSE_MS } from "./table.js";
import { analysisPath } from "./values.js";

/** @import {Study} from "./study.js" */
/** @import {Table} from "./table.js" */
/** @import {Analysis, Puzzle, Setup, View} from "./types.js" */

const CHECK_SECONDS = 0.5;

export class PuzzleMode {
  #theme = find("puzzle-theme", HTMLSelectElement);
  #channel = new Channel(({ message: reason }) => this.#say(sentence(reason)));
  /** @type {Puzzle | null} */
  #puzzle = null;
  /** The solution from its first move, as the solver has steered it. @type {string[]} */
  #line = [];
  #seed = 0;
  #timer = 0;
  #finished = false;

  /** @param {Study} study @param {Table} table @param {Setup} setup */
  constructor(study, table, setup) {
    this.study = study;
    this.table = table;
    addOptions(this.#theme, setup.themes);
    this.#theme.addEventListener("change", () => this.next());
    onClick("puzzle-next", () => this.next());
    onClick("puzzle-reveal", () => this.#reveal());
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
    clearTimeout(this.#timer);
    this.#channel.cancel();
  }

  next(rules = this.study.rules) {
    this.#fetch(Math.floor(Math.random() * 1e6), rules, "push");
  }

  /** @param {string} move */
  async play(move) {
    const { study } = this;
    if (this.#finished) return study.play(move);
    if (!this.#isSolversTurn()) return false;
    const from = study.current;
    const game = study.line();
    /** @type {View | null} */
    const view = await this.#channel.ask("/_page/morris/view", { ...game, moves: [...game.moves, move] });
    if (!view?.last) return false;
    const played = view.last.move;
    const onward =
      played === this.#line[from.depth]
        ? this.#line.slice(from.depth + 1)
        : await this.#checkDeparture(played, view, from.depth);
    if (!onward || study.current !== from) return true;
    this.#line = [...game.moves, played, ...onward];
    if (onward.length > 1) this.#say(`✓ ${played} is right. Keep going.`, "right");
    else this.#finish(`✓ Solved with ${played}.`, "right");
    from.after(played).view = view;
    study.goTo(from.after(played));
    return true;
  }

  /** @param {View} view */
  draw(view) {
    const { study } = this;
    const { current } = study;
    clearTimeout(this.#timer);
    if (this.#isUnderWay() && !this.#isSolversTurn()) {
      this.#timer = setTimeout(() => study.goTo(current.after(this.#line[current.depth])), REPLY_PAUSE_MS);
    }
    this.table.show(view, { movable: this.#finished || this.#isSolversTurn(), spoilers: this.#finished });
    find("puzzle-reveal", HTMLButtonElement).disabled = !this.#puzzle || this.#finished;
  }

  /** Whether the board shows the latest position of a puzzle that is still open. */
  #isUnderWay() {
    const { children, depth } = this.study.current;
    return this.#puzzle !== null && !this.#finished && children.length === 0 && depth < this.#line.length;
  }

  #isSolversTurn() {
    return this.#isUnderWay() && this.study.current.depth % 2 === 0;
  }

  /**
   * How the game goes on after a move off the line, if that wins as fast. Otherwise says what is wrong with it.
   * @param {string} move @param {View} reached @param {number} depth the plies played before it
   */
  async #checkDeparture(move, reached, depth) {
    /** @type {Analysis | null} */
    const reply = await this.#channel.ask(analysisPath(reached, this.study.rules, CHECK_SECONDS));
    if (!reply) return null;
    const allowed = (this.#puzzle?.plies ?? 0) - depth;
    if (reply.value === "loss" && reply.plies !== null && reply.plies < allowed) return reply.line;
    const faults = { loss: "wins too, but look for the fastest way", draw: "only draws", win: "loses" };
    this.#say(`✗ ${move} ${reply.value ? faults[reply.value] : "is not the move"}. Try again.`, "wrong");
    return null;
  }

  #reveal() {
    const { study } = this;
    const played = study.root.onward().length;
    const next = played + (played % 2);
    const more = next + 1 < this.#line.length ? " Step on to see how it goes." : "";
    this.#channel.cancel();
    this.#finish(`The move is ${this.#line[next]}.${more}`, "");
    study.follow(this.#line);
    study.goTo(study.follow(this.#line.slice(0, next + 1)));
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
    this.#line = puzzle.line;
    fill(part("puzzle-task"), puzzle.task);
    this.#say("Only one move does it.");
    this.study.onChange("replace");
  }

  /** @param {string} message @param {string} kind */
  #finish(message, kind) {
    const themes = this.#puzzle?.themes ?? [];
    this.#finished = true;
    this.#say(message, kind);
    fill(
      part("puzzle-themes"),
      ...themes.map((theme) => html("span", { class: "tag" }, theme.replace("-", " "))),
    );
  }

  /** @param {string} message */
  #say(message, kind = "") {
    fill(part("puzzle-status"), ...withCode(message)).className = `status ${kind}`;
  }
}
