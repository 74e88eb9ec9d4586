/** A repertoire, drilled one line after another. The page plays the opponent, and the user recalls the rest. */

import { Channel } from "../../api.js";
import { button, capital, download, fill, html } from "../../dom.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {GameRecord, Side, View} from "../types.js" */
/** @typedef {{move: string, side: Side, twins: string[], comment: string}} Step */
/**
 * @typedef {object} Learning
 * @property {KeptGame | null} game
 * @property {Side} colour
 * @property {number} given the plies before the repertoire starts
 * @property {{record: GameRecord, pgn: string, lines: Step[][]} | null} repertoire
 * @property {number[]} due the lines still to be played without a slip, the current one first
 * @property {string | null} wrong the latest try, if it was not the move
 * @property {boolean} slipped in this line
 */

/** @extends {Screen<Learning>} */
export class Recall extends Screen {
  #task = html("p", { id: "recall-task", class: "task" });
  #status = html("p", { id: "recall-status", class: "status", role: "status" });
  #next = button(() => this.#turn(), { class: "primary" }, "Next line");
  #uses = [button(() => this.#save(), {}, "Save as PGN"), button(() => this.#analyse(), {}, "See all lines")];
  #channel = new Channel(({ message }) => void fill(this.#status, message));
  #isAsking = false;

  /** @param {Desk} desk */
  constructor(desk) {
    const unset = { game: null, repertoire: null, wrong: null };
    super(desk, "recall", { ...unset, colour: "white", given: 0, due: [], slipped: false });
    this.tab = "openings";
    const back = button(() => desk.show(this.tab), { class: "apart" }, "Back to the explorer");
    fill(
      this.panel,
      this.#task,
      this.#status,
      html("div", { class: "row" }, this.#next, ...this.#uses, back),
    );
  }

  /** The same repertoire is taken up where it was left. @param {Game} start @param {Side} colour */
  learn(start, colour) {
    const { game } = this;
    const { given, colour: last } = this.state.value;
    const before = game?.line(game.root.onward()[given - 1] ?? game.root);
    this.desk.show(this.name);
    if (colour === last && JSON.stringify(before) === JSON.stringify(start.line())) return;
    this.leave();
    const fresh = { game: start.kept, colour, given: start.current.depth, repertoire: null, due: [] };
    this.change(fresh, !this.isBlank && "Began another repertoire");
  }

  enter() {
    queueMicrotask(() => this.isBlank && this.desk.show(this.tab));
  }

  begin() {
    this.desk.handOver(this.tab, this.desk.newGame());
  }

  /** A bookmark has the line alone. @param {Game} game */
  adopt(game) {
    this.desk.handOver(this.tab, game);
  }

  leave() {
    this.#channel.cancel();
    this.#isAsking = false;
  }

  /** The steps of the current line. */
  get #line() {
    const { repertoire, due } = this.state.value;
    return repertoire?.lines[due[0] ?? 0] ?? [];
  }

  /** The step that the user is to recall, if the line has one left. */
  get #wanted() {
    return this.game ? this.#line[this.game.end.depth] : undefined;
  }

  /** @param {string} move */
  play(move) {
    const wanted = this.#wanted;
    if (!wanted || this.game?.current !== this.game?.end) return false;
    if (wanted.twins.includes(move)) this.#reach(this.#line.indexOf(wanted) + 1);
    else this.change({ wrong: move, slipped: true });
    return true;
  }

  /** Plays so many plies of the line, and then the opponent's next. @param {number} plies */
  #reach(plies) {
    const { colour } = this.state.value;
    const line = this.#line;
    const steps = line.slice(0, plies + Number(line[plies]?.side !== colour));
    const game = this.game && Game.from(this.game.header).explore(steps.map(({ move }) => move));
    if (game) this.change({ game: game.kept, wrong: null });
  }

  /** A line with a slip comes again at the end. */
  #turn() {
    const { due, slipped, given, repertoire } = this.state.value;
    const left = [...due.slice(1), ...(slipped ? due.slice(0, 1) : [])];
    this.change({ due: left.length ? left : [...(repertoire?.lines.keys() ?? [])], slipped: false });
    this.#reach(given);
  }

  draw() {
    const { repertoire, colour, due, wrong, slipped } = this.state.value;
    const wanted = this.#wanted;
    this.#next.hidden = !repertoire || Boolean(wanted);
    for (const use of this.#uses) use.hidden = !repertoire;
    const title = repertoire?.record.tags?.Event ?? `Repertoire for ${capital(colour)}`;
    fill(this.#task, title, repertoire && `: ${due.length} of ${repertoire.lines.length} lines to go`);
    this.#status.className = `status ${wrong ? "wrong" : repertoire && !wanted ? "right" : ""}`;
    if (!repertoire) return void this.#fetch();
    if (wanted && wrong) return void fill(this.#status, `✗ Not ${wrong}: the repertoire has ${wanted.move}.`);
    if (wanted) return void fill(this.#status, "Play the repertoire’s move.");
    const last = this.#line.at(-1);
    const outlook = slipped ? "This line will come again." : due.length > 1 ? "" : "You know them all.";
    fill(this.#status, `✓ The line ends with ${last?.move} (${last?.comment}). ${outlook}`);
  }

  /** @param {Game} game @param {View} view */
  drawPosition({ current, end }, view) {
    const wanted = current === end ? this.#wanted : undefined;
    const suggested = this.state.value.wrong ? wanted?.move : null;
    this.desk.table.show(view, { movable: Boolean(wanted), suggested, spoilers: false });
  }

  async #fetch() {
    const { game } = this;
    if (this.#isAsking || !game) return;
    this.#isAsking = true;
    fill(this.#status, "Choosing the moves…");
    const question = { ...game.line(game.end), colour: this.state.value.colour, games: this.desk.games() };
    const repertoire = await this.#channel.ask("/_page/morris/repertoire", question, (_stage, share) =>
      fill(this.#status, `Choosing the moves… ${Math.round(100 * share)}%`),
    );
    if (!repertoire) return;
    this.change({ repertoire, due: [], slipped: false });
    this.#turn();
  }

  #save() {
    const { repertoire, colour } = this.state.value;
    if (repertoire) download(`repertoire-${colour}.pgn`, new Blob([repertoire.pgn]));
  }

  #analyse() {
    const { repertoire } = this.state.value;
    if (repertoire) this.desk.analyse(Game.from(repertoire.record));
  }
}
