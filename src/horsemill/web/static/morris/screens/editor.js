/** The Set up tab: any stones, hands and side to move. The server says whether they make a position. */

import { Channel } from "../../api.js";
import { fill, find, onClick, part } from "../../dom.js";
import { sentence } from "../../notice.js";
import { drawPlayers } from "../board/table.js";
import { settingsFields } from "../game/bookmark.js";
import { Game } from "../game/game.js";
import { Screen } from "../screen.js";

/** @import {Hands} from "../board/board.js" */
/** @import {Desk} from "../desk.js" */
/** @import {Settings, Side, View} from "../types.js" */
/**
 * @typedef {Pick<View, "header" | "board" | "stones_each" | "stones" | "turn" | "hands">} Draft
 * @typedef {{draft: Draft | null, brush: string, edited: boolean}} Setting
 */

const SIDES = /** @type {const} */ (["white", "black"]);

/** @extends {Screen<Setting>} */
export class Editor extends Screen {
  beginning = "Use these rules";
  #turn = find("edit-turn", HTMLSelectElement);
  #inHand = {
    white: find("edit-white-hand", HTMLInputElement),
    black: find("edit-black-hand", HTMLInputElement),
  };
  #brushes = [...part("edit-brush").querySelectorAll("input")];
  #checks = new Channel(({ message }) => this.#judge(sentence(message), false));
  #copies = new Channel();
  #copying = false;

  /** @param {Desk} desk */
  constructor(desk) {
    super(desk, "edit", { draft: null, brush: "white", edited: false });
    this.#turn.addEventListener("change", () => this.#edit({ turn: /** @type {Side} */ (this.#turn.value) }));
    for (const field of Object.values(this.#inHand)) {
      field.addEventListener("input", () => {
        this.#edit({
          hands: { white: Number(this.#inHand.white.value), black: Number(this.#inHand.black.value) },
        });
      });
    }
    for (const brush of this.#brushes)
      brush.addEventListener("change", () => this.change({ brush: brush.value }));
    onClick("edit-clear", () => this.#empty(0, "Cleared the board"));
    onClick("edit-start", () => this.#empty(this.state.value.draft?.stones_each ?? 0, "Set up the start"));
    onClick("edit-copy", () => this.adopt(desk.study.game));
    onClick("edit-analyse", () => desk.view && desk.analyse(Game.from(desk.view.header)));
    onClick("edit-play", () => desk.view && desk.handOver("play", Game.from(desk.view.header)));
  }

  get isBlank() {
    return !this.state.value.edited;
  }

  get settings() {
    return this.state.value.draft?.header ?? this.desk.chosen;
  }

  /** @param {View | null} left */
  enter(left) {
    if (!this.isBlank || this.#copying) return;
    if (left) this.change({ draft: draftOf(left) });
    else if (!this.state.value.draft) this.#copy(this.desk.study.game.line(), draftOf);
  }

  /** @param {Game} game */
  adopt(game) {
    this.#copy(game.line(), draftOf, "Set up another position");
  }

  /** The stones stay if the new board has their points. @param {Settings} settings */
  begin(settings) {
    const { draft } = this.state.value;
    /** @param {View} start @returns {Draft} */
    const merge = (start) => {
      const placed = Object.keys(draft?.stones ?? {}).length > 0;
      if (!draft || !placed || String(draft.board.ranks) !== String(start.board.ranks)) return draftOf(start);
      return { ...draftOf(start), stones: draft.stones, turn: draft.turn, hands: draft.hands };
    };
    this.#copy(settings, merge, "Changed the rules");
  }

  /**
   * What the user brought by an `act` is work, which the position of another tab must not replace.
   * @param {object} line @param {(view: View) => Draft} make @param {string} [act]
   */
  async #copy(line, make, act) {
    this.#copying = true;
    const view = await this.#copies.ask("/_page/morris/view", line);
    this.#copying = false;
    if (view) this.change({ draft: make(view), edited: !this.isBlank || Boolean(act) }, !this.isBlank && act);
  }

  fields() {
    const { draft } = this.state.value;
    return draft ? { position: textOf(draft), ...settingsFields(draft.header, this.desk.setup) } : {};
  }

  leave() {
    this.#checks.cancel();
  }

  /** @returns {Hands} */
  get hands() {
    const stones = this.state.value.draft?.stones ?? {};
    return {
      canLift: (point) => point in stones,
      lift: () => {},
      tap: (point) => this.#paint(point),
      // A stone dropped off the points is removed.
      drop: (from, to) => {
        const { [from]: side, ...others } = stones;
        this.#edit({ stones: to ? { ...others, [to]: side } : others });
      },
    };
  }

  /** @param {string} point */
  #paint(point) {
    const { draft, brush } = this.state.value;
    if (!draft) return;
    const { [point]: side, ...others } = draft.stones;
    if ((brush !== "white" && brush !== "black") || brush === side) return this.#edit({ stones: others });
    // A side that has all its stones takes the new one from its hand.
    const hands = { ...draft.hands };
    const onBoard = Object.values(others).filter((other) => other === brush).length;
    if (hands[brush] > 0 && onBoard + hands[brush] >= draft.stones_each) hands[brush]--;
    this.#edit({ stones: { ...others, [point]: brush }, hands });
  }

  /** @param {number} inHand @param {string} act */
  #empty(inHand, act) {
    this.#edit({ stones: {}, turn: "white", hands: { white: inHand, black: inHand } }, act);
  }

  /** @param {Partial<Draft>} changes @param {string} [act] */
  #edit(changes, act) {
    const { draft } = this.state.value;
    if (draft) this.change({ draft: { ...draft, ...changes }, edited: true }, act);
  }

  async draw() {
    const { draft, brush } = this.state.value;
    const { desk } = this;
    if (!draft) return;
    const { board, stones, hands, turn, header } = draft;
    for (const radio of this.#brushes) radio.checked = radio.value === brush;
    this.#turn.value = turn;
    for (const side of SIDES) {
      const field = this.#inHand[side];
      field.max = String(draft.stones_each);
      if (document.activeElement !== field) field.valueAsNumber = hands[side];
    }
    desk.board.draw({ board, stones });
    desk.board.suggest(null);
    this.#allowLeaving(false);
    /** @type {View | null} */
    const view = await this.#checks.ask("/_page/morris/view", { ...header, start: textOf(draft) });
    if (!view) return;
    desk.showView(view);
    desk.board.draw({ board, stones, mills: view.mills, doubleMills: view.double_mills });
    drawPlayers(view.hands, view.turn);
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

/** A position that is set up has no count behind it. @param {View} view @returns {Draft} */
function draftOf({ header, board, stones_each, stones, turn, hands }) {
  const draws = { ...header.draws, quiet_at_start: 0 };
  return { header: { ...header, draws }, board, stones_each, stones, turn, hands };
}

/** @param {Draft} draft */
function textOf({ board, stones, turn, hands }) {
  const ranks = board.ranks.map((rank) =>
    rank.map((point) => stones[point]?.[0].toUpperCase() ?? ".").join(""),
  );
  return `${ranks.join("/")} ${turn[0]} ${hands.white} ${hands.black}`;
}
