/** The drawing of the Morris board. */

import { fill, glide, svg } from "../dom.js";
import { listen } from "../gestures.js";

/** @import {Spot} from "../gestures.js" */
/** @import {DoubleMill, Setup, Step, Stones} from "./types.js" */
/** @typedef {{origin: string | null, target: string}} Path */
/**
 * A value, on a point or, with `toward`, on the line that leaves it.
 * @typedef {{point: string, toward?: string, text: string, kind: string, title: string}} Badge
 */
/**
 * @typedef {object} Scene
 * @property {Stones} stones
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

const GAP = 100;
const MARGIN = 70;
const STONE = 33;
const BADGE_FROM_STONE = 64;

/** @param {string} point @returns {Spot} */
const at = (point) => ({
  x: MARGIN + GAP * (point.charCodeAt(0) - "a".charCodeAt(0)),
  y: MARGIN + GAP * (7 - Number(point[1])),
});
/** @param {Spot} a @param {Spot} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @param {Spot} from @param {Spot} to @param {number} length */
function along(from, to, length) {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
/** @param {Spot} spot */
const shift = ({ x, y }) => `translate(${x} ${y})`;
/** @param {string} point @param {number} r @param {string} kind */
const disc = (point, r, kind) => svg("circle", { cx: at(point).x, cy: at(point).y, r, class: kind });
/** @param {Spot} a @param {Spot} b @param {string} kind */
const stroke = (a, b, kind) => svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind });
/** @param {string} point @param {string} kind */
const cross = (point, kind) =>
  svg("path", { d: "M-13-13L13 13M13-13L-13 13", transform: shift(at(point)), class: kind });

/** A rounded outline round three points in a row. @param {string[]} line @param {string} kind */
function band(line, kind) {
  const reach = STONE + 10;
  const [a, b] = [at(line[0]), at(line[2])];
  const [width, height] = [Math.abs(a.x - b.x) + 2 * reach, Math.abs(a.y - b.y) + 2 * reach];
  const [x, y] = [Math.min(a.x, b.x) - reach, Math.min(a.y, b.y) - reach];
  return svg("rect", { x, y, width, height, rx: reach, class: kind });
}

function coordinates() {
  return [..."abcdefg"].flatMap((file, index) => [
    svg("text", { x: MARGIN + GAP * index, y: 2 * MARGIN + 6 * GAP - 14, class: "coordinate" }, file),
    svg("text", { x: 14, y: MARGIN + GAP * index, class: "coordinate" }, String(7 - index)),
  ]);
}

export class Board {
  #under = svg("g");
  #stones = svg("g");
  #arrow = svg("g", { class: "suggestion" });
  #over = svg("g");
  #badges = svg("g", { class: "badges" });
  /** @type {Stones} */
  #shown = {};
  /** @type {{from: string, spot: Spot} | null} */
  #carried = null;
  #dropping = false;

  /** @param {SVGSVGElement} element @param {Setup} setup @param {() => Hands} hands */
  constructor(element, { points, lines }, hands) {
    this.hands = hands;
    this.places = points.map((point, index) =>
      svg("circle", {
        ...{ cx: at(point).x, cy: at(point).y, r: STONE + 9, class: "place" },
        ...{ "data-place": point, role: "button", tabindex: index ? -1 : 0 },
      }),
    );
    const grid = svg(
      "g",
      { "aria-hidden": true },
      ...lines.map((line) => stroke(at(line[0]), at(line[2]), "line")),
      ...points.map((point) => disc(point, 9, "point")),
      ...coordinates(),
    );
    element.append(grid, this.#under, this.#arrow, this.#stones, this.#over, ...this.places, this.#badges);
    listen(element, {
      placeAt: (spot) => points.find((point) => distance(at(point), spot) < GAP / 2) ?? null,
      canLift: (point) => hands().canLift(point),
      tap: (point) => hands().tap(point),
      carry: (from, spot) => this.#carry(from, spot),
      drop: (from, to) => this.#drop(from, to),
      beside: (point, dx, dy) => nearestToward(points, point, dx, dy),
    });
  }

  /** @param {Scene} scene */
  draw({ stones, last, mills = [], doubleMills = [], selected, choices = [], badges = [] }) {
    const swung = new Map(doubleMills.flatMap((double) => double.mills).map((line) => [String(line), line]));
    fill(
      this.#under,
      ...mills.filter((line) => !swung.has(String(line))).map((line) => band(line, "mill")),
      ...[...swung.values()].map((line) => band(line, "double-mill")),
      last?.origin && disc(last.origin, 22, "last"),
      last && disc(last.target, STONE + 9, "last"),
      ...(last?.captures ?? []).map((point) => cross(point, "taken")),
      selected && disc(selected, STONE + 11, "selected"),
    );
    this.#drawStones(stones);
    fill(
      this.#over,
      ...doubleMills.map(({ origin, target }) => swingSign(origin, target)),
      ...choices.map((point) => (stones[point] ? disc(point, STONE + 5, "prey") : disc(point, 17, "goal"))),
    );
    fill(this.#badges, ...badges.map((badge) => this.#badge(badge)));
    for (const place of this.places) {
      const point = place.dataset.place ?? "";
      place.ariaLabel = `${point}, ${stones[point] ?? "empty"}`;
      place.classList.toggle("liftable", this.hands().canLift(point));
    }
  }

  /** Points a move out, or none. @param {Step | null | undefined} step */
  suggest(step) {
    if (!step) return fill(this.#arrow);
    const victims = step.captures.map((point) => disc(point, STONE + 6, "victim"));
    if (!step.origin) return fill(this.#arrow, disc(step.target, STONE + 6, "ring"), ...victims);
    const [from, to] = [at(step.origin), at(step.target)];
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const neck = distance(from, to) - 8;
    const d = `M0-8H${neck}V-24l36 24-36 24V8H0z`;
    return fill(this.#arrow, svg("path", { d, transform: `${shift(from)} rotate(${degrees})` }), ...victims);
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
        glide(stone.children[0], at(from).x - at(point).x, at(from).y - at(point).y);
      }
    }
    for (const point of Object.keys(stones)) {
      const spot = this.#carried?.from === point ? this.#carried.spot : at(point);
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
    const spot = toward ? along(at(point), at(toward), BADGE_FROM_STONE) : at(point);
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

/** Two arrows on the stone that swings between two mills. @param {string} origin @param {string} target */
function swingSign(origin, target) {
  const turn = at(origin).x === at(target).x ? 90 : 0;
  const d = "M-14-6H14l-7-7M14 6H-14l7 7";
  return svg("path", { d, class: "swing", transform: `${shift(at(origin))} rotate(${turn})` });
}

/** @param {string[]} points @param {string} point @param {number} dx @param {number} dy */
function nearestToward(points, point, dx, dy) {
  const from = at(point);
  const ahead = points.filter(
    (other) => Math.sign(at(other).x - from.x) === dx && Math.sign(at(other).y - from.y) === dy,
  );
  return ahead.sort((a, b) => distance(at(a), from) - distance(at(b), from))[0] ?? null;
}
