/** The Openings tab: each move with its value, its pressure and its record, and the way to a repertoire. */

import { Channel } from "../../api.js";
import { button, counted, fill, html } from "../../dom.js";
import { Recent } from "../recent.js";
import { Screen } from "../screen.js";
import { kindOf, longValue } from "../values.js";
import { percent, tableOf } from "./parts.js";
import { Recall } from "./recall.js";

/** @import {Desk} from "../desk.js" */
/** @import {Game, KeptGame} from "../game/game.js" */
/** @import {Evaluation, Side, View} from "../types.js" */
/** @typedef {{games: number, share: number | null}} Score */
/** @typedef {Evaluation & {move: string, group: string[], pressure: number | null, record: Score | null}} Row */
/** @typedef {{moves: Row[], horizon: number, proven: boolean}} Explored */
/** @typedef {{game: KeptGame | null, brought: boolean}} Exploring `brought`: the user gave its start */

/** @extends {Screen<Exploring>} */
export class Openings extends Screen {
  #status = html("p", { id: "openings-status", class: "aside", role: "status" });
  #moves = html("div", { id: "openings-moves" });
  #channel = new Channel(({ message }) => void fill(this.#status, message));
  /** @type {Recent<Explored>} */
  #explored = new Recent();
  #asking = "";

  /** @param {Desk} desk */
  constructor(desk) {
    super(desk, "openings", { game: null, brought: false });
    const learn = (/** @type {Side} */ colour, /** @type {string} */ label) =>
      button(() => this.#learn(colour), { "aria-label": `Repertoire for ${label}` }, label);
    const choices = [
      html("span", {}, "Repertoire from here:"),
      learn("white", "White"),
      learn("black", "Black"),
    ];
    fill(this.panel, html("div", { class: "row" }, ...choices), this.#moves, this.#status);
  }

  get isBlank() {
    return !this.state.value.brought && !this.game?.root.children.length;
  }

  enter() {
    if (!this.game || (this.isBlank && !this.desk.isChosen(this.game.header))) this.begin();
  }

  begin() {
    this.adopt(this.desk.newGame());
  }

  /** @param {Game} game */
  adopt(game) {
    const brought = !this.desk.isChosen(game.header);
    this.change({ game: game.kept, brought }, !this.isBlank && "Began another opening");
  }

  /** The games are counted here, and kept in Analyse. @param {Game[]} games */
  receive(games) {
    this.desk.study.add(games);
    this.desk.draw();
  }

  leave() {
    this.#channel.cancel();
    this.#asking = "";
  }

  /** @param {string} move */
  play(move) {
    if (this.game) this.keep(this.game.explore([move]));
    return Boolean(this.game);
  }

  draw() {
    if (!this.game) return;
    const games = this.desk.games();
    const question = { ...this.game.line(), games };
    const explored = this.#explored.get(question);
    fill(this.#moves, explored?.moves.length ? this.#table(explored.moves) : null);
    if (explored) return void fill(this.#status, legend(explored, games.length));
    if (this.#asking !== JSON.stringify(question)) this.#explore(question);
  }

  /** @param {Game} _game @param {View} view */
  drawPosition(_game, view) {
    this.desk.table.show(view, { movable: !view.ending });
  }

  /** @param {object} question */
  async #explore(question) {
    this.#asking = JSON.stringify(question);
    fill(this.#status, "Looking ahead…");
    const explored = await this.#channel.ask("/_page/morris/openings", question);
    if (!explored) return;
    this.#asking = "";
    this.#explored.set(question, explored);
    this.desk.draw();
  }

  /** @param {Row[]} moves */
  #table(moves) {
    const hasGames = Boolean(moves[0]?.record);
    const rows = moves.map((row) => [
      button(() => this.play(row.move), { class: "move", title: row.group.join(" ") }, row.move),
      html("span", { class: `pill ${kindOf(row)}` }, longValue(row)),
      percent(row.pressure, 2),
      ...(row.record ? [String(row.record.games), percent(row.record.share)] : []),
    ]);
    return tableOf(["Move", "Value", "Pressure", ...(hasGames ? ["Played", "Score"] : [])], "<<>>>", rows);
  }

  /** @param {Side} colour */
  #learn(colour) {
    const recall = this.desk.screens.get("recall");
    if (this.game && recall instanceof Recall) recall.learn(this.game.upTo(), colour);
  }
}

/** @param {Explored} explored @param {number} games */
function legend({ moves, horizon, proven }, games) {
  if (!moves.length) return "The game is over.";
  return [
    "Symmetric moves share a row.",
    `Pressure is the estimated chance that the opponent makes a mistake within ${horizon} plies.`,
    proven ? "" : "No table proves these values, so they are estimates too.",
    games
      ? `Counted: ${counted(games, "game")} open in Analyse.`
      : "Paste or drop games to see what was played.",
  ].join(" ");
}
