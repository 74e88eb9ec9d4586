/** The chase board: its ground, the heat map on it, and the pieces. */

import { capital, fill, glide, svg } from "../dom.js";
import { listen, spotOf } from "../gestures.js";
import { Ground, translate } from "./ground.js";
import { leadOf } from "./heat.js";
import { SIDES } from "./work.js";

/** @import {HeatScale} from "./heat.js" */
/** @import {Layout, Odds} from "./types.js" */
/**
 * @typedef {object} Actions
 * @property {(square: string) => void} toggleHole
 * @property {(starts: string[]) => void} restart
 * @property {(square: string | null) => void} inspect
 */

const WIDEST_LABELLED = 1400;
/** Each in outline for White, and solid for Black. @type {Record<string, string>} */
const FIGURES = { king: "♔♚", queen: "♕♛", rook: "♖♜", bishop: "♗♝", knight: "♘♞", target: "◎◉", "": "⚄⚄" };

/** A name starts with a capital, but in a Betza string case matters. @param {string} piece */
const initials = (piece) => (piece === piece.toLowerCase() ? capital(piece) : piece).slice(0, 2);

export class Board {
  /** @type {Ground | null} */
  #ground = null;
  /** @type {Layout | null} */
  #layout = null;
  /** @type {SVGGElement[]} */
  #pieces = [];
  #shape = "";
  #layers = {
    ground: svg("g"),
    labels: svg("g", { class: "labels" }),
    trail: svg("g", { class: "trail" }),
    pieces: svg("g"),
  };

  /** Gestures know a place by its number, since a map's names may be any text. @param {SVGSVGElement} element @param {Actions} actions */
  constructor(element, actions) {
    this.element = element;
    element.append(...Object.values(this.#layers));
    listen(element, {
      placeAt: (spot) => this.#placeOf(this.#ground?.at(spot)),
      canLift: (place) => this.#pieceOn(place) >= 0,
      tap: (place) => this.#pieceOn(place) >= 0 || actions.toggleHole(this.#nameOf(place)),
      carry: (from, spot) => this.#pieces[this.#pieceOn(from)]?.setAttribute("transform", translate(spot)),
      drop: (from, to) => {
        const [piece, starts] = [this.#pieceOn(from), this.#starts()];
        this.place(starts);
        if (piece < 0 || !to || this.#pieceOn(to) >= 0 || this.#layout?.holes.includes(this.#nameOf(to)))
          return;
        actions.restart(starts.map((start, index) => (index === piece ? this.#nameOf(to) : start)));
      },
      beside: (place, dx, dy) => this.#placeOf(this.#ground?.beside(this.#nameOf(place), dx, dy)),
    });
    element.addEventListener("pointermove", (event) =>
      actions.inspect(this.#ground?.at(spotOf(element, event)) ?? null),
    );
    element.addEventListener("pointerleave", () => actions.inspect(null));
    element.addEventListener("focusin", ({ target }) => {
      if (target instanceof SVGElement) actions.inspect(target.dataset.square ?? null);
    });
  }

  /** @param {Layout} layout */
  draw(layout) {
    this.#layout = layout;
    // The ground stays while it can, so that a square keeps the focus.
    const shape = JSON.stringify({ ...layout, holes: null, pieces: null });
    if (shape !== this.#shape || !this.#ground) {
      this.#ground = new Ground(layout);
      this.element.setAttribute("viewBox", this.#ground.viewBox);
      this.element.dataset.kind = layout.kind;
      fill(this.#layers.ground, ...this.#ground.draw());
      fill(this.#layers.labels);
    }
    this.#shape = shape;
    for (const [name, square] of this.#ground.squares) {
      const isHole = square.classList.toggle("hole", layout.holes.includes(name));
      square.ariaLabel = isHole ? `${name}, a hole` : name;
    }
    this.#pieces = layout.pieces.map(({ side, name }) => {
      const figure = Object.hasOwn(FIGURES, name) ? FIGURES[name][SIDES.indexOf(side)] : null;
      const face = svg("text", { class: figure ? "figure" : "" }, figure ?? initials(name));
      return svg("g", { class: `piece ${side}` }, svg("g", {}, svg("circle", { r: 40 }), face));
    });
    fill(this.#layers.pieces, ...this.#pieces);
    this.reset();
  }

  /** Puts the pieces back on their starts. */
  reset() {
    fill(this.#layers.trail);
    this.place(this.#starts());
  }

  /** @param {Map<string, Odds>} heat @param {HeatScale} scale */
  paint(heat, scale) {
    if (!this.#ground) return;
    const { squares, centres, width, height } = this.#ground;
    const labels = [];
    for (const [name, square] of squares) {
      const odds = heat.get(name);
      square.classList.toggle("hot", Boolean(odds));
      if (!odds) continue;
      square.style.setProperty("--heat", scale.colour(leadOf(odds)));
      if (Math.max(width, height) <= WIDEST_LABELLED)
        labels.push(svg("text", centres.get(name), odds.white.brief));
    }
    fill(this.#layers.labels, ...labels);
  }

  /** Two pieces on one square stand a little apart. @param {string[]} squares */
  place(squares) {
    for (const [piece, square] of squares.entries()) {
      const shared = squares.indexOf(square) !== squares.lastIndexOf(square);
      this.#put(piece, square, shared ? (squares.indexOf(square) === piece ? -18 : 18) : 0);
    }
  }

  /** One move of a sample game; to no square if it is off the board. @param {number} piece @param {string | null} square @param {number} duration */
  move(piece, square, duration) {
    const [element, { trail, pieces }] = [this.#pieces[piece], this.#layers];
    const [from, to] = [element.dataset.square, square].map((name) => this.#ground?.centres.get(name ?? ""));
    pieces.append(element);
    this.#put(piece, square ?? "", 0);
    if (!from || !to) return;
    glide(element.children[0], from.x - to.x, from.y - to.y, duration);
    trail.append(
      svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: this.#layout?.pieces[piece].side }),
    );
    if (trail.children.length > 8) trail.children[0].remove();
  }

  /** @param {string | null} square */
  markEnd(square) {
    const centre = this.#ground?.centres.get(square ?? "");
    if (centre)
      this.#layers.trail.append(svg("circle", { cx: centre.x, cy: centre.y, r: 56, class: "capture" }));
  }

  /** @param {number} piece @param {string} square @param {number} shift */
  #put(piece, square, shift) {
    const [element, centre] = [this.#pieces[piece], this.#ground?.centres.get(square)];
    element.toggleAttribute("hidden", !centre);
    element.dataset.square = square;
    if (centre) element.setAttribute("transform", translate({ x: centre.x + shift, y: centre.y }));
  }

  #starts() {
    return this.#layout?.pieces.map(({ start }) => start) ?? [];
  }

  /** @param {string} place */
  #pieceOn(place) {
    return this.#starts().indexOf(this.#nameOf(place));
  }

  /** @param {string} place */
  #nameOf(place) {
    return this.#layout?.places[Number(place)]?.name ?? "";
  }

  /** @param {string | null | undefined} square */
  #placeOf(square) {
    return this.#ground?.squares.get(square ?? "")?.dataset.place ?? null;
  }
}
