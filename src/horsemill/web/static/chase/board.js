/** The drawing of the chase board: squares, holes, the heat map and the two pieces. */

import { capital, fill, glide, svg } from "../dom.js";
import { listen, spotOf } from "../gestures.js";
import { SIDES } from "./form.js";
import { leadOf } from "./heat.js";
import { fileName, locate, squareName } from "./squares.js";

/** @import {Spot} from "../gestures.js" */
/** @import {HeatScale} from "./heat.js" */
/** @import {Layout, Odds, Side} from "./types.js" */
/**
 * @typedef {object} Actions
 * @property {(square: string) => void} toggleHole
 * @property {(side: Side, square: string) => void} moveStart
 * @property {(square: string | null) => void} inspect
 */

const CELL = 100;
const MOST_LABELLED = 14;
const MOST_COORDINATES = 16;
/** Each in outline for White, and solid for Black. @type {Record<string, string>} */
const FIGURES = { king: "♔♚", queen: "♕♛", rook: "♖♜", bishop: "♗♝", knight: "♘♞", target: "◎◉" };

/** A name starts with a capital, but in a Betza string case matters. @param {string} piece */
const initials = (piece) => (piece === piece.toLowerCase() ? capital(piece) : piece).slice(0, 2);

export class Board {
  /** @type {Layout | null} */
  #layout = null;
  /** @type {Map<string, SVGRectElement>} */
  #squares = new Map();
  #grid = svg("g");
  #labels = svg("g", { class: "labels" });
  #trail = svg("g", { class: "trail" });
  #pieces = { white: svg("g", { class: "piece white" }), black: svg("g", { class: "piece black" }) };
  #shape = "";

