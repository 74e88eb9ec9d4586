/** The Endings tab: an ending to win or to hold. The page keeps the moves, and the library answers them. */

import { Channel } from "../../api.js";
import { button, fill, html } from "../../dom.js";
import { showError } from "../../notice.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {View} from "../types.js" */
/** @typedef {{verdict: string, text: string, reply?: string | null, refutation?: string[] | null}} Bout */
/**
 * @typedef {object} Drilling
 * @property {KeptGame | null} game
 * @property {{goal: string, task: string} | null} drill
 * @property {{ending: string, seed: number, rules: string, draws: object} | null} wish while a drill is sought
 * @property {string} ending
 * @property {string | null} tried the move that waits for its answer
 * @property {Bout | null} bout the latest answer
 * @property {string | null} hint
 */

const OFFERED = ["win 6v4", "win 7v4", "win 7v3", "win 3v3", "hold 3v4", "hold 3v6", "hold 4v5", "hold 3v3"];
/** @type {Record<string, string>} */
const KINDS = { wrong: "wrong", failed: "wrong", passed: "right" };

/** @extends {Screen<Drilling>} */
export class Endings extends Screen {
  beginning = "New ending";
  #task = html("p", { id: "endings-task", class: "task" });
  #status = html("p", { id: "endings-status", class: "status", role: "status" });
  #ending = html("input", { id: "endings-name", list: "endings-offered", autocomplete: "off" });
  #hint = button(() => this.#askHint(), {}, "Hint");
  #hints = new Channel();
  #channel = new Channel((refusal) => {
    showError(refusal);
    this.change({ wish: null, tried: null });
  });
  #asking = "";

  /** @param {Desk} desk */
  constructor(desk) {
    const unset = { game: null, drill: null, wish: null, tried: null, bout: null, hint: null };
    super(desk, "endings", { ...unset, ending: "win 6v4" });
    const actions = [
      button(() => this.begin(), { class: "primary" }, "New ending"),
      this.#hint,
      button(() => this.game && desk.analyse(this.game), {}, "Analyse it"),
    ];
    const offered = html(
      "datalist",
      { id: "endings-offered" },
      ...OFFERED.map((value) => html("option", { value })),
    );
    const choice = html("label", {}, html("span", {}, "Your stones against theirs"), this.#ending, offered);
    this.#ending.addEventListener("change", () => this.change({ ending: this.#ending.value }));
    this.#ending.addEventListener(
      "keydown",
      ({ key }) => key === "Enter" && this.practise(this.#ending.value),
    );
    fill(this.panel, this.#task, this.#status, html("div", { class: "row" }, ...actions), choice);
  }

  enter() {
    if (!this.game && !this.state.value.wish) this.begin();
  }

  begin() {
    this.practise(this.state.value.ending);
  }

  /** @param {string} ending @param {{rules: string, draws: object}} settings */
  practise(ending, { rules, draws } = this.desk.chosen) {
    this.change({ ending, wish: { ending, rules, draws, seed: Math.floor(Math.random() * 2 ** 31) } });
  }

  /** A bookmark has the line alone. @param {Game} game */
  adopt(game) {
    this.desk.handOver(this.desk.study.name, game);
  }

  leave() {
    this.#channel.cancel();
    this.#hints.cancel();
    this.#asking = "";
  }

  get #isUsersTurn() {
    const { wish, tried, bout } = this.state.value;
    const isOver = bout?.verdict === "passed" || bout?.verdict === "failed";
    return Boolean(this.game && this.game.current === this.game.end && !wish && !tried && !isOver);
  }

  /** @param {string} move */
  play(move) {
    if (!this.#isUsersTurn) return false;
    this.#hints.cancel();
    this.change({ tried: move, hint: null });
    return true;
  }

  draw() {
    const { drill, wish, ending, tried, bout, hint } = this.state.value;
    if (document.activeElement !== this.#ending) this.#ending.value = ending;
    this.#hint.disabled = !this.#isUsersTurn;
    fill(this.#task, wish ? "Setting up an ending…" : drill && `${drill.task}.`);
    const waiting = wish ? " " : tried ? `${tried}…` : hint && `Best is ${hint}.`;
    const sequel = bout?.refutation?.length ? ` Then: ${bout.refutation.join(" ")}.` : "";
    const said = bout && `${bout.text}${sequel}${bout.verdict === "wrong" ? " Try again." : ""}`;
    fill(this.#status, waiting || said || (drill && "Your move."));
    this.#status.className = `status ${(!waiting && KINDS[bout?.verdict ?? ""]) || ""}`;
    if (!this.game) this.desk.showEmptyBoard();
    const question = wish ?? (tried ? { ...this.#sofar(), move: tried } : null);
    if (JSON.stringify(question) === this.#asking) return;
    this.leave();
    this.#asking = JSON.stringify(question);
    if (question) (wish ? this.#setUp : this.#answer).call(this, question);
  }

  /** @param {Game} _game @param {View} view */
  drawPosition(_game, view) {
    const movable = this.#isUsersTurn;
    this.desk.table.show(view, {
      movable,
      suggested: movable ? this.state.value.hint : null,
      spoilers: false,
    });
  }

  #sofar() {
    return { ...this.game?.line(this.game.end), goal: this.state.value.drill?.goal };
  }

  /** @param {object} wish */
  async #setUp(wish) {
    const found = await this.#channel.ask("/_page/morris/drill", wish);
    if (!found) return;
    const fresh = {
      game: Game.from(found.header).kept,
      drill: found.drill,
      tried: null,
      bout: null,
      hint: null,
    };
    this.change({ wish: null });
    this.change(fresh, Boolean(this.game?.root.children.length) && "Began another ending");
  }

  /** @param {object} question */
  async #answer(question) {
    /** @type {Bout | null} */
    const bout = await this.#channel.ask("/_page/morris/spar", question);
    const { game } = this;
    const { tried } = this.state.value;
    if (!bout || !game || !tried) return;
    const moves = bout.verdict === "wrong" ? [] : [tried, ...(bout.reply ? [bout.reply] : [])];
    this.change({ game: game.at(game.end).explore(moves).kept, tried: null, bout });
  }

  async #askHint() {
    const answer = await this.#hints.ask("/_page/morris/spar", this.#sofar());
    if (answer) this.change({ hint: answer.hint });
  }
}
