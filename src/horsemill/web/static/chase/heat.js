/** The colours of the heat map: orange where White is ahead, and blue where Black is. */

import { html } from "../dom.js";

/** @import {Odds} from "./types.js" */

// The few starts next to the other piece would wash out the rest, so the scale ends short of them.
const OUTLYING_SHARE = 0.05;
const NARROWEST_SCALE = 0.002;
const PALEST_PERCENT = 15;
const STRONGEST_PERCENT = 75;

/** @param {Odds} odds */
export const leadOf = (odds) => odds.white.share - odds.black.share;

export class HeatScale {
  /** @param {Odds[]} starts */
  constructor(starts) {
    const leads = starts.map(leadOf).sort((a, b) => a - b);
    const outlying = Math.floor(OUTLYING_SHARE * leads.length);
    const [low, high] = [leads[outlying] ?? 0, leads.at(-1 - outlying) ?? 0];
    const far = Math.max(-low, high, NARROWEST_SCALE);
    const near = Math.min(Math.abs(low), Math.abs(high), far - NARROWEST_SCALE);
    // Where one side is ahead from nearly every start, the whole scale goes to the size of its lead.
    this.oneSided = low > NARROWEST_SCALE || high < -NARROWEST_SCALE;
    this.near = this.oneSided ? near : 0;
    this.far = far;
    this.ends = !this.oneSided ? [-far, far] : high > 0 ? [near, far] : [-far, -near];
  }

  /** @param {number} lead */
  colour(lead) {
    const share = Math.min(1, Math.max(0, (Math.abs(lead) - this.near) / (this.far - this.near)));
    const palest = this.oneSided ? PALEST_PERCENT : 0;
    const tone = lead > 0 ? "--white-tone" : "--black-tone";
    return `color-mix(in oklab, var(${tone}) ${palest + (STRONGEST_PERCENT - palest) * share}%, var(--even-tone))`;
  }

  key() {
    const [left, right] = this.ends;
    const ramp = html("i");
    const stops = [left, (left + right) / 2, right].map((lead) => this.colour(lead));
    ramp.style.background = `linear-gradient(to right, ${stops.join(", ")})`;
    return [wording(left), ramp, wording(right)];
  }
}

/** @param {number} lead */
const wording = (lead) => `${lead > 0 ? "White" : "Black"} +${Number(Math.abs(100 * lead).toFixed(1))}%`;
