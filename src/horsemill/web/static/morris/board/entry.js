/** A move put together point by point. It knows no rules: it only narrows down the server's legal moves. */

/** @import {LegalMove, Stones, View} from "../types.js" */

export class Entry {
  /** @type {string | null} */
  origin = null;
  /** @type {string | null} */
  target = null;
  /** @type {string[]} */
  taken = [];

  /** @param {View} view @param {LegalMove[]} legal */
  constructor(view, legal) {
    this.view = view;
    this.legal = legal;
  }

  reset() {
    this.origin = this.target = null;
    this.taken = [];
  }

  /** @param {string} point */
  canLift(point) {
    return !this.target && this.legal.some((move) => move.origin === point);
  }

  /** The points that may be picked next, each with the moves that it leaves open. */
  choices() {
    /** @type {Map<string, LegalMove[]>} */
    const choices = new Map();
    for (const move of this.#open()) {
      for (const point of this.#nextPoints(move)) choices.set(point, [...(choices.get(point) ?? []), move]);
    }
    return choices;
  }

  /** The move, once `point` completes it. A point that leads nowhere starts afresh. @param {string} point */
  pick(point) {
    if (this.target) {
      if (this.choices().has(point)) this.taken.push(point);
      else this.reset();
    } else if (this.canLift(point)) {
      this.origin = point === this.origin ? null : point;
    } else {
      // An empty point takes a stone from the hand, or else the one stone that can reach it.
      const origins = new Set(this.#open().flatMap((move) => (move.target === point ? [move.origin] : [])));
      if (origins.has(null)) this.target = point;
      else if (origins.size === 1) [this.origin, this.target] = [[...origins][0], point];
      else this.reset();
    }
    return this.target ? this.#open().find((move) => move.captures.length === this.taken.length) : undefined;
  }

  /** The board as it looks part way through the move. @returns {Stones} */
  stones() {
    if (!this.target) return this.view.stones;
    const gone = [this.origin, ...this.taken];
    const staying = Object.entries(this.view.stones).filter(([point]) => !gone.includes(point));
    return { ...Object.fromEntries(staying), [this.target]: this.view.turn };
  }

  #open() {
    return this.legal.filter(
      (move) =>
        ((!this.origin && !this.target) || move.origin === this.origin) &&
        (!this.target || (move.target === this.target && this.#orders(move).length > 0)),
    );
  }

  /** @param {LegalMove} move */
  #orders(move) {
    return move.orders.filter((order) => this.taken.every((point, index) => order[index] === point));
  }

  /** @param {LegalMove} move */
  #nextPoints(move) {
    if (this.target) return this.#orders(move).map((order) => order[this.taken.length]);
    return [this.origin ? move.target : (move.origin ?? move.target)];
  }
}
