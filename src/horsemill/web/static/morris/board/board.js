/** The drawing of any board that the server describes. */

import { fill, glide, svg } from "../../dom.js";
import { listen } from "../../gestures.js";
import { along, degrees, distance, Geometry } from "./geometry.js";

/** @import {Spot} from "../../gestures.js" */
/** @import {BoardShape, DoubleMill, Step, Stones} from "../types.js" */
/** @typedef {{origin: string | null, target: string}} Path */
/**
 * A value, on a point or, with `toward`, on the line that leaves it.
 * @typedef {{point: string, toward?: string, text: string, kind: string, title: string}} Badge
 */
/**
 * @typedef {object} Scene
 * @property {BoardShape} board
 * @property {Stones} stones
 * @property {string[]} [marks]
 * @property {Path & {captures: string[]} | null} [last]
 * @property {string[][]} [mills]
 * @property {DoubleMill[]} [doubleMills]
 * @property {string | null} [selected]
 * @property {string[]} [choices] the points that the move under way may go to or take from
 * @property {Badge[]} [badges]
 */
/**
 * @typedef {object} Hands what a user's hands can do on the board
 * @property {(point: string) => boolean} canLift
 * @property {(point: string) => void} lift
 * @property {(from: string, to: string | null) => void} drop
 * @property {(point: string) => void} tap
 */

const STONE = 33;
// As a share of the gap between two columns.
const BADGE_FROM_STONE = 0.64;
const COORDINATE_INSET = 14;

/** @param {Spot} spot */
const shift = ({ x, y }) => `translate(${x} ${y})`;
/** Puts the origin on `from`, with the x axis toward `to`. @param {Spot} from @param {Spot} to */
const aim = (from, to) => `${shift(from)} rotate(${degrees(from, to)})`;

export class Board {
  #grid = svg("g", { "aria-hidden": true });
  #under = svg("g");
  #stones = svg("g");
  #arrow = svg("g", { class: "suggestion" });
  #over = svg("g");
  #places = svg("g");
  #badges = svg("g", { class: "badges" });
  #geometry = new Geometry({ description: "", files: "", height: 0, ranks: [], cells: {}, edges: [] });
  /** @type {Stones} */
  #shown = {};
  /** @type {{from: string, spot: Spot} | null} */
  #carried = null;
  #dropping = false;

  /** @param {SVGSVGElement} element @param {() => Hands} hands */
  constructor(element, hands) {
    this.element = element;
    this.hands = hands;
    element.append(
      this.#grid,
      this.#under,
      this.#arrow,
      this.#stones,
      this.#over,
      this.#places,
      this.#badges,
    );
    listen(element, {
      placeAt: (spot) => this.#geometry.pointAt(spot),
      canLift: (point) => hands().canLift(point),
      tap: (point) => hands().tap(point),
      carry: (from, spot) => this.#carry(from, spot),
      drop: (from, to) => this.#drop(from, to),
      beside: (point, dx, dy) => this.#geometry.beside(point, dx, dy),
    });
  }

