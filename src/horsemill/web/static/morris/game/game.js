/** A game and a place in it. It never changes: each change gives a new one, whose `kept` a screen stores. */

import { movesOf, Ply } from "./tree.js";

/** @import {GameRecord, Header, Review, Side} from "../types.js" */
/**
 * @typedef {object} KeptGame
 * @property {string} id
 * @property {GameRecord} record
 * @property {number[]} at the route to the position on the board
 * @property {Review | null} [review]
 * @property {boolean} [reviewing] a review is wanted and has not come yet
 */

/** @type {WeakMap<KeptGame, Game>} */
const built = new WeakMap();

export class Game {
  /** @param {KeptGame} kept */
  constructor(kept) {
    const { rules, start, draws, tags = {}, comment, turns } = kept.record;
    this.kept = kept;
    /** @type {Header} */
    this.header = { rules, start, draws };
    this.tags = tags;
    this.root = new Ply(null, { move: "", comment });
    this.root.addLine(turns);
    this.current = this.root.descend(kept.at);
    /** The last ply of the main line. */
    this.end = this.root.onward().at(-1) ?? this.root;
    /** Whether the review is of this very main line. */
    this.isReviewed =
      this.end.depth === kept.review?.moves.length && this.reviewed().length === this.end.depth;
  }

  /** @param {KeptGame} kept */
  static of(kept) {
    const game = built.get(kept) ?? new Game(kept);
    built.set(kept, game);
    return game;
  }

  /** A game at its start. @param {Header & Partial<GameRecord>} record */
  static from(record) {
    return Game.of({ id: crypto.randomUUID(), record: { turns: [], ...record }, at: [] });
  }

  /** The game up to `ply`, as the server takes it. */
  line(ply = this.current) {
    return { ...this.header, moves: movesOf(ply.path()) };
  }

  /** A game of its own that has only the moves up to `ply`, and stands after them. */
  upTo(ply = this.current) {
    return Game.from(this.header).explore(movesOf(ply.path()));
  }

  /** Whether the record says how the game ended. */
  get hasResult() {
    return (this.tags.Result ?? "*") !== "*";
  }

  /** @param {Partial<KeptGame>} changes */
  with(changes) {
    return Game.of({ ...this.kept, ...changes });
  }

  /** @param {Record<string, string>} tags */
  tagged(tags) {
    return this.with({ record: { ...this.kept.record, tags: { ...this.tags, ...tags } } });
  }

  /** @param {Ply} ply */
  at(ply) {
    return this.with({ at: ply.route() });
  }

  /** After some moves, of which the new ones are added. A game that has a result keeps it. @param {string[]} moves */
  explore(moves) {
    return this.#edit((copy) =>
      moves.reduce((ply, move) => copy.#branchPoint(ply).after(move), copy.current),
    );
  }

  /** With the main line running through the position on the board. */
  promote() {
    return this.#edit(({ current }) => {
      current.promote();
      return current;
    });
  }

  /** Without the move on the board and all that follows it. */
  cut() {
    return this.#edit(({ current }) => {
      current.detach();
      return current.parent ?? current;
    });
  }

  /** Play past a recorded end goes into a variation that repeats the last move, as in PGN. @param {Ply} ply */
  #branchPoint(ply) {
    if (ply !== this.end || !ply.parent || !this.hasResult) return ply;
    return ply.alternatives().find(({ move }) => move === ply.move) ?? ply.parent.add({ move: ply.move });
  }

  /** @param {(copy: Game) => Ply} change alters the copy's tree, and gives the place to stand */
  #edit(change) {
    const copy = new Game(this.kept);
    const at = change(copy).route();
    const { Result: _, Termination: __, ...lasting } = this.tags;
    const sameGame = String(movesOf(copy.root.onward())) === String(movesOf(this.root.onward()));
    const turns = copy.root.children[0]?.turns() ?? [];
    return this.with({ at, record: { ...this.kept.record, turns, tags: sameGame ? this.tags : lasting } });
  }

  /** The main line's plies with their judgements, as far as it is still the line that was reviewed. */
  reviewed() {
    const judged = this.kept.review?.moves ?? [];
    const line = this.root.onward();
    const parting = line.findIndex((ply, index) => ply.move !== judged[index]?.move);
    return line
      .slice(0, parting < 0 ? line.length : parting)
      .map((ply, index) => ({ ...judged[index], ply }));
  }

  /** The move number of `ply`, and who played it. @param {Ply} ply @returns {[number, Side]} */
  numberOf(ply) {
    const half = ply.depth - (this.header.start.split(" ")[1] === "w" ? 1 : 0);
    return [Math.floor(half / 2) + 1, half % 2 ? "black" : "white"];
  }

  /** `12.` for a move of White's, `12…` for one of Black's. @param {Ply} ply */
  labelOf(ply) {
    const [number, side] = this.numberOf(ply);
    return `${number}${side === "white" ? "." : "…"}`;
  }
}
