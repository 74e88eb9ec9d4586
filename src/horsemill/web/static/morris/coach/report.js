/** The Report tab: what the games that are open in Analyse say about a player. */

import { Channel } from "../../api.js";
import { button, counted, download, fill, html, svg } from "../../dom.js";
import { showError } from "../../notice.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";
import { Lesson } from "../screens/lesson.js";
import { Endings } from "./endings.js";
import { percent, tableOf } from "./parts.js";

/** @import {Desk} from "../desk.js" */
/** @import {Header, ReviewedMove} from "../types.js" */
/** @typedef {{title: string, heads: string[], alignment: string, rows: string[][], bars: number[], note: string}} Table */
/** @typedef {{game: number, date: string | null, accuracy: number | null, trend: number | null}} Form */
/**
 * @typedef {{heading: string, example: string, text?: string, stones?: number[] | null}
 *   & {header: Header, moves: string[], mistake: ReviewedMove}} Example
 */
/**
 * @typedef {{title: string, warning: string | null, figures: Record<string, string>, html: string}
 *   & {tables: Table[], repeated: Example[], forms: Form[], practise: Example[]}} Totals
 */
/** @typedef {{player: string, wanted: boolean, totals: Totals | null}} Reporting */

const PLOT = { width: 600, height: 150, margin: 5 };

/** @extends {Screen<Reporting>} */
export class Report extends Screen {
  wide = true;
  #player = html("select", { id: "report-player" });
  #make = button(() => this.change({ wanted: true }), { class: "primary" }, "Make the report");
  #save = button(() => this.#download(), {}, "Save as HTML");
  #status = html("p", { id: "report-status", class: "aside", role: "status" });
  #body = html("div", { id: "report-body" });
  #channel = new Channel((refusal) => {
    showError(refusal);
    this.change({ wanted: false });
  });
  #isAsking = false;

  /** @param {Desk} desk */
  constructor(desk) {
    super(desk, "report", { player: "", wanted: false, totals: null });
    this.#player.addEventListener("change", () => this.change({ player: this.#player.value, wanted: false }));
    const player = html("label", { class: "inline" }, html("span", {}, "Player"), this.#player);
    fill(this.panel, html("div", { class: "row" }, player, this.#make, this.#save), this.#status, this.#body);
  }

  /** @param {Game[]} games */
  receive(games) {
    this.desk.study.add(games);
    this.change({ wanted: false });
  }

  leave() {
    this.#channel.cancel();
    this.#isAsking = false;
  }

  draw() {
    const { player, wanted, totals } = this.state.value;
    const games = this.desk.games();
    const names = [...this.desk.players().keys()];
    const options = names.map((name) => html("option", { value: name }, name));
    fill(this.#player, html("option", { value: "" }, "Both sides"), ...options);
    this.#player.value = names.includes(player) ? player : "";
    this.#make.disabled = wanted || !games.length;
    this.#save.hidden = !totals;
    fill(this.#body, ...(totals ? this.#sections(totals) : []));
    if (wanted) return void this.#fetch(games);
    this.leave();
    // The report on show may be of other games, or of another player.
    const covers = totals ? "A new report would cover" : "The report will cover";
    const open = games.length ? `${covers} the ${counted(games.length, "game")} open in Analyse.` : "";
    fill(this.#status, open || "Paste your games here, drop a file of them, or open one in Analyse.");
  }

  /** @param {object[]} games */
  async #fetch(games) {
    if (this.#isAsking) return;
    this.#isAsking = true;
    fill(this.#status, "Reviewing…");
    const totals = await this.#channel.ask(
      "/_page/morris/report",
      { games, player: this.#player.value },
      (_stage, share) => fill(this.#status, `Reviewing… ${percent(share)}`),
    );
    if (totals) this.change({ totals, wanted: false });
  }

  /** @param {Totals} totals */
  #sections({ title, warning, figures, tables, repeated, forms, practise }) {
    const tiles = Object.entries(figures).map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value)),
    );
    return [
      section(title, warning && html("p", {}, warning), html("dl", {}, ...tiles)),
      ...tables.map((table) =>
        section(table.title, barred(table), html("p", { class: "aside" }, table.note)),
      ),
      repeated.length > 0 && section("Positions that go wrong again and again", ...repeated.map(this.#card)),
      forms.length > 1 && section("Accuracy over time", ...plot(forms)),
      practise.length > 0 && section("What to practise", ...practise.map(this.#card)),
    ];
  }

  #card = (/** @type {Example} */ { heading, text, example, header, moves, mistake, stones }) => {
    const [lesson, endings] = [this.desk.screens.get("lesson"), this.desk.screens.get("endings")];
    const teach = (/** @type {boolean} */ retry) => () =>
      lesson instanceof Lesson && lesson.teach(Game.from(header).explore(moves), mistake, retry);
    const drill = () => {
      if (endings instanceof Endings) endings.practise(stones?.join("v") ?? "", header);
      this.desk.show("endings");
    };
    const actions = [
      button(teach(false), {}, "Show it"),
      button(teach(true), {}, "Try it"),
      stones && button(drill, {}, "Drill this ending"),
    ];
    const words = [
      html("h3", {}, heading),
      text && html("p", {}, text),
      html("p", { class: "aside" }, example),
    ];
    return html("article", {}, ...words, html("div", { class: "row" }, ...actions));
  };

  #download() {
    const { totals } = this.state.value;
    if (totals) download("report.html", new Blob([totals.html], { type: "text/html" }));
  }
}

/** @param {string} title @param {import("../../dom.js").Child[]} children */
const section = (title, ...children) => html("section", {}, html("h2", {}, title), ...children);

/** @param {Table} table */
function barred({ heads, alignment, rows, bars }) {
  if (!bars.length) return tableOf(heads, alignment, rows);
  const max = Math.max(...bars) || 1;
  const bar = (/** @type {number} */ row) => html("progress", { max, value: bars[row], "aria-hidden": true });
  return tableOf(
    [...heads, ""],
    alignment,
    rows.map((cells, row) => [...cells, bar(row)]),
  );
}

/** @param {Form[]} forms */
function plot(forms) {
  const { width, height, margin } = PLOT;
  const x = (/** @type {number} */ index) => (width * (index + 0.5)) / forms.length;
  const y = (/** @type {number} */ share) => margin + (height - 2 * margin) * (1 - share);
  const dots = forms.map(({ game, accuracy }, index) => {
    const title = svg("title", {}, `Game ${game}: ${percent(accuracy)}`);
    return accuracy !== null && svg("circle", { cx: x(index), cy: y(accuracy), r: 3 }, title);
  });
  const points = forms.flatMap(({ trend }, index) => (trend === null ? [] : [`${x(index)},${y(trend)}`]));
  const rules = svg("path", { d: [0, 0.5, 1].map((share) => `M0 ${y(share)}H${width}`).join("") });
  const frame = { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Accuracy in each game" };
  return [
    svg("svg", frame, rules, ...dots, svg("polyline", { points: points.join(" ") })),
    html("p", { class: "aside" }, "From 0% to 100%. A dot is a game, and the line the last few together."),
  ];
}