  /** @param {Scene} scene */
  draw({
    board,
    stones,
    last,
    mills = [],
    doubleMills = [],
    selected,
    choices = [],
    badges = [],
    marks = [],
  }) {
    if (board.description !== this.#geometry.shape.description) this.#drawGrid(new Geometry(board));
    const swung = new Map(doubleMills.flatMap((double) => double.mills).map((line) => [String(line), line]));
    fill(
      this.#under,
      ...mills.filter((line) => !swung.has(String(line))).map((line) => this.#band(line, "mill")),
      ...[...swung.values()].map((line) => this.#band(line, "double-mill")),
      last?.origin && this.#disc(last.origin, 22, "last"),
      last && this.#disc(last.target, STONE + 9, "last"),
      ...(last?.captures ?? []).map((point) => this.#cross(point)),
      selected && this.#disc(selected, STONE + 11, "selected"),
    );
    this.#drawStones(stones);
    fill(
      this.#over,
      ...doubleMills.map(({ origin, target }) => this.#swingSign(origin, target)),
      ...choices.map((at) => (stones[at] ? this.#disc(at, STONE + 5, "prey") : this.#disc(at, 17, "goal"))),
      ...marks.map((point) => this.#disc(point, STONE + 12, "mark")),
    );
    fill(this.#badges, ...badges.map((badge) => this.#badge(badge)));
    for (const place of this.#places.querySelectorAll("circle")) {
      const point = place.dataset.place ?? "";
      place.ariaLabel = `${point}, ${stones[point] ?? "empty"}`;
      place.classList.toggle("liftable", this.hands().canLift(point));
    }
  }

  /** Points a move out, or none. @param {Step | null | undefined} step */
  suggest(step) {
    if (!step) return fill(this.#arrow);
    const victims = step.captures.map((point) => this.#disc(point, STONE + 6, "victim"));
    if (!step.origin) return fill(this.#arrow, this.#disc(step.target, STONE + 6, "ring"), ...victims);
    const [from, to] = [this.#geometry.at(step.origin), this.#geometry.at(step.target)];
    const d = `M0-8H${distance(from, to) - 8}V-24l36 24-36 24V8H0z`;
    return fill(this.#arrow, svg("path", { d, transform: aim(from, to) }), ...victims);
  }

  /** @param {Geometry} geometry */
  #drawGrid(geometry) {
    const { shape, size, points } = geometry;
    this.#geometry = geometry;
    this.#shown = {};
    this.element.setAttribute("viewBox", `0 0 ${size} ${size}`);
    /** @param {number} x @param {number} y @param {string} text */
    const label = (x, y, text) => svg("text", { x, y, class: "coordinate" }, text);
    const lines = shape.edges.map((edge) => {
      const [a, b] = edge.map((point) => this.#geometry.at(point));
      return svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: "line" });
    });
    fill(
      this.#grid,
      ...lines,
      ...points.map((point) => this.#disc(point, 9, "point")),
      ...[...shape.files].map((file, column) =>
        label(geometry.offset(column), size - COORDINATE_INSET, file),
      ),
      ...Array.from({ length: shape.height }, (_, row) =>
        label(COORDINATE_INSET, geometry.offset(row), String(shape.height - row)),
      ),
    );
    const places = points.map((point, index) =>
      svg("circle", {
        ...{ cx: this.#geometry.at(point).x, cy: this.#geometry.at(point).y, r: STONE + 9, class: "place" },
        ...{ "data-place": point, role: "button", tabindex: index ? -1 : 0 },
      }),
    );
    fill(this.#places, ...places);
    fill(this.#stones);
  }

  /** @param {string} point @param {number} r @param {string} kind */
  #disc(point, r, kind) {
    const { x, y } = this.#geometry.at(point);
    return svg("circle", { cx: x, cy: y, r, class: kind });
  }

  /** @param {string} point */
  #cross(point) {
    return svg("path", {
      d: "M-13-13L13 13M13-13L-13 13",
      transform: shift(this.#geometry.at(point)),
      class: "taken",
    });
  }

  /** A rounded outline round three points in a row. @param {string[]} line @param {string} kind */
  #band(line, kind) {
    const reach = STONE + 10;
    const [from, to] = [this.#geometry.at(line[0]), this.#geometry.at(line[2])];
    const size = { width: distance(from, to) + 2 * reach, height: 2 * reach };
    return svg("rect", { x: -reach, y: -reach, ...size, rx: reach, transform: aim(from, to), class: kind });
  }

  /** Two arrows on the stone that swings between two mills. @param {string} origin @param {string} target */
  #swingSign(origin, target) {
    const d = "M-14-6H14l-7-7M14 6H-14l7 7";
    return svg("path", {
      d,
      class: "swing",
      transform: aim(this.#geometry.at(origin), this.#geometry.at(target)),
    });
  }

  /** @param {Stones} stones */
  #drawStones(stones) {
    const before = this.#shown;
    this.#shown = stones;
    const left = Object.keys(before).filter((point) => before[point] !== stones[point]);
    const came = Object.keys(stones).filter((point) => before[point] !== stones[point]);
    for (const point of left) this.#stoneOn(point)?.remove();
    for (const point of came) {
      const side = stones[point];
      const face = [svg("circle", { r: STONE }), svg("circle", { r: STONE - 12, class: "groove" })];
      const stone = svg("g", { class: `stone ${side}`, "data-stone": point }, svg("g", {}, ...face));
      this.#stones.append(stone);
      const from = left.find((other) => before[other] === side);
      if (from && came.length + left.length <= 3 && !this.#dropping) {
        glide(
          stone.children[0],
          this.#geometry.at(from).x - this.#geometry.at(point).x,
          this.#geometry.at(from).y - this.#geometry.at(point).y,
        );
      }
    }
    for (const point of Object.keys(stones)) {
      const spot = this.#carried?.from === point ? this.#carried.spot : this.#geometry.at(point);
      this.#stoneOn(point)?.setAttribute("transform", shift(spot));
    }
  }

  /** @param {string} point */
  #stoneOn(point) {
    return this.#stones.querySelector(`[data-stone="${point}"]`);
  }

  /** @param {string} from @param {Spot} spot */
  #carry(from, spot) {
    const lifting = !this.#carried;
    this.#carried = { from, spot };
    const stone = this.#stoneOn(from);
    if (lifting && stone) {
      this.#stones.append(stone);
      this.hands().lift(from);
    }
    stone?.setAttribute("transform", shift(spot));
  }

  /** @param {string} from @param {string | null} to */
  #drop(from, to) {
    this.#carried = null;
    this.#dropping = true;
    this.hands().drop(from, to);
    this.#dropping = false;
  }

  /** @param {Badge} badge */
  #badge({ point, toward, text, kind, title }) {
    const spot = toward
      ? along(this.#geometry.at(point), this.#geometry.at(toward), BADGE_FROM_STONE * this.#geometry.gap)
      : this.#geometry.at(point);
    const badge = svg(
      "g",
      { class: `badge ${kind}`, transform: shift(spot), "data-badge": toward ? `${point}-${toward}` : point },
      svg("title", {}, title),
      svg("rect", { x: -30, y: -15, width: 60, height: 30, rx: kind.includes("estimate") ? 15 : 5 }),
      svg("text", {}, text),
    );
    if (toward) {
      badge.addEventListener("pointerdown", (event) => event.stopPropagation());
      badge.addEventListener("click", () => {
        this.hands().tap(point);
        this.hands().tap(toward);
      });
    }
    return badge;
  }
}
