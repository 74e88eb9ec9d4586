/** The shapes of the server's answers. Numbers come with their text, in the digits that are proven. */

/** @typedef {"white" | "black"} Side */
/** @typedef {{pieces: string[], longest_side: number, most_squares: number}} Setup */
/** @typedef {{share: number, text: string, brief: string}} Chance */
/** @typedef {{white: Chance, black: Chance, never: Chance, plies: string}} Odds */

/**
 * @typedef {object} Report
 * @property {Odds} odds
 * @property {Side | "draw"} verdict
 * @property {string} error_bound
 * @property {string | null} best_move
 * @property {boolean} near_ties
 * @property {Record<string, Odds>} heat
 * @property {{white: string, black: string, odds: Odds}[]} fairest
 */

/** @typedef {{first: number, last: number, white: number, black: number, estimated: boolean}} Bin */
/** @typedef {{title: string, header: string[], rows: string[][], note: string}} Section */
/** @typedef {{bins: Bin[], sections: Section[]}} Sheet */

/**
 * @typedef {object} Sample
 * @property {string} white_start
 * @property {string} black_start
 * @property {{side: Side, target: string}[]} moves
 * @property {Side | null} winner
 */

/** @typedef {{name: string, start: string}} Piece */
/**
 * @typedef {object} Layout
 * @property {number} files
 * @property {number} ranks
 * @property {boolean} torus
 * @property {Set<string>} holes
 * @property {Record<Side, Piece>} pieces
 */

export {};
