/** Asks the server about a game, and shows its answers: no number ever stays beside another game. */

import { Channel } from "../api.js";
import { capital, fill, find, html, part } from "../dom.js";
import { sentence } from "../notice.js";
import { describe, drawFairest, drawOdds, drawSheet } from "./answers.js";
import { markKey } from "./ground.js";
import { HeatScale } from "./heat.js";

/** @import {Refusal} from "../api.js" */
/** @import {Board} from "./board.js" */
/** @import {Layout, Odds, Report, Sheet} from "./types.js" */

const PARTS = { report: ["odds", "best-moves", "fairest", "chase-board"], sheet: ["length", "sheet"] };

export class Results {
  #progress = find("chase-progress", HTMLProgressElement);
  #reports = new Channel((refusal) => this.#refuseGame(refusal));
  #sheets = new Channel((refusal) => this.#refuseSheet(refusal));
  /** @type {Map<string, Odds>} */
  #heat = new Map();
  #caption = "";
  #marks = "";

  /** @param {Board} board @param {(starts: string[]) => void} restart */
  constructor(board, restart) {
    this.board = board;
    this.restart = restart;
  }

  /** Gives up the questions in flight, and dims their answers. */
  cancel() {
    this.#reports.cancel();
    this.#sheets.cancel();
    this.#setBusy("report", true);
    this.#setBusy("sheet", true);
  }

  /** @param {Record<string, string>} question @param {Layout | null} drawn null if the server has to lay it out */
  async ask(question, drawn) {
    this.cancel();
    this.#blame(null);
    /** @type {Layout | null} */
    const layout = drawn ?? (await this.#reports.ask("/_page/chase/layout", question));
    if (!layout) return;
    this.board.draw(layout);
    /** @type {Report | null} */
    const report = await this.#reports.ask("/_page/chase/report", question, this.#showProgress);
    if (!report) return;
    this.#setBusy("report", false);
    drawOdds(report);
    drawFairest(report.fairest, this.restart);
    const own = layout.pieces.filter(({ side }) => side === (question.heat ?? "black"));
    const movers = own.length > 0 ? own : layout.pieces;
    this.#caption = `White’s chance if ${capital(movers[0].side)}${movers.length > 1 ? "’s first piece" : ""} starts there`;
    this.#marks = markKey(layout);
    this.#paint(report.heat);
    /** @type {Sheet | null} */
    const sheet = await this.#sheets.ask("/_page/chase/sheet", question, this.#showProgress);
    if (!sheet) return;
    drawSheet(sheet);
    this.#setBusy("sheet", false);
  }

  /** @param {string | null} square */
  inspect(square) {
    const odds = square && this.#heat.get(square);
    const captions = [this.#heat.size > 0 && this.#caption, this.#marks].filter(Boolean);
    fill(part("square-odds"), odds ? describe(square, odds) : captions.join(" · "));
  }

  /** @param {string} _ @param {number} fraction */
  #showProgress = (_, fraction) => {
    this.#progress.hidden = false;
    if (fraction) this.#progress.value = fraction;
  };

  /** @param {Report["heat"]} heat */
  #paint(heat) {
    this.#heat = new Map(Object.entries(heat));
    const scale = new HeatScale([...this.#heat.values()]);
    this.board.paint(this.#heat, scale);
    fill(part("heat-key"), ...(this.#heat.size > 0 ? scale.key() : []));
    this.inspect(null);
  }

  /** @param {Refusal} refusal */
  #refuseGame(refusal) {
    fill(part("odds"), complaint(refusal));
    for (const id of ["best-moves", "length", "fairest", "sheet"]) fill(part(id));
    this.#paint({});
    this.#setBusy("report", false);
    this.#setBusy("sheet", false);
  }

  /** @param {Refusal} refusal */
  #refuseSheet(refusal) {
    for (const id of PARTS.sheet) fill(part(id), complaint(refusal));
    this.#blame(refusal.place);
    this.#setBusy("sheet", false);
  }

  /** @param {string | null} place */
  #blame(place) {
    for (const id of ["cap", "payout"]) part(id).ariaInvalid = String(id === place);
  }

  /** Dims what belongs to the game before. @param {keyof typeof PARTS} answer @param {boolean} busy */
  #setBusy(answer, busy) {
    for (const id of PARTS[answer]) find(id, Element).ariaBusy = String(busy);
    this.#progress.hidden = true;
    this.#progress.removeAttribute("value");
  }
}

/** @param {Refusal} refusal */
const complaint = ({ message }) => html("p", { class: "status wrong" }, sentence(message));
