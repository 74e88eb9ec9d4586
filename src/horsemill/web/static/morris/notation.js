/** The game's moves, comments and variations, and the buttons that step through them. */

import { button, capital, fill, find, html, onClick, part } from "../dom.js";
import { JUDGEMENT_SIGNS } from "./values.js";

/** @import {Study} from "./study.js" */
/** @import {Ply} from "./tree.js" */

const NAG_SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"];

export class Notation {
  /** @type {Map<Ply, string>} */
  #judgements = new Map();

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    /** @type {Record<string, () => Ply | null | undefined>} */
    this.steps = {
      first: () => study.current.parent && study.root,
      back: () => study.current.parent,
      forward: () => study.current.children[0],
      last: () => study.current.onward().at(-1),
    };
    for (const name of Object.keys(this.steps)) onClick(`step-${name}`, () => this.step(name));
    onClick("line-promote", () => {
      study.current.promote();
      study.onChange("replace");
    });
    onClick("line-delete", () => {
      study.current.detach();
      study.goTo(study.current.parent, "push");
    });
  }

  /** @param {string} name */
  step(name) {
    this.study.goTo(this.steps[name]());
  }

  /** Goes to the next or previous move that was tried in this one's place. @param {number} offset */
  sidestep(offset) {
    const { current } = this.study;
    const siblings = current.parent?.children ?? [];
    this.study.goTo(siblings[siblings.indexOf(current) + offset]);
  }

  draw() {
    const { study } = this;
    const { root, current } = study;
    const list = part("notation");
    this.#judgements = new Map(study.reviewed().map(({ ply, judgement }) => [ply, judgement]));
    const empty =
      !root.children.length &&
      html("p", { class: "aside" }, "No moves yet. Play on the board, or paste or drop a game.");
    fill(list, root.comment && comment(root.comment), ...this.#mainLine(), empty);
    const ending = current.view?.ending;
    const recorded =
      !current.children.length && current.isOnMainLine() && study.tags.Result?.replace("*", "");
    fill(part("ending"), ending ? `${ending.result} · ${capital(ending.reason)}` : recorded);
    for (const [name, goal] of Object.entries(this.steps)) {
      find(`step-${name}`, HTMLButtonElement).disabled = !goal();
    }
    part("line-promote").hidden = current.isOnMainLine();
    part("line-delete").hidden = current === root;
    const shown = list.querySelector("[aria-current]");
    list.scrollTop = shown instanceof HTMLElement ? shown.offsetTop - list.clientHeight / 2 : 0;
  }

  /** Numbered rows of two moves, broken by comments and variations. */
  #mainLine() {
    /** @type {(HTMLElement | false)[]} */
    const cells = [];
    let rowIsOpen = false;
    for (const ply of this.study.root.onward()) {
      const [number, side] = this.study.numberOf(ply);
      if (!rowIsOpen) cells.push(html("span", { class: "number" }, String(number)));
      if (!rowIsOpen && side === "black") cells.push(html("span", { class: "gap" }, "…"));
      const asides = this.#asides(ply);
      cells.push(this.#move(ply, ""), asides.length > 0 && html("div", { class: "aside" }, ...asides));
      rowIsOpen = side === "white" && asides.length === 0;
    }
    return cells;
  }

  /** @param {Ply} ply @returns {HTMLElement[]} */
  #asides(ply) {
    const variations = ply.alternatives().map((first) => {
      const parts = [first, ...first.onward()].flatMap((next) => {
        const numbered = next === first || this.study.numberOf(next)[1] === "white";
        return [this.#move(next, numbered ? `${this.study.labelOf(next)} ` : ""), ...this.#asides(next)];
      });
      return html("div", { class: "variation" }, first.preface && comment(first.preface), ...parts);
    });
    return ply.comment ? [comment(ply.comment), ...variations] : variations;
  }

  /** @param {Ply} ply @param {string} label */
  #move(ply, label) {
    const judgement = this.#judgements.get(ply) ?? "";
    const sign = JUDGEMENT_SIGNS[judgement] ?? ply.nags.map((nag) => NAG_SIGNS[nag] ?? "").join("");
    const attributes = {
      class: judgement in JUDGEMENT_SIGNS ? `move ${judgement}` : "move",
      "aria-current": ply === this.study.current,
      tabindex: -1,
    };
    return button(() => this.study.goTo(ply), attributes, `${label}${ply.move}${sign}`);
  }
}

/** @param {string} text */
const comment = (text) => html("span", { class: "comment" }, text);