  /** @param {SVGSVGElement} element @param {Actions} actions */
  constructor(element, actions) {
    this.element = element;
    element.append(this.#grid, this.#labels, this.#trail, this.#pieces.black, this.#pieces.white);
    listen(element, {
      placeAt: (spot) => this.#squareAt(spot),
      canLift: (square) => Boolean(this.#sideOn(square)),
      tap: (square) => this.#sideOn(square) || actions.toggleHole(square),
      carry: (from, { x, y }) => {
        this.#pieces[this.#sideOn(from) ?? "white"].setAttribute("transform", `translate(${x} ${y})`);
      },
      drop: (from, to) => {
        const side = this.#sideOn(from);
        if (side && to && !this.#sideOn(to) && !this.#layout?.holes.has(to)) actions.moveStart(side, to);
        else if (side) this.place(side, from);
      },
      beside: (square, dx, dy) => {
        const centre = this.#centre(square);
        return centre && this.#squareAt({ x: centre.x + dx * CELL, y: centre.y + dy * CELL });
      },
    });
    element.addEventListener("pointermove", (event) =>
      actions.inspect(this.#squareAt(spotOf(element, event))),
    );
    element.addEventListener("pointerleave", () => actions.inspect(null));
    element.addEventListener("focusin", ({ target }) => {
      if (target instanceof SVGElement) actions.inspect(target.dataset.place ?? null);
    });
  }

  /** @param {Layout} layout */
  draw(layout) {
    this.#layout = layout;
    const shape = `${layout.files} ${layout.ranks} ${layout.torus}`;
    if (shape !== this.#shape) this.#drawGrid(layout);
    this.#shape = shape;
    for (const [name, square] of this.#squares) {
      square.classList.toggle("hole", layout.holes.has(name));
      square.ariaLabel = layout.holes.has(name) ? `${name}, a hole` : name;
    }
    fill(this.#trail);
    for (const side of SIDES) {
      const { name, start } = layout.pieces[side];
      const figure = Object.hasOwn(FIGURES, name) ? FIGURES[name][SIDES.indexOf(side)] : null;
      const face = svg("text", { class: figure ? "figure" : "" }, figure ?? initials(name));
      fill(this.#pieces[side], svg("g", {}, svg("circle", { r: 40 }), face));
      this.place(side, start);
    }
  }

  /** @param {Record<string, Odds>} heat @param {HeatScale} scale */
  paint(heat, scale) {
    const labelled = Math.max(this.#layout?.files ?? 0, this.#layout?.ranks ?? 0) <= MOST_LABELLED;
    const labels = [];
    for (const [name, square] of this.#squares) {
      const odds = heat[name];
      square.classList.toggle("hot", Boolean(odds));
      if (!odds) continue;
      square.style.setProperty("--heat", scale.colour(leadOf(odds)));
      if (labelled) labels.push(svg("text", this.#centre(name) ?? {}, odds.white.brief));
    }
    fill(this.#labels, ...labels);
  }

  /** @param {Side} side @param {string} square */
  place(side, square) {
    const centre = this.#centre(square);
    this.#pieces[side].toggleAttribute("hidden", !centre);
    this.#pieces[side].dataset.square = square;
    if (centre) this.#pieces[side].setAttribute("transform", `translate(${centre.x} ${centre.y})`);
  }

  /** One move of a sample game. @param {Side} side @param {string} square @param {number} duration */
  move(side, square, duration) {
    const piece = this.#pieces[side];
    const [from, to] = [this.#centre(piece.dataset.square ?? ""), this.#centre(square)];
    if (!from || !to) return;
    this.element.append(piece);
    this.place(side, square);
    glide(piece.children[0], from.x - to.x, from.y - to.y, duration);
    this.#trail.append(svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: side }));
    if (this.#trail.children.length > 8) this.#trail.children[0].remove();
  }

  /** @param {string} square */
  markCapture(square) {
    const centre = this.#centre(square);
    if (centre) this.#trail.append(svg("circle", { cx: centre.x, cy: centre.y, r: 56, class: "capture" }));
  }

  /** @param {Layout} layout */
  #drawGrid({ files, ranks, torus }) {
    const [width, height] = [files * CELL, ranks * CELL];
    const margin = Math.max(width, height, 4 * CELL) / 26;
    this.element.setAttribute(
      "viewBox",
      `${-margin} ${-margin / 4} ${width + 1.25 * margin} ${height + 1.25 * margin}`,
    );
    this.#squares.clear();
    for (let rank = 0; rank < ranks; rank++) {
      for (let file = 0; file < files; file++) {
        const name = squareName(file, rank);
        const box = { x: file * CELL, y: height - (rank + 1) * CELL, width: CELL, height: CELL };
        const control = { "data-place": name, role: "button", tabindex: file + rank ? -1 : 0 };
        this.#squares.set(
          name,
          svg("rect", { ...box, ...control, class: (file + rank) % 2 ? "square" : "square dark" }),
        );
      }
    }
    const every = Math.ceil(Math.max(files, ranks) / MOST_COORDINATES);
    /** @param {number} count */
    const marked = (count) => Array.from({ length: Math.ceil(count / every) }, (_, index) => index * every);
    const coordinates = svg(
      "g",
      { class: "coordinates", "font-size": 0.55 * margin, "aria-hidden": true },
      ...marked(files).map((file) =>
        svg("text", { x: (file + 0.5) * CELL, y: height + margin / 2 }, fileName(file)),
      ),
      ...marked(ranks).map((rank) =>
        svg("text", { x: -margin / 2, y: height - (rank + 0.5) * CELL }, `${rank + 1}`),
      ),
    );
    fill(
      this.#grid,
      ...this.#squares.values(),
      torus && svg("rect", { width, height, class: "seam" }),
      coordinates,
    );
    fill(this.#labels);
  }

  /** @param {string} square */
  #sideOn(square) {
    return SIDES.find((side) => this.#layout?.pieces[side].start === square);
  }

  /** @param {Spot} spot */
  #squareAt({ x, y }) {
    if (!this.#layout || x < 0) return null;
    const name = squareName(Math.floor(x / CELL), this.#layout.ranks - 1 - Math.floor(y / CELL));
    return this.#squares.has(name) ? name : null;
  }

  /** @param {string} square */
  #centre(square) {
    const place = this.#layout && locate(square, this.#layout);
    if (!this.#layout || !place) return null;
    return { x: (place.file + 0.5) * CELL, y: (this.#layout.ranks - place.rank - 0.5) * CELL };
  }
}
