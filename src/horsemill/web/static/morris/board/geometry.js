/** Where the points of the server's board lie in the drawing. */

/** @import {Spot} from "../../gestures.js" */
/** @import {BoardShape} from "../types.js" */

const MARGIN = 70;
const LEAST_GAP = 100;
// A small board spreads out to this, so that its stones do not fill the screen.
const LEAST_SPAN = 460;

export class Geometry {
  /** @param {BoardShape} shape */
  constructor(shape) {
    this.shape = shape;
    this.points = shape.ranks.flat();
    const gaps = Math.max(shape.files.length, shape.height) - 1;
    this.gap = Math.max(LEAST_GAP, LEAST_SPAN / gaps);
    this.size = 2 * MARGIN + gaps * this.gap;
  }

  /** The distance from the top or the left of a row or column. @param {number} index */
  offset(index) {
    return MARGIN + this.gap * index;
  }

  /** @param {string} point @returns {Spot} */
  at(point) {
    const [row, column] = this.shape.cells[point];
    return { x: this.offset(column), y: this.offset(row) };
  }

  /** @param {Spot} spot */
  pointAt(spot) {
    return this.points.find((point) => distance(this.at(point), spot) < LEAST_GAP / 2) ?? null;
  }

  /** The next point in a row or column. @param {string} point @param {number} dx @param {number} dy */
  beside(point, dx, dy) {
    const from = this.at(point);
    const ahead = this.points.filter(
      (other) => Math.sign(this.at(other).x - from.x) === dx && Math.sign(this.at(other).y - from.y) === dy,
    );
    return ahead.sort((a, b) => distance(this.at(a), from) - distance(this.at(b), from))[0] ?? null;
  }
}

/** @param {BoardShape} shape @param {string} one @param {string} other */
export const areJoined = ({ edges }, one, other) =>
  edges.some((edge) => edge.includes(one) && edge.includes(other));

/** @param {Spot} a @param {Spot} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Spot} from @param {Spot} to */
export const degrees = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;

/** @param {Spot} from @param {Spot} to @param {number} length */
export function along(from, to, length) {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
