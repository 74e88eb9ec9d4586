/** The analysis tab: the value of the position and of every move. */

import { Channel } from "../api.js";
import { button, capital, fill, find, html, part } from "../dom.js";
import { sentence, withCode } from "../notice.js";
import { analysisPath, kindOf, longValue, verdict, whiteShare } from "./values.js";

/** @import {Study} from "./study.js" */
/** @import {Table} from "./table.js" */
/** @import {Ply} from "./tree.js" */
/** @import {Analysis, MoveValue, View} from "./types.js" */

// Without a table, a quick look fills the board at once and a longer one corrects it.
const QUICK_SECONDS = 0.1;
const DEEP_SECONDS = 1.5;
// Nothing is asked about positions that a held arrow key only passes through.
const HURRY_MS = 120;
// The server finishes a search that it has begun, so the longer one waits until the user lingers.
const LINGER_MS = 600;
const LINE_PLIES = 8;

export class AnalyseMode {
  #channel = new Channel(({ message: reason }) => this.#explainWait("No value", sentence(reason)));
  /** The headline until there is an analysis. @type {[string, string]} */
  #waiting = ["", ""];
  #lastWanted = 0;
  #switch = find("show-values", HTMLInputElement);
  #timer = 0;
  /** @type {Ply | null} */
  #wanted = null;

  /** @param {Study} study @param {Table} table */
  constructor(study, table) {
    this.study = study;
    this.table = table;
    this.#switch.addEventListener("change", () => {
      this.leave();
      this.#switch.blur();
      study.onChange("replace");
    });
    part("values").addEventListener("pointerleave", () => table.point());
  }

  /** @param {string} move */
  play(move) {
    return this.study.play(move);
  }

  playBest() {
    const best = this.#switch.checked && this.study.current.analysis?.best;
    if (best) this.play(best);
  }

  leave() {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#wanted = null;
    part("gauge").className = "gauge off";
  }

  /** @param {View} view */
  draw(view) {
    const ply = this.study.current;
    const on = this.#switch.checked;
    const analysis = on ? ply.analysis : null;
    if (on && this.#wanted !== ply) this.#want(ply, view);
    this.table.show(view, { movable: true, analysis });
    part("analyse").ariaBusy = String(on && !ply.settled);
    if (analysis) this.#drawVerdict(analysis, view);
    else if (on) this.#headline(...this.#waiting);
    else this.#headline("Values are hidden", "");
    fill(part("best-line"), ...(analysis?.line ?? []).slice(0, LINE_PLIES).map(this.#lineMove, this));
    fill(part("tactics"), ...tactics(view));
    const rows = analysis?.moves ?? view.legal;
    const focused = part("values").querySelector(":focus-visible")?.getAttribute("data-move");
    const elements = rows.map((row) => this.#row(row));
    fill(part("values"), ...elements);
    if (focused) (elements.find((row) => row.dataset.move === focused) ?? elements[0])?.focus();
  }

  /** @param {Ply} ply @param {View} view */
  #want(ply, view) {
    clearTimeout(this.#timer);
    this.#channel.cancel();
    this.#wanted = ply;
    this.#waiting = ["", ""];
    part("values").scrollTop = 0;
    const hurried = performance.now() - this.#lastWanted < HURRY_MS;
    this.#lastWanted = performance.now();
    const delay = ply.analysis ? LINGER_MS : hurried ? HURRY_MS : 0;
    this.#timer = setTimeout(() => this.#fetch(ply, view), delay);
  }

  /** @param {Ply} ply @param {View} view */
  async #fetch(ply, view) {
    if (ply.settled) return;
    const seconds = ply.analysis ? DEEP_SECONDS : QUICK_SECONDS;
    /** @type {Analysis | null} */
    const analysis = await this.#channel.ask(analysisPath(view, this.study.rules, seconds), undefined, () =>
      this.#explainWait("Thinking…", "A first run compiles the engine, which takes a moment."),
    );
    if (!analysis) return;
    ply.analysis = analysis;
    ply.settled = analysis.source === "tables" || seconds === DEEP_SECONDS;
    this.#timer = setTimeout(() => this.#fetch(ply, view), LINGER_MS);
    if (this.study.current === ply) this.draw(view);
  }

  /** Says why the position has no value, unless a quick look gave it one. @param {[string, string]} words */
  #explainWait(...words) {
    if (this.study.current.analysis) return;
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
    const looked = view.legal.length ? "Proven by the tables" : "The game is over";
    this.#headline(
      verdict(analysis, view.turn),
      analysis.source === "tables" ? looked : searched,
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
    const from = study.current;
    return button(
      () => study.goTo(study.follow(line.slice(0, index + 1), from), "push"),
      { class: "move" },
      move,
    );
  }

  /** @param {MoveValue | {move: string}} row */
  #row(row) {
    const valued = "value" in row ? row : null;
    const traps = valued?.traps ? `${valued.traps} of ${valued.replies} replies lose` : "";
    const element = button(
      () => this.play(row.move),
      { class: "value-row", "data-move": row.move },
      html("span", { class: "move" }, row.move),
      html("small", {}, traps),
      valued && html("span", { class: `pill ${kindOf(valued)}` }, longValue(valued)),
    );
    for (const event of ["pointerenter", "focus"]) {
      element.addEventListener(event, () => this.table.point(row.move));
    }
    return element;
  }
}

/** @param {View} view */
function tactics(view) {
  return ["white", "black"].map((side) => {
    const slides = view.double_mills.filter((double) => double.side === side).map(({ move }) => move);
    return slides.length > 0 && html("p", {}, `⇄ ${capital(side)} has a double mill: ${slides.join(", ")}`);
  });
}
