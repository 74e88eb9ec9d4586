/** The review of the main line: a graph, a summary of each player, and the mistakes. */

import { Channel } from "../../api.js";
import { button, capital, counted, fill, find, html, onClick, part, svg } from "../../dom.js";
import { sentence, showError, withCode } from "../../notice.js";
import { changeOf, JUDGEMENT_SIGNS } from "../values.js";
import { Lesson } from "./lesson.js";

/** @import {Game} from "../game/game.js" */
/** @import {Review, Side} from "../types.js" */
/** @import {Study} from "./study.js" */
/** @typedef {ReturnType<Game["reviewed"]>[number]} Judged */

const INSET = 8;

export class ReviewPanel {
  #graph = find("graph", SVGSVGElement);
  #progress = find("review-progress", HTMLProgressElement);
  #channel = new Channel((refusal) => {
    showError(refusal);
    this.study.keep(this.study.game.with({ reviewing: false }));
  });
  /** The game under review, while the server works on it. */
  #pending = "";

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    onClick("review-start", () => study.keep(study.game.with({ reviewing: true })));
    onClick("review-next", () => this.nextMistake());
    this.#graph.addEventListener("click", (event) => {
      const { left, width } = this.#graph.getBoundingClientRect();
      const plies = [study.game.root, ...study.game.reviewed().map(({ ply }) => ply)];
      const share = (event.clientX - left - INSET) / (width - 2 * INSET);
      study.goTo(plies[Math.round(Math.min(1, Math.max(0, share)) * (plies.length - 1))]);
    });
    new ResizeObserver(() => this.#drawGraph(study.game.reviewed())).observe(this.#graph);
  }

  leave() {
    this.#channel.cancel();
    this.#pending = "";
  }

  nextMistake() {
    const { game } = this.study;
    const turns = this.#turningPoints(game.reviewed());
    this.study.goTo((turns.find(({ ply }) => ply.depth > game.current.depth) ?? turns[0])?.ply);
  }

  draw() {
    const { game } = this.study;
    const { review, reviewing, id } = game.kept;
    const plies = game.end.depth;
    const pending = reviewing && plies > 0 ? `${id} ${JSON.stringify(game.header)}` : "";
    if (pending !== this.#pending) this.#pursue(pending, game);
    const judged = game.reviewed();
    const complete = game.isReviewed;
    const turns = this.#turningPoints(judged);
    this.#progress.hidden = !pending;
    part("review-start").hidden = complete || Boolean(pending);
    find("review-start", HTMLButtonElement).disabled = plies === 0;
    part("review-next").hidden = turns.length === 0;
    part("review-result").hidden = judged.length === 0;
    part("review-estimated").hidden = judged.every(({ proven }) => proven);
    fill(part("review-hint"), ...withCode(review?.hint ? `${sentence(review.hint)}.` : ""));
    this.#drawGraph(judged);
    fill(part("summaries"), complete && this.#summary("white"), complete && this.#summary("black"));
    const account = complete ? [review?.verdict, review?.draw?.text, ...(review?.warnings ?? [])] : [];
    fill(
      part("review-account"),
      ...[...new Set(account)].map((text) => text && html("p", {}, capital(text))),
    );
    fill(part("mistakes"), ...turns.map((turn) => this.#turningPoint(turn)));
    fill(part("judgement"), ...judged.filter(({ ply }) => ply === game.current).flatMap(this.#remark, this));
  }

  /** @param {string} pending @param {Game} game */
  async #pursue(pending, game) {
    this.leave();
    this.#pending = pending;
    if (!pending) return;
    this.#progress.removeAttribute("value");
    // The recorded result says whether any mistake decided the game.
    const record = { ...game.line(game.end), tags: game.tags };
    /** @type {Review | null} */
    const review = await this.#channel.ask("/_page/morris/review", record, (_, fraction) => {
      if (fraction) this.#progress.value = fraction;
    });
    if (review) this.study.keep(this.study.game.with({ review, reviewing: false }));
  }

  /** The mistakes, and any lesser fault that decided the game or let it be drawn. @param {Judged[]} judged */
  #turningPoints(judged) {
    return judged.filter(({ judgement, ply }) => judgement === "mistake" || this.#roleOf(ply.depth));
  }

  /** A move has its role in the game that was reviewed, and none once that game has another end. @param {number} depth */
  #roleOf(depth) {
    const { kept, isReviewed } = this.study.game;
    const review = isReviewed ? kept.review : null;
    if (depth === review?.draw?.allowed_ply) return "allows the draw";
    return depth === review?.deciding_ply && "decisive";
  }

  /** @param {Judged[]} judged */
  #drawGraph(judged) {
    const { clientWidth: width, clientHeight: height } = this.#graph;
    if (!judged.length || !width) return;
    const middle = height / 2;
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
    const dots = this.#turningPoints(judged).map(({ ply, judgement }) => {
      const title = svg("title", {}, `${this.study.game.labelOf(ply)} ${ply.move}: ${judgement}`);
      return svg("circle", { cx: x(ply.depth), cy: y(ply.depth), r: 5, class: `dot ${judgement}` }, title);
    });
    const { current } = this.study.game;
    const here = x(current.path().findLast((ply) => judged[ply.depth - 1]?.ply === ply)?.depth ?? 0);
    fill(
      this.#graph,
      ...[half("white", 0), half("black", middle), trace(true), trace(false)],
      svg("line", { x1: here, x2: here, y1: 0, y2: height, class: "here" }),
      ...dots,
    );
  }

  /** @param {Side} side */
  #summary(side) {
    const summary = this.study.game.kept.review?.[side];
    if (!summary) return null;
    const counts = [
      summary.accuracy !== null && `accuracy ${Math.round(100 * summary.accuracy)}%`,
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
  #turningPoint({ ply, judgement, proven, reason }) {
    const { game } = this.study;
    const role = this.#roleOf(ply.depth);
    const kind = `pill ${proven ? "proven" : "estimate"} ${judgement}`;
    return button(
      () => this.study.goTo(ply),
      { class: kind, "aria-current": ply === game.current, title: reason },
      `${proven ? "" : "≈ "}${game.labelOf(ply)} ${ply.move}${JUDGEMENT_SIGNS[judgement] ?? ""}`,
      role && ` · ${role}`,
    );
  }

  /** What the review says of the move just played. @param {Judged} judged */
  #remark({ ply, ...judged }) {
    const { judgement, proven, best, reason, caveat, missed_double_mill } = judged;
    const { game, desk } = this.study;
    const before = game.at(ply.parent ?? game.root);
    const tryBest = () => this.study.keep(before.explore([best]));
    /** @param {string} words @param {boolean} retry */
    const lesson = (words, retry) => {
      const screen = desk.screens.get("lesson");
      const teach = () => screen instanceof Lesson && screen.teach(before.upTo(), judged, retry);
      return judgement === "mistake" && button(teach, { class: "link" }, words);
    };
    const fine = judgement === "best" || judgement === "good";
    return [
      html("b", { class: judgement }, `${game.labelOf(ply)} ${ply.move}`),
      `: ${judgement}${changeOf(judged)}${proven ? "" : " (estimate)"}. `,
      caveat && `It is ${caveat}. `,
      reason && `It ${reason}. `,
      ...(fine ? [] : ["Best was ", button(tryBest, { class: "move link", title: "Try it" }, best), ". "]),
      missed_double_mill && `It misses the double mill ${missed_double_mill}. `,
      lesson("Show why", false),
      lesson("Try again", true),
    ];
  }
}
