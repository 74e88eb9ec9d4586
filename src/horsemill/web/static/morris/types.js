/** The shapes of the server's answers. */

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Value */
/** @typedef {Record<string, Side>} Stones */

/**
 * @typedef {object} Setup
 * @property {string[]} points
 * @property {string[][]} lines
 * @property {string} start
 * @property {string[]} rules
 * @property {string[]} levels
 * @property {string[]} themes
 */

/**
 * @typedef {object} Step
 * @property {string} move
 * @property {string | null} origin
 * @property {string} target
 * @property {string[]} captures
 */
/** @typedef {Step & {orders: string[][]}} LegalMove with each order in which its stones may be taken */
/** @typedef {{side: Side, move: string, origin: string, target: string, mills: string[][]}} DoubleMill */

/**
 * A position as a game has reached it.
 * @typedef {object} View
 * @property {string} position
 * @property {string} fen
 * @property {Stones} stones
 * @property {Side} turn
 * @property {Record<Side, number>} hands
 * @property {Step | null} last
 * @property {LegalMove[]} legal
 * @property {string[][]} mills
 * @property {DoubleMill[]} double_mills
 * @property {{result: string, winner: Side | null, reason: string} | null} ending
 */

/** @typedef {{value: Value | null, plies: number | null, score: number | null}} Evaluation */
/** @typedef {Evaluation & {move: string, traps: number | null, replies: number | null}} MoveValue */
/**
 * @typedef {object} AnalysisDetails
 * @property {"tables" | "search"} source
 * @property {string | null} best
 * @property {MoveValue[]} moves
 * @property {string[]} line
 * @property {number | null} depth
 * @property {string | null} hint
 */
/** @typedef {Evaluation & AnalysisDetails} Analysis */

/**
 * @typedef {object} ReviewedMove
 * @property {string} move
 * @property {Side} side
 * @property {string} best
 * @property {string} judgement
 * @property {boolean} proven
 * @property {Value | null} before
 * @property {Value | null} after
 * @property {number} white_advantage
 * @property {string | null} missed_double_mill
 */
/** @typedef {{mistakes: number, inaccuracies: number, slower_wins: number, missed_double_mills: number}} Summary */
/** @typedef {{moves: ReviewedMove[], deciding_ply: number | null, white: Summary, black: Summary}} Review */

/**
 * One move of a record. Its variations are lines that could be played instead.
 * @typedef {object} Turn
 * @property {string} move
 * @property {string} [comment]
 * @property {string} [preface] the comment before the first move of a variation
 * @property {number[]} [nags]
 * @property {Turn[][]} [variations]
 */
/**
 * @typedef {object} GameRecord
 * @property {string} rules
 * @property {string} start
 * @property {Turn[]} turns
 * @property {object} [draws] the record's own draw rules, which only the server reads
 * @property {Record<string, string>} [tags]
 * @property {string} [comment]
 */

/** @typedef {{position: string, plies: number | null, task: string, themes: string[], line: string[]}} Puzzle */

export {};
