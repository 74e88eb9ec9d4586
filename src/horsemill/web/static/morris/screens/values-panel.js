/** The value of the game on the board as it stands, and of every move. */

import { Channel } from "../../api.js";
import { button, capital, fill, find, html, part } from "../../dom.js";
import { sentence, withCode } from "../../notice.js";
import { Recent } from "../recent.js";
import { kindOf, longValue, verdict, whiteShare } from "../values.js";

/** @import {Game} from "../game/game.js" */
/** @import {Analysis, MoveValue, View} from "../types.js" */
/** @import {Study} from "./study.js" */

// Without a table, a quick look fills the board at once and a longer one corrects it.
const QUICK_SECONDS = 0.1;
const DEEP_SECONDS = 1.5;
// Nothing is asked about positions that a held arrow key only passes through.
const HURRY_MS = 120;
const LINE_PLIES = 8;

export class ValuesPanel {
  #channel = new Channel(({ message }) => this.#explainWait("No value", sentence(message)));
  /** With whether each is as good as it will get. @type {Recent<{analysis: Analysis, settled: boolean}>} */
  #known = new Recent();
  /** The headline until there is an analysis. @type {[string, string]} */
  #waiting = ["", ""];
  #lastWanted = 0;
  #switch = find("show-values", HTMLInputElement);
  #timer = 0;
  /** @type {View | null} */
  #wanted = null;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.#switch.addEventListener("change", () => {
      this.leave();
      study.change({ values: this.#switch.checked });
    });
    part("values").addEventListener("pointerleave", () => study.desk.table.point());
  }

  get #analysis() {
    const { state, game } = this.study;
    return (state.value.values && this.#known.get(game.line())?.analysis) || null;
  }

  playBest() {
    const best = this.#analysis?.best;
    if (best) this.study.play(best);
  }

  leave() {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#wanted = null;
    part("gauge").className = "gauge off";
  }

  /** @param {Game} game @param {View} view */
  draw(game, view) {
    const on = this.study.state.value.values;
    const analysis = this.#analysis;
    this.#switch.checked = on;
    if (on && this.#wanted !== view) this.#want(game, view);
    this.study.desk.table.show(view, { movable: true, analysis });
    part("analyse").ariaBusy = String(on && !this.#known.get(game.line())?.settled);
    fill(part("caveat"), analysis?.caveat && `${sentence(analysis.caveat)}.`);
    if (analysis) this.#drawVerdict(analysis, view);
    else if (on) this.#headline(...this.#waiting);
    else this.#headline("Values are hidden", "");
    fill(part("best-line"), ...(analysis?.line ?? []).slice(0, LINE_PLIES).map(this.#lineMove, this));
    fill(part("tactics"), ...tactics(view));
    const rows = analysis?.moves.length ? analysis.moves : view.legal;
    const focused = part("values").querySelector(":focus-visible")?.getAttribute("data-move");
    const elements = rows.map((row) => this.#row(row));
    fill(part("values"), ...elements);
    if (focused) (elements.find((row) => row.dataset.move === focused) ?? elements[0])?.focus();
  }

  /** @param {Game} game @param {View} view */
  #want(game, view) {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#wanted = view;
    this.#waiting = ["", ""];
    part("values").scrollTop = 0;
    const hurried = performance.now() - this.#lastWanted < HURRY_MS;
    this.#lastWanted = performance.now();
    this.#timer = setTimeout(() => this.#fetch(game.line(), view), hurried ? HURRY_MS : 0);
  }

  /** @param {object} line @param {View} view */
  async #fetch(line, view) {
    const known = this.#known.get(line);
    if (known?.settled) return;
    const seconds = known ? DEEP_SECONDS : QUICK_SECONDS;
    /** @type {Analysis | null} */
    const analysis = await this.#channel.ask("/_page/morris/analyze", { ...line, seconds }, () =>
      this.#explainWait("Thinking…", "A first run compiles the engine, which takes a moment."),
    );
    if (!analysis) return;
    this.#known.set(line, { analysis, settled: analysis.source === "tables" || seconds === DEEP_SECONDS });
    this.draw(this.study.game, view);
    this.#fetch(line, view);
  }

  /** Says why the position has no value, unless a quick look gave it one. @param {[string, string]} words */
  #explainWait(...words) {
    if (this.#analysis) return;
    this.#waiting = words;
    this.#headline(...words);
    part("gauge").className = "gauge off";
  }

  /** @param {string} text @param {string} source */
  #headline(text, source, kind = "") {
    fill(part("verdict"), text).className = kind;
    fill(part("source"), ...withCode(source));
  }

  /** @param {Analysis} analysis @param {View} view */
  #drawVerdict(analysis, view) {
    const searched = analysis.value
      ? "Proven by search"
      : `Estimate at depth ${analysis.depth}; 1 is a likely win`;
    const looked = analysis.value ? "Proven by the tables" : "Not proven under these draw rules";
    const source = analysis.source === "tables" ? looked : searched;
    this.#headline(
      verdict(analysis, view.turn),
      view.ending ? `The game is over: ${view.ending.reason}` : source,
      kindOf(analysis),
    );
    part("gauge").className = `gauge ${kindOf(analysis)}`;
    part("gauge").style.setProperty("--white-share", String(whiteShare(analysis, view.turn)));
    part("no-table").hidden = !analysis.hint;
    fill(part("no-table"), ...withCode(sentence(analysis.hint ?? "")));
    fill(part("values-side"), `Value for ${capital(view.turn)}`);
  }

  /** @param {string} move @param {number} index @param {string[]} line */
  #lineMove(move, index, line) {
    const { study } = this;
    return button(() => study.keep(study.game.explore(line.slice(0, index + 1))), { class: "move" }, move);
  }

  /** @param {MoveValue | {move: string}} row */
  #row(row) {
    const valued = "value" in row ? row : null;
    const remark = valued && remarkOn(valued);
    const element = button(
      () => this.study.play(row.move),
      { class: "value-row", "data-move": row.move },
      html("span", { class: "move" }, row.move),
      html("small", { title: remark }, remark),
      valued && html("span", { class: `pill ${kindOf(valued)}` }, longValue(valued)),
    );
    for (const event of ["pointerenter", "focus"]) {
      element.addEventListener(event, () => this.study.desk.table.point(row.move));
    }
    return element;
  }
}

/** @param {MoveValue} valued */
function remarkOn({ caveat, traps, replies, plies, plies_to_capture }) {
  if (caveat) return caveat;
  if (traps) return `${traps} of ${replies} replies lose`;
  return plies === null && plies_to_capture ? `capture in ${plies_to_capture}` : null;
}

/** @param {View} view */
function tactics(view) {
  const doubles = ["white", "black"].map((side) => {
    const slides = view.double_mills.filter((double) => double.side === side).map(({ move }) => move);
    return slides.length > 0 && html("p", {}, `⇄ ${capital(side)} has a double mill: ${slides.join(", ")}`);
  });
  return [
    ...doubles,
    ...view.barred.map((step) => html("p", {}, `⊘ ${step} would swing straight back, and is barred`)),
  ];
}
