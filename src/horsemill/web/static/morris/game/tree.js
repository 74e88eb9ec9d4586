/** A game with its variations. The first child of each node continues its line. */

/** @import {Turn} from "../types.js" */

export class Ply {
  depth = 0;
  /** @type {Ply[]} */
  children = [];

  /** @param {Ply | null} parent @param {Turn} turn */
  constructor(parent, { move, comment = "", preface = "", nags = [] }) {
    this.parent = parent;
    this.move = move;
    this.comment = comment;
    this.preface = preface;
    this.nags = nags;
    if (parent) this.depth = parent.depth + 1;
  }

  /** The child that `move` leads to, added if it is new. @param {string} move */
  after(move) {
    return this.children.find((child) => child.move === move) ?? this.add({ move });
  }

  /** @param {Turn} turn */
  add(turn) {
    const child = new Ply(this, turn);
    this.children.push(child);
    return child;
  }

  /** @param {Turn[]} turns */
  addLine(turns) {
    /** @type {Ply} */
    let ply = this;
    for (const turn of turns) {
      const next = ply.add(turn);
      for (const variation of turn.variations ?? []) ply.addLine(variation);
      ply = next;
    }
  }

  /** The ply that these moves lead to, if they are all there. @param {string[]} moves @returns {Ply | undefined} */
  find(moves) {
    /** @type {Ply[]} */
    let reached = [this];
    for (const move of moves) {
      reached = reached.flatMap((ply) => ply.children.filter((child) => child.move === move));
    }
    return reached[0];
  }

  /** The plies from the first move to this one. */
  path() {
    const plies = [];
    for (let ply = /** @type {Ply} */ (this); ply.parent; ply = ply.parent) plies.push(ply);
    return plies.reverse();
  }

  /** Which child is taken at each of those. Moves would not do, since two variations may start alike. */
  route() {
    return this.path().map((ply) => ply.parent?.children.indexOf(ply) ?? 0);
  }

  /** @param {number[]} route */
  descend(route) {
    return route.reduce((ply, index) => ply.children[index] ?? ply, /** @type {Ply} */ (this));
  }

  /** The plies that follow, to the end of the line. */
  onward() {
    const plies = [];
    for (let ply = this.children[0]; ply; ply = ply.children[0]) plies.push(ply);
    return plies;
  }

  /** The moves that could be played instead, if this one is the first choice. @returns {Ply[]} */
  alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** The line that starts with this move, without its empty fields. @returns {Turn[]} */
  turns() {
    return [this, ...this.onward()].map((ply) => {
      const { move, comment, preface, nags } = ply;
      const variations = ply.alternatives().map((other) => other.turns());
      const given = Object.entries({ comment, preface, nags, variations }).filter(([, each]) => each.length);
      return { move, ...Object.fromEntries(given) };
    });
  }

  isOnMainLine() {
    return this.route().every((index) => index === 0);
  }

  promote() {
    for (const ply of this.path()) {
      ply.detach();
      ply.parent?.children.unshift(ply);
    }
  }

  detach() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }
}

/** @param {Ply[]} plies */
export const movesOf = (plies) => plies.map((ply) => ply.move);
