/** Where the places of a grid, a hexagon or a map lie, and the drawing of all that does not move. */

import { capital, svg } from "../dom.js";
import { fileName } from "./squares.js";

/** @import {Spot} from "../gestures.js" */
/** @import {Layout} from "./types.js" */

const CELL = 100;
const MAP_STEP = 190;
const MOST_COORDINATES = 16;
const MOST_NAMED = 130;
const HEXAGON = "0,-57.7 50,-28.9 50,28.9 0,57.7 -50,28.9 -50,-28.9";
const MARKS = { goal: "★", trap: "✕", barred: "■" };

export class Ground {
  /** @type {Map<string, Spot>} */
  centres = new Map();
  /** @type {Map<string, SVGElement>} */
  squares = new Map();

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    const { kind, places } = layout;
    const [step, rim] = kind === "map" ? [MAP_STEP, 60] : [CELL, kind === "grid" ? 50 : 58];
    const [right, top] = [Math.max(...places.map(({ x }) => x)), Math.max(...places.map(({ y }) => y))];
    this.width = right * step + 2 * rim;
    this.height = top * step + 2 * rim;
    for (const [index, { name, x, y }] of places.entries()) {
      const centre = { x: rim + x * step, y: rim + (top - y) * step };
      const control = { "data-place": index, "data-square": name, role: "button", tabindex: index ? -1 : 0 };
      const dark = kind === "grid" && (x + y) % 2 === 0;
      const look = { ...control, class: dark ? "square dark" : "square", transform: translate(centre) };
      this.centres.set(name, centre);
      this.squares.set(name, shape(kind, look));
    }
    this.margin = kind === "grid" ? Math.max(this.width, this.height, 4 * CELL) / 26 : 0;
  }

  get viewBox() {
    const { width, height, margin } = this;
    return `${-margin} ${-margin / 4} ${width + 1.25 * margin} ${height + 1.25 * margin}`;
  }

  draw() {
    const { kind, torus, links, marks } = this.layout;
    const { width, height } = this;
    const named = kind !== "grid" && this.centres.size <= MOST_NAMED ? [...this.centres] : [];
    return [
      svg("g", { class: "links" }, ...links.map((link) => this.#link(link))),
      ...this.squares.values(),
      torus && svg("rect", { width, height, class: "seam" }),
      kind === "grid" && this.#coordinates(),
      svg("g", { class: "names" }, ...named.map(([name, { x, y }]) => svg("text", { x, y: y + 31 }, name))),
      svg("g", { class: "marks" }, ...marks.map((mark) => this.#mark(mark))),
    ];
  }

  /** The place under a spot. @param {Spot} spot */
  at(spot) {
    const [name, centre] = this.#nearest((centre) => Math.hypot(centre.x - spot.x, centre.y - spot.y));
    return Math.max(Math.abs(centre.x - spot.x), Math.abs(centre.y - spot.y)) <= CELL / 2 ? name : null;
  }

  /** The nearest place in a direction, or the same one at the edge. @param {string} square @param {number} dx @param {number} dy */
  beside(square, dx, dy) {
    const from = this.centres.get(square) ?? { x: 0, y: 0 };
    return this.#nearest(({ x, y }) => {
      const [ahead, aside] = [(x - from.x) * dx + (y - from.y) * dy, (x - from.x) * dy - (y - from.y) * dx];
      return ahead > 1 ? ahead + 2 * Math.abs(aside) : ahead || aside ? Infinity : Number.MAX_VALUE;
    })[0];
  }

  /** @param {(centre: Spot) => number} distance */
  #nearest(distance) {
    return [...this.centres].reduce((best, place) => (distance(place[1]) < distance(best[1]) ? place : best));
  }

  /** @param {Layout["links"][number]} link */
  #link({ from, to, one_way }) {
    const [a, b] = [this.centres.get(from), this.centres.get(to)];
    if (!a || !b) return null;
    const turn = `${translate(b)} rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})`;
    const head = one_way && svg("polygon", { points: "-50,0 -78,-13 -78,13", transform: turn });
    return svg("g", {}, svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y }), head);
  }

  /** White's go on the left of a square, and Black's on the right. @param {Layout["marks"][number]} mark */
  #mark({ side, kind, square }) {
    const { x, y } = this.centres.get(square) ?? { x: 0, y: 0 };
    const spot = { x: x + (side === "white" ? -33 : 33), y: y + (kind === "barred" ? 8 : -30) };
    return svg("text", { ...spot, class: side }, MARKS[kind], svg("title", {}, `${capital(side)}: ${kind}`));
  }

  #coordinates() {
    const { width, height, margin } = this;
    const every = Math.ceil(Math.max(width, height) / CELL / MOST_COORDINATES);
    /** @param {number} length */
    const marked = (length) => Array.from({ length: Math.ceil(length / CELL / every) }, (_, n) => n * every);
    return svg(
      "g",
      { class: "coordinates", "font-size": 0.55 * margin, "aria-hidden": true },
      ...marked(width).map((file) =>
        svg("text", { x: (file + 0.5) * CELL, y: height + margin / 2 }, fileName(file)),
      ),
      ...marked(height).map((rank) =>
        svg("text", { x: -margin / 2, y: height - (rank + 0.5) * CELL }, `${rank + 1}`),
      ),
    );
  }
}

/** @param {Spot} spot */
export const translate = ({ x, y }) => `translate(${x} ${y})`;

/** What the marks on this board mean. @param {Layout} layout */
export const markKey = ({ marks }) =>
  [...new Set(marks.map(({ kind }) => `${MARKS[kind]} ${kind}`))].join("  ");

/** @param {Layout["kind"]} kind @param {import("../dom.js").Attributes} look */
function shape(kind, look) {
  if (kind === "hexagon") return svg("polygon", { ...look, points: HEXAGON });
  if (kind === "map") return svg("circle", { ...look, r: 52 });
  return svg("rect", { ...look, x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL });
}
