/** The form for one piece a side. It shows the work, and says what each change of a field asks for. */

import { addOptions, counted, fill, find, html, part } from "../dom.js";
import { holesOf, isTorus, joinPiece, SIDES, splitBoard, splitPiece, withBoard, withStarts } from "./work.js";

/** @import {Setup, Side, Work} from "./types.js" */

const BETZA = "betza";

export class PairForm {
  #element = find("chase-form", HTMLFormElement);

  /** @param {Setup} setup @param {(change: (work: Work) => Partial<Work>) => void} edit */
  constructor(setup, edit) {
    this.setup = setup;
    for (const side of SIDES) {
      const select = this.#field(`${side}_piece`);
      if (!(select instanceof HTMLSelectElement)) continue;
      addOptions(select, setup.pieces);
      select.append(html("option", { value: BETZA }, "Betza…"));
    }
    for (const name of ["files", "ranks"]) this.#input(name).max = String(setup.longest_side);
    this.#element.addEventListener("change", ({ target }) => {
      if (target instanceof Element) edit((work) => this.#changed(work, target.getAttribute("name") ?? ""));
    });
  }

  /** @param {Work} work */
  draw(work) {
    for (const side of SIDES) {
      const { name, start } = splitPiece(work[side]);
      const named = this.setup.pieces.includes(name.toLowerCase());
      this.#field(`${side}_piece`).value = named ? name.toLowerCase() : BETZA;
      if (!named) this.#field(`${side}_betza`).value = name;
      this.#input(`${side}_betza`).closest("label")?.toggleAttribute("hidden", named);
      this.#field(`${side}_start`).value = start;
      const policy = work[`${side}_policy`] || "random";
      for (const choice of this.#element.querySelectorAll(`[name=${side}_policy]`)) {
        if (choice instanceof HTMLInputElement) choice.checked = choice.value === policy;
      }
    }
    [this.#field("files").value, this.#field("ranks").value] = splitBoard(work.board);
    this.#input("torus").checked = isTorus(work);
    const { holes, white, black } = work.aside;
    find("fill-holes", HTMLButtonElement).disabled = holesOf(work).length + holes.length === 0;
    const kept = [
      holes.length > 0 && counted(holes.length, "hole"),
      white && `White’s start ${white}`,
      black && `Black’s start ${black}`,
    ].filter(Boolean);
    fill(part("aside"), kept.length > 0 && `Kept for a larger board: ${kept.join(", ")}.`);
  }

  /** @param {Work} work @param {string} name @returns {Partial<Work>} */
  #changed(work, name) {
    const side = name.startsWith("white") ? "white" : "black";
    if (name === "torus") return { torus: this.#input(name).checked ? "1" : "" };
    if (name.endsWith("_policy")) return { [name]: this.#field(name).value === "best" ? "best" : "" };
    if (name.endsWith("_start")) {
      const starts = SIDES.map((each) => this.#text(`${each}_start`).toLowerCase());
      return withStarts(work, starts);
    }
    if (name.startsWith(side)) return { [side]: joinPiece(this.#piece(side), splitPiece(work[side]).start) };
    return withBoard(work, `${this.#text("files")}x${this.#text("ranks")}`, this.setup);
  }

  /** @param {Side} side */
  #piece(side) {
    const chosen = this.#text(`${side}_piece`);
    return chosen === BETZA ? this.#text(`${side}_betza`) : chosen;
  }

  /** @param {string} name */
  #text(name) {
    return this.#field(name).value.trim();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement | RadioNodeList} */ (
      this.#element.elements.namedItem(name)
    );
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (this.#field(name));
  }
}
