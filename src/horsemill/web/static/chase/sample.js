/** A sample game, played out on the board. The pieces then go back to their starts. */

import { Channel } from "../api.js";
import { capital, counted, fill, part } from "../dom.js";

/** @import {Board} from "./board.js" */
/** @import {Sample} from "./types.js" */

// A long game speeds up, so that it ends in about this time.
const WHOLE_GAME_MS = 20_000;
const SLOWEST_PLY_MS = 420;
const FASTEST_PLY_MS = 30;
const LAST_POSITION_MS = 1500;

export class SamplePlayer {
  running = false;
  #channel = new Channel();
  #timer = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {object} game */
  async start(game) {
    this.stop();
    this.#setRunning(true);
    const seed = Math.floor(Math.random() * 1e9);
    /** @type {Sample | null} */
    const sample = await this.#channel.ask("/_page/chase/sample", { ...game, seed });
    if (!sample) return this.#setRunning(false);
    this.board.place(sample.starts);
    this.#timer = setTimeout(() => this.#step(sample, 0), SLOWEST_PLY_MS);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#setRunning(false);
    this.board.reset();
    fill(part("sample-status"));
  }

  /** @param {Sample} sample @param {number} index */
  #step(sample, index) {
    const { moves, winner } = sample;
    if (index === moves.length) {
      const { ply, target } = moves[index - 1];
      const plies = counted(ply, "ply", "plies");
      if (winner) this.board.markEnd(target);
      fill(
        part("sample-status"),
        winner ? `${capital(winner)} wins after ${plies}` : `Undecided after ${plies}`,
      );
      this.#timer = setTimeout(() => this.board.reset(), LAST_POSITION_MS);
      return this.#setRunning(false);
    }
    const { piece, target, ply } = moves[index];
    const pace = Math.min(SLOWEST_PLY_MS, Math.max(FASTEST_PLY_MS, WHOLE_GAME_MS / moves.length));
    this.board.move(piece, target, 0.7 * pace);
    fill(part("sample-status"), `Ply ${ply}`);
    const together = moves[index + 1]?.ply === ply;
    this.#timer = setTimeout(() => this.#step(sample, index + 1), together ? 0 : pace);
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.running = running;
    fill(part("sample"), running ? "Stop" : "Play a sample game");
  }
}
