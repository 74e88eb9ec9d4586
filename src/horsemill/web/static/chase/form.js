/** The game as the form holds it. Its fields are those of the address and of /api/chase/odds. */

import { addOptions, find, html } from "../dom.js";
import { locate, squareName } from "./squares.js";

/** @import {Layout, Setup, Side} from "./types.js" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];
const HORSEMEET = { white: "knight@a1", black: "knight@h8", board: "8x8" };
const BETZA = "betza";

export class GameForm {
  element = find("chase-form", HTMLFormElement);
  /** @type {Set<string>} */
  holes = new Set();

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    for (const side of SIDES) {
      const select = this.#field(`${side}_piece`);
      if (!(select instanceof HTMLSelectElement)) continue;
      addOptions(select, setup.pieces);
      select.append(html("option", { value: BETZA }, "Betza…"));
    }
    for (const name of ["files", "ranks"]) this.#input(name).max = String(setup.longest_side);
  }

  /** @param {URLSearchParams} fields */
  read(fields) {
    for (const side of SIDES) {
      const [piece, start = ""] = (fields.get(side) ?? HORSEMEET[side]).split("@");
      const named = this.setup.pieces.includes(piece);
      this.#field(`${side}_piece`).value = named ? piece : BETZA;
      if (!named) this.#field(`${side}_betza`).value = piece;
      this.#field(`${side}_policy`).value = fields.get(`${side}_policy`) === "best" ? "best" : "random";
      this.setStart(side, start);
    }
    const [files, ranks = ""] = (fields.get("board") ?? HORSEMEET.board).toLowerCase().split("x");
    this.#field("files").value = files;
    this.#field("ranks").value = ranks;
    this.#input("torus").checked = ["1", "true"].includes(fields.get("torus") ?? "");
    this.holes = new Set(fields.get("holes")?.toLowerCase().split(",").filter(Boolean));
  }

  fields() {
    const { files, ranks, torus, holes, pieces } = this.#asTyped();
    /** @param {Side} side */
    const piece = (side) => pieces[side].name + (pieces[side].start && `@${pieces[side].start}`);
    /** @param {Side} side */
    const policy = (side) => this.#field(`${side}_policy`).value === "best" && "best";
    return {
      ...{ white: piece("white"), black: piece("black"), board: `${files}x${ranks}` },
      ...{ torus: torus && "true", holes: [...holes].join(",") },
      ...{ white_policy: policy("white"), black_policy: policy("black") },
    };
  }

  /** What to draw, unless the board's size is one that the server will refuse. */
  layout() {
    const layout = this.#asTyped();
    const { files, ranks } = layout;
    const sized = this.#input("files").checkValidity() && this.#input("ranks").checkValidity();
    return sized && files * ranks > 0 && files * ranks <= this.setup.most_squares ? layout : null;
  }

  showBetzaFields() {
    for (const side of SIDES) {
      const label = this.#input(`${side}_betza`).closest("label");
      if (label) label.hidden = this.#field(`${side}_piece`).value !== BETZA;
    }
  }

  /** @param {Side} side @param {string} square */
  setStart(side, square) {
    this.#field(`${side}_start`).value = square;
  }

  /** After a change of size: drops the holes that fell off, and moves such starts to a free corner or square. */
  fitToBoard() {
    const layout = this.layout();
    if (!layout) return;
    const { files, ranks, pieces } = layout;
    this.holes = new Set([...this.holes].filter((hole) => locate(hole, layout)));
    const squares = Array.from({ length: files * ranks }, (_, n) =>
      squareName(n % files, Math.floor(n / files)),
    );
    for (const side of SIDES.filter((side) => pieces[side].start && !locate(pieces[side].start, layout))) {
      const taken = SIDES.map((other) => this.#field(`${other}_start`).value);
      const free = squares.filter((square) => !this.holes.has(square) && !taken.includes(square));
      this.setStart(side, free.at(side === "white" ? 0 : -1) ?? "");
    }
  }

  /** @returns {Layout} */
  #asTyped() {
    /** @param {Side} side */
    const piece = (side) => {
      const chosen = this.#field(`${side}_piece`).value;
      const name = chosen === BETZA ? this.#field(`${side}_betza`).value.trim() : chosen;
      return { name, start: this.#field(`${side}_start`).value.trim().toLowerCase() };
    };
    return {
      files: Number(this.#field("files").value),
      ranks: Number(this.#field("ranks").value),
      torus: this.#input("torus").checked,
      holes: this.holes,
      pieces: { white: piece("white"), black: piece("black") },
    };
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement | RadioNodeList} */ (
      this.element.elements.namedItem(name)
    );
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (this.#field(name));
  }
}
