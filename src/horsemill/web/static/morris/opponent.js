/** The play tab: a game against the engine. */

import { Channel } from "../api.js";
import { addOptions, choose, fill, find, onClick, part } from "../dom.js";
import { showError } from "../notice.js";
import { REPLY_PAUSE_MS } from "./table.js";
import { turnsOf } from "./tree.js";

/** @import {Study} from "./study.js" */
/** @import {Table} from "./table.js" */
/** @import {Ply} from "./tree.js" */
/** @import {Setup, View} from "./types.js" */

export class PlayMode {
  #side = find("play-side", HTMLSelectElement);
  #level = find("play-level", HTMLSelectElement);
  #replies = new Channel((reason) => {
    showError(reason);
    fill(part("play-status"), "The engine could not move.");
  });
  #hints = new Channel();
  #timer = 0;
  /** @type {Ply | null} */
  #answering = null;
  /** Where the engine was told to take over, even if the game already goes on from there. @type {Ply | null} */
  #handedOver = null;
  /** @type {{ply: Ply, move: string} | null} */
  #hint = null;

  /** @param {Study} study @param {Table} table @param {Setup} setup */
  constructor(study, table, setup) {
    this.study = study;
    this.table = table;
    addOptions(this.#level, setup.levels);
    this.#level.selectedIndex = 1;
    for (const select of [this.#side, this.#level]) {
      select.addEventListener("change", () => {
        this.leave();
        this.#handedOver = study.current;
        study.onChange("replace");
      });
    }
    onClick("play-new", () => study.load({ rules: study.rules, start: setup.start, turns: [] }));
    onClick("play-back", () => this.#takeBack());
    onClick("play-hint", () => this.#askHint());
  }

  fields() {
    return { side: this.#side.value, level: this.#level.value };
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    const toMove = this.#isOwnGame() ? null : this.study.current.view?.turn;
    choose(this.#side, fields.get("side") ?? toMove ?? null);
    choose(this.#level, fields.get("level"));
  }

  leave() {
    clearTimeout(this.#timer);
    this.#replies.cancel();
    this.#hints.cancel();
    this.#answering = null;
  }

  names() {
    const engine = `horsemill (${this.#level.value})`;
    return this.#side.value === "white" ? { White: "You", Black: engine } : { White: engine, Black: "You" };
  }

  /** @param {string} move */
  async play(move) {
    const { view } = this.study.current;
    return view !== null && this.#isUsersTurn(view) && this.#commit(move);
  }

  /** @param {View} view */
  draw(view) {
    const ply = this.study.current;
    const usersTurn = this.#isUsersTurn(view);
    const enginesTurn = !usersTurn && !view.ending && (ply.children.length === 0 || ply === this.#handedOver);
    if (this.#answering !== ply) this.leave();
    if (enginesTurn && !this.#answering) {
      this.#answering = ply;
      this.#timer = setTimeout(() => this.#reply(), REPLY_PAUSE_MS);
    }
    this.table.show(view, {
      movable: usersTurn,
      suggested: this.#hint?.ply === ply ? this.#hint.move : null,
    });
    const waiting = enginesTurn ? "The engine is thinking…" : "An earlier position. Step on, or take back.";
    const status = view.ending ? this.#outcome(view.ending) : usersTurn ? "Your move." : waiting;
    fill(part("play-status"), status);
    find("play-hint", HTMLButtonElement).disabled = !usersTurn;
    find("play-back", HTMLButtonElement).disabled = !this.#usersLastMove();
  }

  /** @param {NonNullable<View["ending"]>} ending */
  #outcome({ winner, reason }) {
    const verdict = winner === this.#side.value ? "You win" : "You lose";
    return `${winner ? verdict : "A draw"}: ${reason}.`;
  }

  /** @param {View} view */
  #isUsersTurn(view) {
    return !view.ending && view.turn === this.#side.value;
  }

  #isOwnGame() {
    return Object.entries(this.names()).every(([tag, name]) => this.study.tags[tag] === name);
  }

  /** The first move played in someone else's game starts a new one, and leaves theirs as it was. @param {string} move */
  async #commit(move) {
    const { study } = this;
    const own = this.#isOwnGame();
    this.#handedOver = null;
    if (!(await study.play(move, own))) return false;
    if (own) return true;
    const { moves, ...start } = study.line();
    const record = { ...start, tags: this.names(), turns: turnsOf(moves) };
    return study.load(record, { path: moves, remember: "replace" });
  }

  async #reply() {
    const answer = await this.#replies.ask("/_page/morris/reply", {
      ...this.study.line(),
      level: this.#level.value,
    });
    if (answer) this.#commit(answer.move);
  }

  async #askHint() {
    const ply = this.study.current;
    const answer = await this.#hints.ask("/_page/morris/reply", this.study.line());
    if (!answer) return;
    this.#hint = { ply, move: answer.move };
    this.study.onChange("replace");
    fill(part("play-status"), `Try ${answer.move}.`);
  }

  #usersLastMove() {
    return this.study.current.path().findLast((ply) => this.study.numberOf(ply)[1] === this.#side.value);
  }

  #takeBack() {
    const ply = this.#usersLastMove();
    if (this.#isOwnGame()) ply?.detach();
    this.study.goTo(ply?.parent, "push");
  }
}
