/** The game's moves, comments and variations, and the buttons that step through them. */

import { button, capital, counted, fill, find, html, onClick, part } from "../../dom.js";
import { JUDGEMENT_SIGNS } from "../values.js";

/** @import {Desk} from "../desk.js" */
/** @import {View} from "../types.js" */
/** @import {Game} from "./game.js" */
/** @import {Ply} from "./tree.js" */

const NAG_SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @type {Record<string, (game: Game) => Ply | null | undefined>} */
const STEPS = {
  first: ({ current, root }) => current.parent && root,
  back: ({ current }) => current.parent,
  forward: ({ current }) => current.children[0],
  last: ({ current }) => current.onward().at(-1),
};

export class Notation {
  /** @type {Map<Ply, string>} */
  #judgements = new Map();

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    for (const name of Object.keys(STEPS)) onClick(`step-${name}`, () => this.step(name));
  }

  /** @param {string} name */
  step(name) {
    const { screen } = this.desk;
    if (screen.game) screen.goTo(STEPS[name](screen.game));
  }

  /** Goes to the next or previous move that was tried in this one's place. @param {number} offset */
  sidestep(offset) {
    const { screen } = this.desk;
    const current = screen.game?.current;
    screen.goTo(current?.parent?.children[current.parent.children.indexOf(current) + offset]);
  }

  draw() {
    const { game } = this.desk.screen;
    for (const [name, goal] of Object.entries(STEPS)) {
      find(`step-${name}`, HTMLButtonElement).disabled = !game || !goal(game);
    }
    part("typed-move").hidden = !game;
    if (game) this.#drawGame(game, this.desk.view);
    else for (const id of ["notation", "event", "ending", "count"]) fill(part(id));
  }

  /** @param {Game} game @param {View | null} view */
  #drawGame(game, view) {
    const { root, current, tags } = game;
    const list = part("notation");
    this.#judgements = new Map(game.reviewed().map(({ ply, judgement }) => [ply, judgement]));
    const empty =
      !root.children.length &&
      html("p", { class: "aside" }, "No moves yet. Play on the board, or paste or drop a game.");
    fill(list, root.comment && comment(root.comment), ...this.#mainLine(game), empty);
    const event = [tags.Event, tags.Site, tags.Date].filter((tag) => tag && !/^[?.]+$/.test(tag));
    fill(part("event"), event.join(" · "));
    const recorded = current === game.end && game.hasResult && [tags.Result, tags.Termination];
    const ending = view?.ending ? [view.ending.result, view.ending.reason] : recorded || [];
    fill(part("ending"), ending.filter(Boolean).map(capital).join(" · "));
    fill(part("count"), view && !view.ending && countOf(view));
    const shown = list.querySelector("[aria-current]");
    list.scrollTop = shown instanceof HTMLElement ? shown.offsetTop - list.clientHeight / 2 : 0;
  }

  /** Numbered rows of two moves, broken by comments and variations. @param {Game} game */
  #mainLine(game) {
    /** @type {(HTMLElement | false)[]} */
    const cells = [];
    let rowIsOpen = false;
    for (const ply of game.root.onward()) {
      const [number, side] = game.numberOf(ply);
      if (!rowIsOpen) cells.push(html("span", { class: "number" }, String(number)));
      if (!rowIsOpen && side === "black") cells.push(html("span", { class: "gap" }, "…"));
      const asides = this.#asides(game, ply);
      cells.push(this.#move(game, ply, ""), asides.length > 0 && html("div", { class: "aside" }, ...asides));
      rowIsOpen = side === "white" && asides.length === 0;
    }
    return cells;
  }

  /** @param {Game} game @param {Ply} ply @returns {HTMLElement[]} */
  #asides(game, ply) {
    const variations = ply.alternatives().map((first) => {
      const parts = [first, ...first.onward()].flatMap((next) => {
        const numbered = next === first || game.numberOf(next)[1] === "white";
        return [
          this.#move(game, next, numbered ? `${game.labelOf(next)} ` : ""),
          ...this.#asides(game, next),
        ];
      });
      return html("div", { class: "variation" }, first.preface && comment(first.preface), ...parts);
    });
    return ply.comment ? [comment(ply.comment), ...variations] : variations;
  }

  /** @param {Game} game @param {Ply} ply @param {string} label */
  #move(game, ply, label) {
    const judgement = this.#judgements.get(ply) ?? "";
    const sign = JUDGEMENT_SIGNS[judgement] ?? ply.nags.map((nag) => NAG_SIGNS[nag] ?? "").join("");
    const attributes = {
      class: judgement in JUDGEMENT_SIGNS ? `move ${judgement}` : "move",
      "aria-current": ply === game.current,
      tabindex: -1,
    };
    return button(() => this.desk.screen.goTo(ply), attributes, `${label}${ply.move}${sign}`);
  }
}

/** How near a draw rule is. @param {View} view */
function countOf({ quiet_plies, plies_left, occurrences }) {
  const quiet = counted(quiet_plies, "quiet ply", "quiet plies");
  const count = plies_left === null ? quiet : `${quiet}, drawn after ${plies_left} more`;
  return [quiet_plies > 0 && count, occurrences > 1 && `seen ${occurrences} times`]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} text */
const comment = (text) => html("span", { class: "comment" }, text);
