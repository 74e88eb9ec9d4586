/** The board in play: the move under way, the values on it, and the two players beside it. */

import { capital, counted, fill, html, part } from "../../dom.js";
import { kindOf, longValue, shortValue } from "../values.js";
import { Entry } from "./entry.js";
import { areJoined } from "./geometry.js";

/** @import {Badge, Board} from "./board.js" */
/** @import {Analysis, LegalMove, Side, View} from "../types.js" */

// An instant reply would hide the user's own move.
export const REPLY_PAUSE_MS = 350;

export class Table {
  /** @type {Entry | null} */
  #entry = null;
  /** @type {Pick<Analysis, "best" | "moves"> | null} */
  #analysis = null;
  /** @type {string | null | undefined} */
  #suggested = null;
  #spoilers = true;
  /** @type {string[]} */
  #marks = [];
  /** Set while a finished move waits for the server. */
  #sent = false;

  /** @param {Board} board @param {(move: string) => Promise<unknown>} play */
  constructor(board, play) {
    this.board = board;
    this.play = play;
  }

  /**
   * @param {View} view
   * @param {object} options
   * @param {boolean} options.movable
   * @param {Pick<Analysis, "best" | "moves"> | null} [options.analysis] the values to put on the board
   * @param {string | null} [options.suggested] the move to point out
   * @param {boolean} [options.spoilers] whether double mills are shown
   * @param {string[]} [options.marks] points to draw the eye to
   */
  show(view, { movable, analysis = null, suggested = analysis?.best, spoilers = true, marks = [] }) {
    const legal = movable ? view.legal : [];
    if (this.#entry?.view !== view || this.#entry.legal.length !== legal.length) {
      this.#entry = new Entry(view, legal);
      this.#sent = false;
    }
    this.#analysis = analysis;
    this.#suggested = suggested;
    this.#spoilers = spoilers;
    this.#marks = marks;
    this.#draw();
  }

  /** Takes no input until the next position is shown. */
  freeze() {
    this.#entry = null;
  }

  cancel() {
    this.#sent = false;
    this.#entry?.reset();
    this.#draw();
  }

  /** Points at a move, or at the suggested one again. @param {string | null | undefined} move */
  point(move = this.#suggested) {
    const entry = this.#entry;
    this.board.suggest(entry?.target ? null : entry?.view.legal.find((legal) => legal.move === move));
  }

  /** @param {string} point */
  canLift(point) {
    return this.#entry?.canLift(point) ?? false;
  }

  /** @param {string} point */
  lift(point) {
    if (this.#entry?.origin !== point) this.tap(point);
  }

  /** @param {string} from @param {string | null} to */
  drop(from, to) {
    if (to === from) this.#draw();
    else if (to && this.#entry?.origin === from && this.#entry.choices().has(to)) this.tap(to);
    else this.cancel();
  }

  /** @param {string} point */
  async tap(point) {
    const entry = this.#entry;
    if (!entry || this.#sent) return;
    const move = entry.pick(point);
    this.#sent = Boolean(move);
    this.#draw();
    if (!move) return;
    await this.play(move.move);
    if (this.#entry === entry) this.cancel();
  }

  #draw() {
    const entry = this.#entry;
    if (!entry) return;
    const { view, origin, target } = entry;
    const choices = this.#sent ? new Map() : entry.choices();
    this.board.draw({
      board: view.board,
      stones: entry.stones(),
      marks: this.#marks,
      last: target ? { origin, target, captures: entry.taken } : view.last,
      mills: target ? [] : view.mills,
      doubleMills: target || !this.#spoilers ? [] : view.double_mills,
      selected: target ? null : origin,
      choices: origin || target ? [...choices.keys()] : [],
      badges: [...choices].flatMap(([point, moves]) => this.#badges(entry, point, moves)),
    });
    this.point();
    drawPlayers(view.hands, view.ending ? null : view.turn, this.#prompt(entry, choices));
  }

  /**
   * A stone that slides has a badge on each of its lines. One that flies has its best value until it is
   * picked, and so has every stone while the points next to it show the values of placing there.
   * @param {Entry} entry @param {string} point @param {LegalMove[]} moves @returns {Badge[]}
   */
  #badges(entry, point, moves) {
    const targets = [...new Set(moves.map((move) => move.target))];
    const flies = !targets.every((target) => areJoined(entry.view.board, point, target));
    const placing = entry.legal.some((move) => !move.origin);
    if (!entry.canLift(point) || flies || placing) return this.#bestOf(moves, { point });
    return targets.flatMap((toward) => {
      const slides = moves.filter((move) => move.target === toward);
      return this.#bestOf(slides, { point, toward });
    });
  }

  /** @param {LegalMove[]} moves @param {{point: string, toward?: string}} place @returns {Badge[]} */
  #bestOf(moves, place) {
    const best = this.#analysis?.moves.find((valued) => moves.some(({ move }) => move === valued.move));
    if (!best) return [];
    const title = `${best.move}: ${longValue(best)} (${best.value ? "proven" : "estimate"})`;
    return [{ ...place, text: shortValue(best), kind: kindOf(best), title }];
  }

  /** @param {Entry} entry @param {Map<string, LegalMove[]>} choices */
  #prompt(entry, choices) {
    const [moves] = choices.values();
    if (!entry.target || !moves) return "to move";
    if (entry.taken.length) return "Take one more stone";
    return moves[0].captures.length > 1 ? "Two mills! Take two stones" : "Mill! Take a stone";
  }
}

/** @param {Record<Side, number>} hands @param {Side | null} turn */
export function drawPlayers(hands, turn, prompt = "to move") {
  for (const side of /** @type {Side[]} */ (["white", "black"])) {
    const hand = part(`${side}-hand`);
    fill(hand, ...Array.from({ length: hands[side] }, () => html("i", { class: `chip ${side}` })));
    hand.title = hand.ariaLabel = `${capital(side)} has ${counted(hands[side], "stone")} in hand`;
    fill(part(`${side}-prompt`), side === turn && prompt);
  }
}
