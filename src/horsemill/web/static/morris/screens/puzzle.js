/** The Puzzles tab: find the move that saves a game, or win it move by move. The server grades every move. */

import { Channel } from "../../api.js";
import { addOptions, choose, fill, find, html, onClick, part } from "../../dom.js";
import { sentence, withCode } from "../../notice.js";
import { REPLY_PAUSE_MS } from "../board/table.js";
import { Game } from "../game/game.js";
import { movesOf } from "../game/tree.js";
import { Screen } from "../screen.js";
import { saveWhenMade } from "./sheet.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {Grade, Header, Puzzle, View} from "../types.js" */
/**
 * What the screen waits for. It is part of the value, so a reload or a change of tab only delays it.
 * @typedef {{route: "puzzle" | "grade" | "answer", body: object}} Question
 */
/**
 * @typedef {object} Solving
 * @property {Puzzle | null} puzzle
 * @property {KeptGame | null} game the moves made so far
 * @property {boolean} finished
 * @property {string | null} reply the defence, which is played after a pause
 * @property {{text: string, kind: string}} status
 * @property {Question | null} question
 * @property {string} theme of the next puzzle
 */

/** @extends {Screen<Solving>} */
export class Puzzles extends Screen {
  beginning = "New puzzle";
  #theme = find("puzzle-theme", HTMLSelectElement);
  #channel = new Channel(({ message }) => {
    this.change({ question: null, status: { text: sentence(message), kind: "wrong" } });
  });
  /** @type {Question | null} */
  #asking = null;
  #timer = 0;

  /** @param {Desk} desk */
  constructor(desk) {
    const unset = { puzzle: null, game: null, finished: false, reply: null, question: null };
    super(desk, "puzzle", { ...unset, status: { text: "", kind: "" }, theme: "" });
    addOptions(this.#theme, desk.setup.themes);
    this.#theme.addEventListener("change", () => {
      this.change({ theme: this.#theme.value });
      if (!this.#isUnderWay()) this.begin();
    });
    onClick("puzzle-next", () => this.begin());
    onClick("puzzle-reveal", () => this.#ask("answer", this.#attempt(), "Looking up the answer…"));
    onClick("puzzle-sheet", () => saveWhenMade("puzzle-sheet", "sheet", this.#wish(), "puzzles.html"));
    onClick("puzzle-analyse", () => this.game && desk.analyse(this.game));
  }

  enter() {
    const { puzzle, question } = this.state.value;
    if (!puzzle && !question) this.begin();
  }

  begin() {
    this.#ask("puzzle", this.#wish(), "Looking for a puzzle…");
  }

  #wish() {
    const { rules, draws } = this.desk.chosen;
    return { rules, draws, seed: Math.floor(Math.random() * 1e6), theme: this.state.value.theme };
  }

  /** @param {Game} game @param {URLSearchParams} fields */
  adopt(game, fields) {
    choose(this.#theme, fields.get("theme"));
    this.change({ theme: this.#theme.value });
    const wish = { ...game.line(game.end), seed: fields.get("seed"), theme: fields.get("theme") };
    this.#ask("puzzle", wish, "Opening the puzzle…");
  }

  fields() {
    return { ...super.fields(), theme: this.state.value.theme };
  }

  leave() {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#asking = null;
  }

  /** @param {string} move */
  play(move) {
    const { game } = this;
    if (game && this.state.value.finished) this.keep(game.explore([move]));
    else if (this.#isSolversTurn()) this.#ask("grade", { ...this.#attempt(), move }, `Checking ${move}…`);
    else return false;
    return true;
  }

  draw() {
    const { puzzle, finished, status, question, theme, reply } = this.state.value;
    const themes = finished && puzzle ? puzzle.themes : [];
    this.#theme.value = theme;
    fill(part("puzzle-task"), puzzle?.task);
    fill(part("puzzle-status"), ...withCode(status.text)).className = `status ${status.kind}`;
    fill(
      part("puzzle-themes"),
      ...themes.map((name) => html("span", { class: "tag" }, name.replace("-", " "))),
    );
    find("puzzle-reveal", HTMLButtonElement).disabled = !puzzle || Boolean(question || reply);
    part("puzzle-reveal").hidden = finished;
    part("puzzle-analyse").hidden = !finished;
    if (!puzzle) this.desk.showEmptyBoard();
    if (question !== this.#asking) this.#pursue(question);
    clearTimeout(this.#timer);
    if (reply) this.#timer = setTimeout(() => this.#defend(), REPLY_PAUSE_MS);
  }

  /** @param {Game} _game @param {View} view */
  drawPosition(_game, view) {
    const { finished } = this.state.value;
    this.desk.table.show(view, { movable: finished || this.#isSolversTurn(), spoilers: finished });
  }

  #isUnderWay() {
    return !this.state.value.finished && Boolean(this.game?.root.children.length);
  }

  #isSolversTurn() {
    const { game } = this;
    const { question, reply } = this.state.value;
    return game !== null && game.current === game.end && !question && !reply;
  }

  #attempt() {
    return { puzzle: this.state.value.puzzle, played: movesOf(this.game?.root.onward() ?? []) };
  }

  /** @param {Question["route"]} route @param {object} body @param {string} text */
  #ask(route, body, text) {
    this.change({ question: { route, body }, status: { text, kind: "" } });
  }

  /** @param {Question | null} question */
  async #pursue(question) {
    this.#channel.cancel();
    this.#asking = question;
    const answer = question && (await this.#channel.ask(`/_page/morris/${question.route}`, question.body));
    if (!answer) return;
    if (question.route === "puzzle") this.#set(answer);
    else if (question.route === "grade") this.#mark(answer);
    else this.#reveal(answer.line);
  }

  /** @param {{puzzle: Puzzle, header: Header, played: string[], grade: Grade | null}} answer */
  #set({ puzzle, header, played, grade }) {
    const game = Game.from(header).explore(played).kept;
    const fresh = { puzzle, game, finished: false, reply: null, status: { text: puzzle.claim, kind: "" } };
    const act = this.#isUnderWay() && "Left a puzzle unfinished";
    // What Undo brings back must not ask for the next puzzle again.
    this.change({ question: null, status: { text: "Keep going.", kind: "" } });
    this.change(fresh, act);
    if (grade) this.#mark(grade);
  }

  /** @param {Grade} grade */
  #mark({ verdict, text, reply, move }) {
    const right = verdict === "right" || verdict === "solved";
    const status = { text: `${right ? "✓" : "✗"} ${text}`, kind: right ? "right" : "wrong" };
    const onward = right && { game: this.#extended([move])?.kept, reply, finished: verdict === "solved" };
    this.change({ question: null, status, ...onward });
  }

  #defend() {
    const { reply } = this.state.value;
    if (reply) this.change({ game: this.#extended([reply])?.kept, reply: null });
  }

  /** @param {string[]} line from the last move made to the very end */
  #reveal(line) {
    const depth = this.game?.end.depth ?? 0;
    const whole = this.#extended(line);
    const text = `The move is ${line[0]}.${line.length > 1 ? " Step on to see how it goes." : ""}`;
    const game = whole?.at(whole.root.onward()[depth]).kept;
    this.change({ question: null, game, finished: true, status: { text, kind: "" } });
  }

  /** @param {string[]} moves */
  #extended(moves) {
    return this.game?.at(this.game.end).explore(moves);
  }
}
