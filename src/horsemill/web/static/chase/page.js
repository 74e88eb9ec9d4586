/** The chase page: every change of the game is solved again, and kept in the address. */

import { writeAddress } from "../address.js";
import { ask, askForFile, Channel } from "../api.js";
import { choose, download, fill, find, html, onClick, part } from "../dom.js";
import { sentence, showError } from "../notice.js";
import { describe, drawFairest, drawOdds, drawSheet } from "./answers.js";
import { Board } from "./board.js";
import { GameForm } from "./form.js";
import { HeatScale } from "./heat.js";
import { SamplePlayer } from "./sample.js";

/** @import {Report, Setup, Sheet} from "./types.js" */

export class ChasePage {
  #heat = find("heat", HTMLSelectElement);
  #progress = find("chase-progress", HTMLProgressElement);
  #bets = { cap: find("cap", HTMLInputElement), payout: find("payout", HTMLInputElement) };
  #reports = new Channel(({ message }) => this.#refuse(message));
  #sheets = new Channel(({ message }) => {
    fill(part("length"));
    fill(part("sheet"), complaint(message));
    this.#setBusy("sheet", false);
  });
  /** @type {Report["heat"]} */
  #map = {};

  static async create() {
    return new ChasePage(await ask("/_page/chase/setup"));
  }

  /** @param {Setup} setup */
  constructor(setup) {
    const form = new GameForm(setup);
    this.form = form;
    this.board = new Board(find("chase-board", SVGSVGElement), {
      toggleHole: (square) => this.#edit(() => form.holes.delete(square) || form.holes.add(square)),
      moveStart: (side, square) => this.#edit(() => form.setStart(side, square)),
      inspect: (square) => this.#inspect(square),
    });
    this.sample = new SamplePlayer(this.board);
    form.element.addEventListener("change", ({ target }) => {
      this.#edit(() => target instanceof HTMLInputElement && target.type === "number" && form.fitToBoard());
    });
    for (const field of [this.#heat, ...Object.values(this.#bets)]) {
      field.addEventListener("change", () => this.#update("replace"));
    }
    onClick("fill-holes", () => this.#edit(() => form.holes.clear()));
    onClick("sample", () => this.#toggleSample());
    onClick("save-sheet", () => {
      askForFile("/_page/chase/sheet.html", this.#fields()).then(
        (file) => download("sheet.html", file),
        showError,
      );
    });
  }

  /** @param {URLSearchParams} fields */
  open(fields) {
    this.form.read(fields);
    choose(this.#heat, fields.get("heat") ?? "black");
    for (const [name, input] of Object.entries(this.#bets)) input.value = fields.get(name) ?? "";
    this.#update("replace");
  }

  close() {
    this.sample.stop();
    this.#reports.cancel();
    this.#sheets.cancel();
  }

  #fields() {
    const { cap, payout } = this.#bets;
    const heat = this.#heat.value !== "black" && this.#heat.value;
    const fields = { ...this.form.fields(), heat, cap: cap.value, payout: payout.value };
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    this.#update("push");
  }

  /** @param {"push" | "replace"} remember */
  async #update(remember) {
    const fields = this.#fields();
    this.close();
    writeAddress("chase", fields, remember);
    this.#drawBoard();
    this.#setBusy("report", true);
    this.#setBusy("sheet", true);
    /** @type {Report | null} */
    const report = await this.#reports.ask("/_page/chase/report", fields, (_, fraction) => {
      this.#progress.hidden = false;
      if (fraction) this.#progress.value = fraction;
    });
    if (!report) return;
    this.#drawReport(report);
    /** @type {Sheet | null} */
    const sheet = await this.#sheets.ask("/_page/chase/sheet", fields);
    if (!sheet) return;
    drawSheet(sheet);
    this.#setBusy("sheet", false);
  }

  #drawBoard() {
    const layout = this.form.layout();
    if (layout) this.board.draw(layout);
    this.form.showBetzaFields();
    find("fill-holes", HTMLButtonElement).disabled = this.form.holes.size === 0;
  }

  /** @param {Report} report */
  #drawReport(report) {
    this.#setBusy("report", false);
    drawOdds(report);
    drawFairest(report.fairest, (white, black) =>
      this.#edit(() => {
        this.form.setStart("white", white);
        this.form.setStart("black", black);
      }),
    );
    this.#paint(report.heat);
  }

  /** @param {Report["heat"]} map */
  #paint(map) {
    this.#map = map;
    const starts = Object.values(map);
    const scale = new HeatScale(starts);
    this.board.paint(map, scale);
    fill(part("heat-key"), ...(starts.length ? scale.key() : []));
    this.#inspect(null);
  }

  /** @param {string | null} square */
  #inspect(square) {
    const odds = square && this.#map[square];
    const mover = this.#heat.value === "white" ? "White" : "Black";
    const caption = Object.keys(this.#map).length > 0 && `White’s chance if ${mover} starts there`;
    fill(part("square-odds"), odds ? describe(square, odds) : caption);
  }

  /** No number of the last game may stay beside one that was refused. @param {string} reason */
  #refuse(reason) {
    fill(part("odds"), complaint(reason));
    for (const id of ["length", "fairest", "sheet"]) fill(part(id));
    this.#paint({});
    this.#setBusy("report", false);
    this.#setBusy("sheet", false);
  }

  /** Dims what belongs to the game before. @param {"report" | "sheet"} answer @param {boolean} busy */
  #setBusy(answer, busy) {
    const ids = answer === "report" ? ["odds", "fairest", "chase-board"] : ["length", "sheet"];
    for (const id of ids) find(id, Element).ariaBusy = String(busy);
    this.#progress.hidden = true;
    this.#progress.removeAttribute("value");
  }

  #toggleSample() {
    const { running } = this.sample;
    this.sample.stop();
    this.#drawBoard();
    if (!running) this.sample.start(this.#fields());
  }
}

/** @param {string} reason */
const complaint = (reason) => html("p", { class: "status wrong" }, sentence(reason));
