/** How values are worded. A proven one is a word or a letter, and an estimate is always a signed number. */

import { capital, counted } from "../dom.js";

/** @import {Evaluation, ReviewedMove, Side} from "./types.js" */

/** @type {Record<string, string>} */
export const JUDGEMENT_SIGNS = { inaccuracy: "?!", mistake: "?" };

/** @param {Side} side @returns {Side} */
export const opponent = (side) => (side === "white" ? "black" : "white");

/** @param {ReviewedMove} judged */
export const changeOf = ({ before, after }) =>
  before && after && before !== after ? `, from a ${before} to a ${after}` : "";

/** @param {number} score */
function signed(score, decimals = 2) {
  const size = Math.abs(score).toFixed(decimals);
  return Number(size) === 0 ? `±${size}` : `${score > 0 ? "+" : "−"}${size}`;
}

/** The style class. @param {Evaluation} evaluation */
export const kindOf = ({ value }) => (value ? `proven ${value}` : "estimate");

/** For the board, where room is short. @param {Evaluation} evaluation */
export function shortValue({ value, plies, score }) {
  if (!value) return signed(score ?? 0, 1);
  return plies === null ? value : `${capital(value)[0]}${plies}`;
}

/** @param {Evaluation} evaluation */
export function longValue({ value, plies, score }) {
  if (!value) return `≈ ${signed(score ?? 0)}`;
  return plies === null ? capital(value) : `${capital(value)} in ${plies}`;
}

/** @param {Evaluation} evaluation @param {Side} turn */
export function verdict({ value, plies, score }, turn) {
  if (value === "draw") return "Draw";
  if (value) {
    const winner = capital(value === "win" ? turn : opponent(turn));
    return plies ? `${winner} wins in ${counted(plies, "ply", "plies")}` : `${winner} wins`;
  }
  const lead = score ?? 0;
  if (Math.abs(lead) < 0.05) return "≈ Level";
  return `≈ ${capital(lead > 0 ? turn : opponent(turn))} ${signed(Math.abs(lead))}`;
}

/** White's share of the gauge. Only a proof fills it. @param {Evaluation} evaluation @param {Side} turn */
export function whiteShare({ value, score }, turn) {
  const share = value ? { win: 1, draw: 0.5, loss: 0 }[value] : 0.5 + 0.45 * Math.tanh(score ?? 0);
  return turn === "white" ? share : 1 - share;
}
