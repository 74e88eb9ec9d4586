/** One mistake of a reviewed game, on a board of its own: why it was one, and another try. The game stays as it is. */

import { Channel } from "../../api.js";
import { capital, fill, html, onClick, part } from "../../dom.js";
import { showError } from "../../notice.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";
import { changeOf } from "../values.js";

/** @import {Desk} from "../desk.js" */
/** @import {KeptGame} from "../game/game.js" */
/** @import {ReviewedMove, View} from "../types.js" */
/** @typedef {"refutation" | "better" | "retry"} Part */
/**
 * @typedef {object} Learning
 * @property {KeptGame | null} game what is on the board
 * @property {KeptGame | null} before the game up to the mistake
 * @property {ReviewedMove | null} mistake
 * @property {Part} part
 * @property {string | null} tried the move of the latest try
 * @property {ReviewedMove | null} judged that move, once the server has judged it
 */

/** @type {Part[]} */
const PARTS = ["refutation", "better", "retry"];

/** @extends {Screen<Learning>} */
export class Lesson extends Screen {
  #channel = new Channel((refusal) => {
    showError(refusal);
    this.#turnTo("retry");
  });
  #judging = "";

  /** @param {Desk} desk */
  constructor(desk) {
    const unset = { game: null, before: null, mistake: null, tried: null, judged: null };
    super(desk, "lesson", { ...unset, part: "refutation" });
    this.tab = desk.study.name;
    for (const name of PARTS) onClick(`lesson-${name}`, () => this.#turnTo(name));
    onClick("lesson-close", () => desk.show(this.tab));
  }

  /** @param {Game} before @param {ReviewedMove} mistake @param {boolean} retry */
  teach(before, mistake, retry) {
    this.change({ before: before.kept, mistake });
    this.#turnTo(retry ? "retry" : mistake.reason_missed ? "better" : "refutation");
    this.desk.show(this.name);
  }

  /** A bookmark has the line alone, and no lesson. @param {Game} game */
  adopt(game) {
    this.desk.handOver(this.tab, game);
  }

  enter() {
    if (this.isBlank) queueMicrotask(() => this.desk.show(this.tab));
  }

  begin() {
    this.desk.analyse(this.desk.newGame());
  }

  leave() {
    this.#channel.cancel();
    this.#judging = "";
  }

  /** @param {Part} name */
  #turnTo(name) {
    const { before, mistake } = this.state.value;
    if (!before || !mistake) return;
    const start = Game.of(before);
    const lines = {
      refutation: [mistake.move, ...(mistake.refutation ?? [])],
      better: mistake.better_line ?? [mistake.best],
      retry: [],
    };
    const whole = start.explore(lines[name]);
    const game = whole.at(whole.root.onward()[start.end.depth] ?? whole.end);
    this.change({ game: game.kept, part: name, tried: null, judged: null });
  }

  /** @param {string} move */
  play(move) {
    const { before, part: shown } = this.state.value;
    if (!before || !this.game) return false;
    if (shown !== "retry") this.keep(this.game.explore([move]));
    else if (!this.#isBeforeMistake()) return false;
    else this.change({ game: Game.of(before).explore([move]).kept, tried: move, judged: null });
    return true;
  }

  #isBeforeMistake() {
    return this.game?.current.depth === this.state.value.before?.at.length;
  }

  draw() {
    const { mistake, before, part: shown, tried, judged } = this.state.value;
    if (!mistake || !before || !this.game) return;
    const played = Game.of(before).explore([mistake.move]);
    fill(part("lesson-title"), `${played.labelOf(played.current)} ${mistake.move}?`);
    for (const name of PARTS) part(`lesson-${name}`).ariaPressed = String(name === shown);
    const [kind, ...words] = shown === "retry" ? this.#verdict(mistake) : ["", ...this.#explanation(mistake)];
    fill(part("lesson-status"), ...words).className = `status ${kind}`;
    const question = tried && !judged ? JSON.stringify(this.game.line(this.game.end)) : "";
    if (question === this.#judging) return;
    this.leave();
    this.#judging = question;
    if (question) this.#judge({ ...Game.of(before).line(), move: tried });
  }

  /** @param {Game} game @param {View} view */
  drawPosition({ current, end }, view) {
    const { mistake, part: shown } = this.state.value;
    const retry = shown === "retry";
    const marked = shown === (mistake?.reason_missed ? "better" : "refutation") && current === end;
    this.desk.table.show(view, {
      movable: !retry || this.#isBeforeMistake(),
      suggested: retry ? null : current.children[0]?.move,
      spoilers: !retry,
      marks: marked ? (mistake?.reason_points ?? []) : [],
    });
  }

  /** @param {ReviewedMove} mistake */
  #explanation({ move, best, better_line, reason, proven }) {
    const left = this.game?.current.onward().length;
    const hint = left ? `Step on: ${left} to go.` : "That is the end of the line.";
    return [
      this.state.value.part === "better" && `${better_line?.[0] ?? best} was better. `,
      `${reason ? `${move} ${reason}` : `${move} is a mistake`}${proven ? "" : " (estimate)"}. `,
      html("span", { class: "aside" }, hint),
    ];
  }

  /** @param {ReviewedMove} mistake */
  #verdict({ side }) {
    const { tried, judged } = this.state.value;
    if (!judged) return ["", tried ? `Checking ${tried}…` : `Find a better move for ${capital(side)}.`];
    const { move, judgement, reason, proven } = judged;
    const estimate = proven ? "" : " (estimate)";
    if (judgement === "mistake") {
      return ["wrong", `✗ ${move} ${reason ?? `is a mistake${changeOf(judged)}`}${estimate}. Try again.`];
    }
    if (judgement === "inaccuracy")
      return ["", `${move} is an inaccuracy${estimate}. There is a better move.`];
    return ["right", `✓ ${move} is ${judgement === "best" ? "the best move" : "sound"}${estimate}.`];
  }

  /** @param {object} line */
  async #judge(line) {
    /** @type {ReviewedMove | null} */
    const judged = await this.#channel.ask("/_page/morris/judge", line);
    const { before, game } = this.state.value;
    if (judged)
      this.change({ judged, game: ["mistake", "inaccuracy"].includes(judged.judgement) ? before : game });
  }
}
