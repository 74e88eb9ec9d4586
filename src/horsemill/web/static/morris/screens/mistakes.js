/** Puzzles made from the mistakes in the open games. The server sends each with its words for every move. */

import { Channel } from "../../api.js";
import { fill, find, html, onClick, part } from "../../dom.js";
import { sentence } from "../../notice.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";
import { saveWhenMade } from "./sheet.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {MistakePuzzle, View} from "../types.js" */
/**
 * @typedef {object} Practice
 * @property {MistakePuzzle[]} puzzles
 * @property {number} index
 * @property {KeptGame | null} game
 * @property {boolean} finished whether the puzzle on the board is
 * @property {{text: string, kind: string}} status
 * @property {string} player whose mistakes; empty for both sides'
 * @property {boolean} collecting
 */

const INVITATION = "Paste or drop your games here, or open them in Analyse.";

/** @extends {Screen<Practice>} */
export class Mistakes extends Screen {
  #player = find("own-player", HTMLSelectElement);
  #channel = new Channel(({ message }) => {
    this.#asking = false;
    this.change({ collecting: false, status: { text: sentence(message), kind: "wrong" } });
  });
  #asking = false;

  /** @param {Desk} desk */
  constructor(desk) {
    const unset = { puzzles: [], index: 0, game: null, finished: false, collecting: false };
    super(desk, "own", { ...unset, player: "", status: { text: INVITATION, kind: "" } });
    this.tab = "puzzle";
    this.#player.addEventListener("change", () => this.#collect(this.#player.value));
    onClick("puzzle-own", () => desk.show(this.name));
    onClick("own-close", () => desk.show(this.tab));
    onClick("own-collect", () => this.#collect(this.state.value.player));
    onClick("own-next", () =>
      this.change(this.#setting(this.state.value.puzzles, this.state.value.index + 1)),
    );
    onClick("own-reveal", () => this.#finish(null));
    onClick("own-sheet", () => saveWhenMade("own-sheet", "mistake_sheet", this.#question(), "mistakes.html"));
  }

  enter() {
    if (this.isBlank && this.desk.games().length) this.#collect(this.#regular());
  }

  /** @param {Game[]} games */
  receive(games) {
    this.desk.study.add(games);
    this.#collect(this.#regular());
  }

  begin() {
    this.desk.analyse(this.desk.newGame());
  }

  /** The games are not in the address, so it names the screen alone. */
  fields() {
    return {};
  }

  leave() {
    this.#channel.cancel();
    this.#asking = false;
  }

  /** @param {string} move */
  play(move) {
    const { puzzles, index, finished } = this.state.value;
    const objection = puzzles[index].objections[move];
    if (finished && this.game) this.keep(this.game.explore([move]));
    else if (objection) this.change({ status: { text: `✗ ${objection}`, kind: "wrong" } });
    else this.#finish(move);
    return true;
  }

  draw() {
    const { puzzles, index, finished, status, player, collecting } = this.state.value;
    const puzzle = puzzles.at(index);
    const names = [...new Set([player, ...this.desk.players().keys()])].filter(Boolean);
    const options = names.map((value) => html("option", { value }, value));
    fill(this.#player, html("option", { value: "" }, "Both sides"), ...options).value = player;
    fill(part("own-task"), puzzle?.task);
    fill(part("own-origin"), puzzle && `${index + 1} of ${puzzles.length}, from ${puzzle.origin}`);
    fill(part("own-status"), status.text).className = `status ${status.kind}`;
    find("own-next", HTMLButtonElement).disabled = puzzles.length < 2;
    find("own-reveal", HTMLButtonElement).disabled = !puzzle || finished;
    for (const id of ["own-collect", "own-sheet"])
      find(id, HTMLButtonElement).disabled = !this.desk.games().length;
    if (!puzzle) this.desk.showEmptyBoard();
    if (collecting && !this.#asking) this.#pursue();
  }

  /** @param {Game} _game @param {View} view */
  drawPosition(_game, view) {
    this.desk.table.show(view, { movable: true, spoilers: this.state.value.finished });
  }

  /** The one player with the most games, who is likely the user. */
  #regular() {
    const [first, second] = this.desk.players();
    return first && first[1] > (second?.[1] ?? 0) ? first[0] : "";
  }

  #question() {
    return { games: this.desk.games(), player: this.state.value.player };
  }

  /** @param {string} player */
  #collect(player) {
    this.leave();
    this.change({ player, collecting: true, status: { text: "Reviewing the open games…", kind: "" } });
  }

  async #pursue() {
    this.#asking = true;
    const answer = await this.#channel.ask("/_page/morris/mistakes", this.#question(), (_, fraction) => {
      fill(part("own-status"), `Reviewing the open games: ${Math.round(100 * fraction)}%`);
    });
    if (!answer) return;
    this.#asking = false;
    this.change({ collecting: false, status: { text: "Your move.", kind: "" } });
    this.change(
      this.#setting(answer.puzzles, 0),
      this.state.value.index > 0 && "Collected the mistakes again",
    );
  }

  /** @param {MistakePuzzle[]} puzzles @param {number} wanted @returns {Partial<Practice>} */
  #setting(puzzles, wanted) {
    const index = wanted % puzzles.length;
    const game = Game.from(puzzles[index].header).kept;
    return { puzzles, index, game, finished: false, status: { text: "Your move.", kind: "" } };
  }

  /** @param {string | null} solvedWith */
  #finish(solvedWith) {
    const { puzzles, index } = this.state.value;
    const { header, line, lesson } = puzzles[index];
    const whole = Game.from(header).explore(line);
    const game = whole.at(whole.root).explore([solvedWith ?? line[0]]).kept;
    const status = solvedWith ? { text: `✓ ${lesson}`, kind: "right" } : { text: lesson, kind: "" };
    this.change({ game, finished: true, status });
  }
}
