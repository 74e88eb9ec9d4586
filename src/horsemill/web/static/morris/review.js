/** The review of the main line: a graph, a summary of each player, and the mistakes. */

import { Channel } from "../api.js";
import { button, capital, counted, fill, find, html, onClick, part, svg } from "../dom.js";
import { showError } from "../notice.js";
import { JUDGEMENT_SIGNS } from "./values.js";

/** @import {Study} from "./study.js" */
/** @import {Review, Side} from "./types.js" */
/** @typedef {ReturnType<Study["reviewed"]>[number]} Judged */

const HEIGHT = 96;
const INSET = 8;

/** @param {Judged} judged */
const isMistake = ({ judgement }) => judgement === "mistake";

export class ReviewPanel {
  #graph = find("graph", SVGSVGElement);
  #progress = find("review-progress", HTMLProgressElement);
  #channel = new Channel((reason) => {
    this.cancel();
    showError(reason);
  });
  /** The game under review, while the server works on it. */
  #pending = "";

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    onClick("review-start", () => this.start());
    onClick("review-next", () => this.nextMistake());
    this.#graph.addEventListener("click", (event) => {
      const { left, width } = this.#graph.getBoundingClientRect();
      const plies = [study.root, ...study.reviewed().map(({ ply }) => ply)];
      const share = (event.clientX - left - INSET) / (width - 2 * INSET);
      study.goTo(plies[Math.round(Math.min(1, Math.max(0, share)) * (plies.length - 1))]);
    });
    new ResizeObserver(() => this.#drawGraph(study.reviewed())).observe(this.#graph);
  }

  async start() {
    const { study } = this;
    const last = study.root.onward().at(-1);
    if (!last) return;
    this.#pending = study.id;
    this.#progress.removeAttribute("value");
    this.draw();
    // The recorded result says whether any mistake decided the game.
    const game = { ...study.line(last), tags: study.tags };
    /** @type {Review | null} */
    const review = await this.#channel.ask("/_page/morris/review", game, (_, fraction) => {
      if (fraction) this.#progress.value = fraction;
    });
    if (!review) return;
    this.#pending = "";
    study.review = review;
    study.onChange("replace");
  }

  cancel() {
    this.#channel.cancel();
    this.#pending = "";
    this.draw();
  }

  nextMistake() {
    const mistakes = this.study.reviewed().filter(isMistake);
    this.study.goTo((mistakes.find(({ ply }) => ply.depth > this.study.current.depth) ?? mistakes[0])?.ply);
  }

  draw() {
    const { study } = this;
    if (this.#pending && this.#pending !== study.id) this.cancel();
    const judged = study.reviewed();
    const plies = study.root.onward().length;
    const complete = plies > 0 && judged.length === plies && plies === study.review?.moves.length;
    const mistakes = judged.filter(isMistake);
    this.#progress.hidden = !this.#pending;
    part("review-start").hidden = complete || Boolean(this.#pending);
    find("review-start", HTMLButtonElement).disabled = plies === 0;
    part("review-next").hidden = mistakes.length === 0;
    part("review-result").hidden = judged.length === 0;
    part("review-estimated").hidden = judged.every(({ proven }) => proven);
    this.#drawGraph(judged);
    fill(part("summaries"), complete && this.#summary("white"), complete && this.#summary("black"));
    fill(part("mistakes"), ...mistakes.map((mistake) => this.#mistake(mistake)));
    fill(part("judgement"), ...judged.filter(({ ply }) => ply === study.current).flatMap(this.#remark, this));
  }

  /** @param {Judged[]} judged */
  #drawGraph(judged) {
    const width = this.#graph.clientWidth;
    if (!judged.length || !width) return;
    const middle = HEIGHT / 2;
    /** @param {number} depth */
    const x = (depth) => INSET + ((width - 2 * INSET) * depth) / judged.length;
    /** @param {number} depth */
    const y = (depth) => middle - (middle - INSET) * judged[Math.max(0, depth - 1)].white_advantage;
    const curve = [0, ...judged.map(({ ply }) => ply.depth)].map((depth) => `${x(depth)} ${y(depth)}`);
    const area = `M${x(0)} ${middle}L${curve.join("L")}V${middle}z`;
    /** @param {boolean} proven */
    const trace = (proven) => {
      const steps = judged.map(
        (move, index) => `${Boolean(move.after) === proven ? "L" : "M"}${curve[index + 1]}`,
      );
      return svg("path", { d: `M${curve[0]}${steps.join("")}`, class: proven ? "trace" : "trace estimated" });
    };
    /** @param {Side} side @param {number} top */
    const half = (side, top) => {
      const window = { y: top, width, height: middle, viewBox: `0 ${top} ${width} ${middle}` };
      return svg("svg", window, svg("path", { d: area, class: `lead ${side}` }));
    };
    const dots = judged.filter(isMistake).map(({ ply, judgement }) => {
      const title = svg("title", {}, `${this.study.labelOf(ply)} ${ply.move}: ${judgement}`);
      return svg("circle", { cx: x(ply.depth), cy: y(ply.depth), r: 5, class: `dot ${judgement}` }, title);
    });
    const { current } = this.study;
    const here = x(current.path().findLast((ply) => judged[ply.depth - 1]?.ply === ply)?.depth ?? 0);
    fill(
      this.#graph,
      ...[half("white", 0), half("black", middle), trace(true), trace(false)],
      svg("line", { x1: here, x2: here, y1: 0, y2: HEIGHT, class: "here" }),
      ...dots,
    );
  }

  /** @param {Side} side */
  #summary(side) {
    const summary = this.study.review?.[side];
    if (!summary) return null;
    const counts = [
      counted(summary.mistakes, "mistake"),
      summary.inaccuracies && counted(summary.inaccuracies, "inaccuracy", "inaccuracies"),
      summary.slower_wins && counted(summary.slower_wins, "slower win"),
      summary.missed_double_mills && counted(summary.missed_double_mills, "missed double mill"),
    ]
      .filter(Boolean)
      .join(", ");
    return html("p", {}, html("i", { class: `chip ${side}` }), html("b", {}, capital(side)), counts);
  }

  /** @param {Judged} judged */
  #mistake({ ply, judgement, proven }) {
    const { study } = this;
    const decided = ply.depth === study.review?.deciding_ply;
    return button(
      () => study.goTo(ply),
      { class: `pill ${proven ? "proven" : "estimate"} ${judgement}`, "aria-current": ply === study.current },
      `${proven ? "" : "≈ "}${study.labelOf(ply)} ${ply.move}${JUDGEMENT_SIGNS[judgement]}`,
      decided && " · decisive",
    );
  }

  /** What the review says of the move just played. @param {Judged} judged */
  #remark({ ply, judgement, proven, before, after, best, missed_double_mill }) {
    const { study } = this;
    const change = before && after && before !== after ? `, from a ${before} to a ${after}` : "";
    const tryBest = () => study.goTo(ply.parent?.after(best), "push");
    const fine = judgement === "best" || judgement === "good";
    return [
      html("b", { class: judgement }, `${study.labelOf(ply)} ${ply.move}`),
      `: ${judgement}${change}${proven ? "" : " (estimate)"}. `,
      ...(fine ? [] : ["Best was ", button(tryBest, { class: "move link", title: "Try it" }, best), ". "]),
      missed_double_mill && `It misses the double mill ${missed_double_mill}.`,
    ];
  }
}
