/** The Play tab: one game against the engine, which only New game and Take back shorten. */

import { Channel } from "../../api.js";
import { addOptions, fill, find, onClick, part } from "../../dom.js";
import { sentence, showError } from "../../notice.js";
import { REPLY_PAUSE_MS } from "../board/table.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {GameRecord, RuleSet, Side, View} from "../types.js" */
/**
 * @typedef {object} Sitting
 * @property {KeptGame | null} game
 * @property {Side} side the user's, in that game
 * @property {string} level
 * @property {{side: Side, level: string}} next what the drop-downs say, which a finished game does not follow
 * @property {boolean} begun whether the user has moved in the game, or chosen where it starts
 * @property {{line: string, move: string} | null} hint
 */

/** @extends {Screen<Sitting>} */
export class Play extends Screen {
  #selects = { side: find("play-side", HTMLSelectElement), level: find("play-level", HTMLSelectElement) };
  #replies = new Channel(({ message }) => {
    fill(part("play-status"), `The engine could not move. ${sentence(message)}.`);
    part("play-retry").hidden = false;
  });
  #hints = new Channel();
  #timer = 0;
  /** The question that the engine is answering. */
  #answering = "";

  /** @param {Desk} desk */
  constructor(desk) {
    const next = { side: /** @type {Side} */ ("white"), level: desk.setup.levels[1] };
    super(desk, "play", { game: null, ...next, next, begun: false, hint: null });
    addOptions(this.#selects.level, desk.setup.levels);
    for (const [name, select] of Object.entries(this.#selects)) {
      select.addEventListener("change", () => this.#seat({ ...this.state.value.next, [name]: select.value }));
    }
    onClick("play-new", () => this.#rematch());
    onClick("play-back", () => this.#takeBack());
    onClick("play-hint", () => this.#askHint());
    onClick("play-review", () => this.game && desk.analyse(this.game.with({ reviewing: true })));
    onClick("play-retry", () => {
      this.leave();
      desk.draw();
    });
    this.refit = (/** @type {GameRecord} */ record) => {
      if (this.game) this.keep(this.game.with({ record }), "Changed the game’s rules");
    };
  }

  get isBlank() {
    return !this.state.value.begun;
  }

  enter() {
    if (!this.game || (this.isBlank && !this.desk.isChosen(this.game.header))) this.begin();
  }

  begin() {
    this.#start(this.desk.newGame(), this.state.value.next, false);
  }

  /** Under the rules of the last game, which may have come from a record or a bookmark. */
  async #rematch() {
    const { rules, draws } = this.settings;
    /** @type {RuleSet | null} */
    const ruleSet = await this.desk.edits.ask("/_page/morris/rules", { rules, draws });
    if (ruleSet)
      this.#start(Game.from(ruleSet.header), this.state.value.next, !this.desk.isChosen(ruleSet.header));
  }

  /** @param {Game} game @param {URLSearchParams} fields */
  adopt(game, fields) {
    const toMove = game.numberOf(game.end)[1] === "white" ? "black" : "white";
    const side = fields.get("side") ?? toMove;
    const level = fields.get("level") ?? this.state.value.next.level;
    if (side !== "white" && side !== "black") return showError("The address’s side must be white or black.");
    if (!this.desk.setup.levels.includes(level))
      return showError(`The address’s level, ${level}, is unknown.`);
    this.#start(game, { side, level }, true);
  }

  fields() {
    const { side, level } = this.state.value;
    return { ...super.fields(), side, level };
  }

  /** @param {Game} game @param {Sitting["next"]} next @param {boolean} begun */
  #start(game, next, begun) {
    const changes = { game: game.tagged(namesOf(next)).kept, ...next, next, begun, hint: null };
    this.change(changes, !this.isBlank && "Started a new game");
  }

  /** @param {Sitting["next"]} next */
  #seat(next) {
    const { game } = this;
    if (!game || game.hasResult) this.change({ next });
    else if (this.isBlank) this.#start(this.desk.newGame(), next, false);
    else this.change({ game: game.tagged(namesOf(next)).kept, ...next, next });
  }

  leave() {
    clearTimeout(this.#timer);
    this.#replies.cancel();
    this.#hints.cancel();
    this.#answering = "";
  }

  /** A move in an earlier position becomes the game, and what was played there stays as a variation. @param {string} move */
  play(move) {
    const { game } = this;
    if (!game || this.desk.view?.ending || game.numberOf(game.current)[1] === this.state.value.side)
      return false;
    const played = game.explore([move]).promote();
    const reopened = game.hasResult && !played.hasResult && "Played another move in a finished game";
    this.change(
      { game: played.at(played.current.children[0] ?? played.current).kept, begun: true },
      reopened,
    );
    return true;
  }

  draw() {
    const { next, side, level } = this.state.value;
    this.#selects.side.value = next.side;
    this.#selects.level.value = next.level;
    part("play-next").hidden = next.side === side && next.level === level;
    find("play-back", HTMLButtonElement).disabled = !this.#usersLastMove();
    find("play-review", HTMLButtonElement).disabled = !this.game?.root.children.length;
    if (this.#answering && this.#answering !== JSON.stringify(this.#question())) this.leave();
    if (!this.#answering) part("play-retry").hidden = true;
  }

  /** @param {Game} game @param {View} view */
  drawPosition(game, view) {
    const { side, hint } = this.state.value;
    const atEnd = game.current === game.end;
    if (view.ending && atEnd && !game.hasResult)
      return this.keep(game.tagged({ Result: view.ending.result }));
    const usersTurn = !view.ending && view.turn === side;
    const suggested = hint?.line === JSON.stringify(game.line()) ? hint.move : null;
    this.desk.table.show(view, { movable: usersTurn, suggested });
    find("play-hint", HTMLButtonElement).disabled = !usersTurn;
    const say = (/** @type {string} */ text) => void fill(part("play-status"), text);
    if (view.ending) say(outcome(view.ending, side));
    else if (usersTurn) say(suggested ? `Try ${suggested}.` : "Your move.");
    else if (!atEnd) say("An earlier position. Step on, or take back.");
    else if (!this.#answering) {
      say("The engine is thinking…");
      this.#answering = JSON.stringify(this.#question());
      this.#timer = setTimeout(() => this.#reply(), REPLY_PAUSE_MS);
    }
  }

  #question() {
    const { level, side } = this.state.value;
    return { ...this.game?.line(), level, side };
  }

  async #reply() {
    const answer = await this.#replies.ask("/_page/morris/reply", this.#question());
    if (answer && this.game) this.keep(this.game.explore([answer.move]).promote());
  }

  async #askHint() {
    const line = this.game?.line();
    const answer = line && (await this.#hints.ask("/_page/morris/reply", line));
    if (answer) this.change({ hint: { line: JSON.stringify(line), move: answer.move } });
  }

  #usersLastMove() {
    const { game } = this;
    return game?.current.path().findLast((ply) => game.numberOf(ply)[1] === this.state.value.side);
  }

  #takeBack() {
    const ply = this.#usersLastMove();
    if (ply && this.game) this.keep(this.game.at(ply).cut(), `Took back ${ply.move}`);
  }
}

/** @param {Sitting["next"]} seats */
function namesOf({ side, level }) {
  const engine = `horsemill (${level})`;
  return side === "white" ? { White: "You", Black: engine } : { White: engine, Black: "You" };
}

/** @param {NonNullable<View["ending"]>} ending @param {Side} side */
function outcome({ winner, reason }, side) {
  const verdict = winner === side ? "You win" : "You lose";
  return `${winner ? verdict : "A draw"}: ${reason}.`;
}
