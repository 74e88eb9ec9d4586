/** The Analyse tab: the open games, each with its own variations, review and place. Opening one closes none. */

import { counted, fill, find, html, onClick, part } from "../../dom.js";
import { Game } from "../game/game.js";
import { movesOf } from "../game/tree.js";
import { Screen } from "../screen.js";
import { ReviewPanel } from "./review-panel.js";
import { ValuesPanel } from "./values-panel.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {GameRecord, View} from "../types.js" */
/** @typedef {{games: KeptGame[], shown: string, values: boolean}} Shelf */

const MOST_GAMES = 1000;
// A review is many times the size of its game, and can be made again.
const MOST_REVIEWS = 12;

/** @extends {Screen<Shelf>} */
export class Study extends Screen {
  #picker = find("games", HTMLSelectElement);
  #listed = "";

  /** @param {Desk} desk */
  constructor(desk) {
    super(desk, "analyse", { games: [desk.newGame().kept], shown: "", values: true });
    this.values = new ValuesPanel(this);
    this.review = new ReviewPanel(this);
    this.#picker.addEventListener("change", () => this.returnTo(this.#picker.value));
    onClick("new-game", () => this.begin());
    onClick("games-close", () => this.#close([this.game.kept]));
    onClick("games-close-all", () => this.#close(this.state.value.games));
    onClick("play-here", () => desk.handOver("play", this.game.upTo()));
    onClick("line-delete", () => {
      const { game } = this;
      this.keep(game.cut(), `Deleted from ${game.labelOf(game.current)} ${game.current.move} on`);
    });
    onClick("line-promote", () => this.keep(this.game.promote(), "Made the variation the main line"));
    this.refit = (/** @type {GameRecord} */ record) => {
      const { review, reviewing } = this.game.kept;
      const game = this.game.with({ record, review: null, reviewing: Boolean(review || reviewing) });
      this.keep(game, "Changed the game’s rules");
    };
  }

  /** @returns {Game} */
  get game() {
    const { games, shown } = this.state.value;
    return Game.of(games.find(({ id }) => id === shown) ?? games[0]);
  }

  /** @param {Game} game @param {string} [act] */
  keep({ kept }, act) {
    const games = this.state.value.games.map((other) => (other.id === kept.id ? kept : other));
    const spared = games.filter((other) => other.review && other !== kept).slice(0, 1 - MOST_REVIEWS);
    const lighter = (/** @type {KeptGame} */ other) => ({ ...other, review: null, reviewing: true });
    this.change({ games: games.map((other) => (spared.includes(other) ? lighter(other) : other)) }, act);
  }

  /** Opens games, and shows the first. One that is open already is not opened twice. @param {Game[]} opened */
  add(opened) {
    const games = this.state.value.games.filter((kept) => !this.#isEmpty(kept));
    const known = new Map(games.map((kept, index) => [JSON.stringify(kept.record), index]));
    const ids = opened.map(({ kept }) => {
      const index = known.get(JSON.stringify(kept.record));
      if (index === undefined) return games[games.push(kept) - 1].id;
      const reviewing = !games[index].review && (kept.reviewing || games[index].reviewing);
      games[index] = { ...games[index], at: kept.at, reviewing };
      return games[index].id;
    });
    const closed = games.splice(0, games.length - MOST_GAMES).length;
    this.change({ games, shown: ids[0] }, closed > 0 && `Closed the oldest ${counted(closed, "game")}`);
  }

  /** @param {Game} game */
  adopt(game) {
    const header = JSON.stringify(game.header);
    for (const open of [this.game, ...this.state.value.games.map((kept) => Game.of(kept))]) {
      const end = JSON.stringify(open.header) === header && open.root.find(movesOf(game.root.onward()));
      // A bookmark has one bare line, and an open game that has this line has all else too.
      if (!end || end.children.length || !isBare(game.kept.record)) continue;
      this.keep(open.at(end.path()[game.current.depth - 1] ?? open.root));
      return this.returnTo(open.kept.id);
    }
    this.add([game]);
  }

  begin() {
    this.add([this.desk.newGame()]);
    scrollTo({ top: 0 });
  }

  get isBlank() {
    return this.state.value.games.every((kept) => this.#isEmpty(kept));
  }

  get place() {
    return this.isBlank ? "" : this.game.kept.id;
  }

  /** @param {string} shown */
  returnTo(shown) {
    if (this.state.value.games.some(({ id }) => id === shown)) this.change({ shown });
  }

  /** @param {string} move */
  play(move) {
    const { game } = this;
    // A draw by repetition or the count is a result too, though the board still has moves.
    const ending = game.current === game.end && !game.hasResult && this.desk.view?.ending;
    this.keep((ending ? game.tagged({ Result: ending.result }) : game).explore([move]));
    return true;
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    if (key.toLowerCase() === "m") this.review.nextMistake();
    else if (key === " " && target === document.body) this.values.playBest();
    else return false;
    return true;
  }

  leave() {
    this.values.leave();
    this.review.leave();
  }

  draw() {
    const { current, root } = this.game;
    this.#drawPicker();
    part("line-promote").hidden = current.isOnMainLine();
    part("line-delete").hidden = current === root;
    this.review.draw();
    if (!this.desk.view) this.values.leave();
  }

  /** @param {Game} game @param {View} view */
  drawPosition(game, view) {
    find("play-here", HTMLButtonElement).disabled = Boolean(view.ending);
    this.values.draw(game, view);
  }

  #drawPicker() {
    const { games } = this.state.value;
    const options = games.map((kept, index) => [kept.id, `${index + 1}. ${titleOf(kept.record)}`]);
    if (this.#listed !== String(options)) {
      fill(this.#picker, ...options.map(([value, title]) => html("option", { value }, title)));
    }
    this.#listed = String(options);
    this.#picker.value = this.game.kept.id;
    part("open-games").hidden = games.length < 2;
  }

  /** @param {KeptGame[]} closed */
  #close(closed) {
    const before = this.state.value.games;
    const games = before.filter((kept) => !closed.includes(kept));
    const next = games[Math.max(0, before.indexOf(closed[0]) - 1)] ?? this.desk.newGame().kept;
    const act = `Closed ${counted(closed.length, "game")}`;
    this.change({ games: games.length ? games : [next], shown: next.id }, act);
  }

  /** An empty board with nothing written on it. @param {KeptGame} kept */
  #isEmpty({ record }) {
    return record.turns.length === 0 && isBare(record) && !/^\S*[WB]/.test(record.start);
  }
}

/** Whether a record has nothing but one line of moves. @param {GameRecord} record */
const isBare = ({ tags = {}, comment, turns }) =>
  !comment && !Object.keys(tags).length && turns.every((turn) => Object.keys(turn).length === 1);

/** @param {GameRecord} record */
function titleOf({ tags = {}, turns, rules }) {
  if (tags.White || tags.Black)
    return `${tags.White ?? "?"} – ${tags.Black ?? "?"} ${tags.Result ?? ""}`.trim();
  const moves = turns.slice(0, 3).map(({ move }) => move);
  return tags.Event ?? `${moves.join(" ") || "A position"}${turns.length > 3 ? "…" : ""} (${rules})`;
}
