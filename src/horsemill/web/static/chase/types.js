/** The screen's state, and the server's answers, whose numbers come with their text in the digits that are proven. */

/** @typedef {"white" | "black"} Side */

/**
 * All the work on the screen. Fields hold what was typed, right or wrong.
 * @typedef {object} Work
 * @property {"pair" | "file"} mode whether the game is that of the form or of the editor; both are kept
 * @property {string} white
 * @property {string} black
 * @property {string} board
 * @property {string} torus
 * @property {string} holes
 * @property {string} white_policy
 * @property {string} black_policy
 * @property {{holes: string[]} & Record<Side, string>} aside holes and starts that a smaller board had no room for
 * @property {string} game the editor's text
 * @property {string} name the name of its file
 * @property {string} heat
 * @property {string} cap
 * @property {string} payout
 */

/** @typedef {{pieces: string[], examples: Record<string, string>, longest_side: number, most_squares: number}} Setup */
/** @typedef {{share: number, text: string, brief: string}} Chance */
/** @typedef {{white: Chance, black: Chance, never: Chance, plies: string}} Odds */

/**
 * @typedef {object} Report
 * @property {Odds} odds
 * @property {string} summary
 * @property {string} error_bound
 * @property {string[]} best_moves
 * @property {string | null} near_ties
 * @property {Record<string, Odds>} heat
 * @property {{name: string, starts: string[], odds: Odds}[]} fairest
 */

/** @typedef {{first: number, last: number, white: number, black: number, estimated: boolean}} Bin */
/**
 * @typedef {{title: string, header: string[], rows: string[][], note: string, is_prose: boolean, listing: string}} Section
 */
/** @typedef {{bins: Bin[], no_length: string | null, sections: Section[]}} Sheet */

/**
 * @typedef {object} Sample
 * @property {string[]} starts
 * @property {{piece: number, target: string | null, ply: number}[]} moves
 * @property {Side | null} winner
 */

/**
 * @typedef {object} Layout
 * @property {"grid" | "hexagon" | "map"} kind
 * @property {boolean} torus
 * @property {{name: string, x: number, y: number}[]} places with y upwards, and neighbours about 1 apart
 * @property {string[]} holes
 * @property {{from: string, to: string, one_way: boolean}[]} links
 * @property {{side: Side, kind: "goal" | "trap" | "barred", square: string}[]} marks
 * @property {{side: Side, name: string, start: string}[]} pieces White's first
 */

export {};
