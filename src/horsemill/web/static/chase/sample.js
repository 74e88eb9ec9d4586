/** A sample game, played out on the board. */

import { Channel } from "../api.js";
import { capital, counted, fill, part } from "../dom.js";
import { SIDES } from "./form.js";

/** @import {Board} from "./board.js" */
/** @import {Sample} from "./types.js" */

// A long game speeds up, so that it ends in about this time.
const WHOLE_GAME_MS = 20_000;
const SLOWEST_PLY_MS = 420;
const FASTEST_PLY_MS = 30;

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
    this.#setRunning(true);
    /** @type {Sample | null} */
    const sample = await this.#channel.ask("/_page/chase/sample", {
      ...game,
      seed: Math.floor(Math.random() * 1e9),
    });
    if (!sample) return this.#setRunning(false);
    for (const side of SIDES) this.board.place(side, sample[`${side}_start`]);
    this.#timer = setTimeout(() => this.#step(sample, 0), SLOWEST_PLY_MS);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#setRunning(false);
    fill(part("sample-status"));
  }

  /** @param {Sample} sample @param {number} ply */
  #step(sample, ply) {
    const { moves, winner } = sample;
    if (ply === moves.length) {
      const plies = counted(ply, "ply", "plies");
      if (winner) this.board.markCapture(moves[ply - 1].target);
      fill(
        part("sample-status"),
        winner ? `${capital(winner)} wins after ${plies}` : `Undecided after ${plies}`,
      );
      return this.#setRunning(false);
    }
    const pace = Math.min(SLOWEST_PLY_MS, Math.max(FASTEST_PLY_MS, WHOLE_GAME_MS / moves.length));
    this.board.move(moves[ply].side, moves[ply].target, 0.7 * pace);
    fill(part("sample-status"), `Ply ${ply + 1}`);
    this.#timer = setTimeout(() => this.#step(sample, ply + 1), pace);
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.running = running;
    fill(part("sample"), running ? "Stop" : "Play a sample game");
  }
}
