/** The set-up tab: any stones, hands and side to move. The server says whether they make a position. */

import { Channel } from "../api.js";
import { fill, find, onClick, part } from "../dom.js";
import { sentence } from "../notice.js";
import { drawPlayers } from "./table.js";

/** @import {Board} from "./board.js" */
/** @import {Study} from "./study.js" */
/** @import {Setup, Side, Stones, View} from "./types.js" */

const STONES_EACH = 9;

export class EditMode {
  /** @type {Stones} */
  #stones = {};
  #turn = find("edit-turn", HTMLSelectElement);
  #hands = {
    white: find("edit-white-hand", HTMLInputElement),
    black: find("edit-black-hand", HTMLInputElement),
  };
  #channel = new Channel(({ message: reason }) => this.#judge(sentence(reason), false));
  /** The study's position, which follows every legal edit. */
  #position = "";
  #edited = false;

  /** @param {Study} study @param {Board} board @param {Setup} setup @param {(mode: string) => void} switchTo */
  constructor(study, board, setup, switchTo) {
    this.study = study;
    this.board = board;
    this.points = setup.points;
    this.groups = setup.start.split(" ")[0];
    for (const field of [this.#turn, ...Object.values(this.#hands)]) {
      field.addEventListener("input", () => this.#change(this.#stones));
    }
    onClick("edit-clear", () => this.#set({}, "white", { white: 0, black: 0 }));
    onClick("edit-start", () => this.#set({}, "white", { white: STONES_EACH, black: STONES_EACH }));
    for (const mode of ["analyse", "play"]) {
      onClick(`edit-${mode}`, () => switchTo(mode));
    }
  }

  leave() {
    this.#channel.cancel();
    this.#position = "";
    this.#edited = false;
  }

  async play() {
    return false;
  }

  /** @param {View} view */
  draw(view) {
    if (view.position === this.#position) return;
    this.#position = view.position;
    this.#set(view.stones, view.turn, view.hands);
  }

  /** @param {string} point */
  canLift(point) {
    return point in this.#stones;
  }

  lift() {}

  /** A stone dropped off the points is removed. @param {string} from @param {string | null} to */
  drop(from, to) {
    const { [from]: side, ...others } = this.#stones;
    this.#change(to ? { ...others, [to]: side } : others);
  }

  /** @param {string} point */
  tap(point) {
    const brush = document.querySelector("[name=brush]:checked")?.getAttribute("value");
    const { [point]: side, ...others } = this.#stones;
    if ((brush !== "white" && brush !== "black") || brush === side) return this.#change(others);
    // A side that has all its stones takes the new one from its hand.
    const hand = this.#hands[brush];
    const onBoard = Object.values(others).filter((other) => other === brush).length;
    if (hand.valueAsNumber > 0 && onBoard + hand.valueAsNumber >= STONES_EACH) hand.valueAsNumber--;
    return this.#change({ ...others, [point]: brush });
  }

  /** @param {Stones} stones @param {Side} turn @param {Record<Side, number>} hands */
  #set(stones, turn, hands) {
    this.#turn.value = turn;
    this.#hands.white.valueAsNumber = hands.white;
    this.#hands.black.valueAsNumber = hands.black;
    this.#change(stones);
  }

  #text() {
    const letters = this.points.map((point) => this.#stones[point]?.[0].toUpperCase() ?? ".");
    const board = this.groups.replace(/\./g, () => letters.shift() ?? ".");
    return `${board} ${this.#turn.value[0]} ${this.#hands.white.value || 0} ${this.#hands.black.value || 0}`;
  }

  /** @param {Stones} stones */
  async #change(stones) {
    const { study } = this;
    this.#stones = stones;
    const start = { rules: study.rules, start: this.#text() };
    this.board.draw({ stones });
    this.board.suggest(null);
    this.#allowLeaving(false);
    study.cancel();
    /** @type {View | null} */
    const view = await this.#channel.ask("/_page/morris/view", start);
    if (!view) return;
    this.board.draw({ stones, mills: view.mills, doubleMills: view.double_mills });
    drawPlayers(view.hands, view.turn);
    if (view.position !== study.current.view?.position) {
      // The back button undoes the whole set-up at once, and returns to the game before it.
      const remember = this.#edited ? "replace" : "push";
      this.#position = view.position;
      if (!(await study.load({ ...start, turns: [] }, { remember }))) return;
      this.#edited = true;
    }
    this.#judge(view.ending ? `A finished game: ${view.ending.reason}.` : "A legal position.", true);
  }

  /** @param {string} message @param {boolean} legal */
  #judge(message, legal) {
    fill(part("edit-status"), message).className = legal ? "status" : "status wrong";
    this.#allowLeaving(legal);
  }

  /** @param {boolean} allowed */
  #allowLeaving(allowed) {
    for (const id of ["edit-analyse", "edit-play"]) find(id, HTMLButtonElement).disabled = !allowed;
  }
}
