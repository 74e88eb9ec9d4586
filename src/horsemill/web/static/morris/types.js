/** The shapes of the server's answers. */

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Value */
/** @typedef {Record<string, Side>} Stones */

/**
 * 0 turns a draw rule off. `quiet_at_start` is the count that a game began with, as from a FEN.
 * @typedef {{repetitions: number, quiet_plies: number, ending_quiet_plies: number, quiet_at_start: number}} Draws
 */
/** @typedef {{rules: string, draws: Draws}} Settings */
/** @typedef {Settings & {start: string}} Header all of a game but its moves */
/** @typedef {{header: Header, base: string, switches: Record<string, string>}} RuleSet */

/**
 * @typedef {object} Setup
 * @property {Header} usual
 * @property {Record<string, RuleSet["switches"]>} rule_sets
 * @property {string[]} levels
 * @property {string[]} themes
 */

/**
 * @typedef {object} BoardShape
 * @property {string} description
 * @property {string} files
 * @property {number} height
 * @property {string[][]} ranks the points, as a position's text lists them
 * @property {Record<string, [number, number]>} cells each point's row and column
 * @property {string[][]} edges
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
 * @property {Header} header of a game that starts here
 * @property {BoardShape} board
 * @property {number} stones_each
 * @property {string} position
 * @property {string} fen
 * @property {Stones} stones
 * @property {Side} turn
 * @property {Record<Side, number>} hands
 * @property {Step | null} last
 * @property {LegalMove[]} legal
 * @property {string[][]} mills
 * @property {DoubleMill[]} double_mills
 * @property {string[]} barred
 * @property {number} quiet_plies
 * @property {number | null} plies_left
 * @property {number} occurrences
 * @property {{result: string, winner: Side | null, reason: string} | null} ending
 */

/**
 * @typedef {object} Evaluation
 * @property {Value | null} value
 * @property {number | null} plies
 * @property {number | null} score
 * @property {number | null} [plies_to_capture]
 * @property {string | null} [caveat] how the draw rules change the value
 */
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
 * @property {string | null} caveat
 * @property {string | null} reason in words that follow the move
 * @property {string[] | null} refutation best play after the move
 * @property {string[] | null} better_line best play instead of it
 * @property {boolean | null} reason_missed whether the reason is about that better line
 * @property {string[] | null} reason_points
 */
/**
 * @typedef {Record<"mistakes" | "inaccuracies" | "slower_wins" | "missed_double_mills", number>} Counts
 * @typedef {Counts & {accuracy: number | null}} Summary
 */
/**
 * @typedef {object} Review
 * @property {ReviewedMove[]} moves
 * @property {number | null} deciding_ply
 * @property {string | null} verdict
 * @property {{allowed_ply: number | null, text: string} | null} draw
 * @property {string[]} warnings
 * @property {string | null} hint
 * @property {Summary} white
 * @property {Summary} black
 */

/**
 * One move of a record. Its variations are lines that could be played instead.
 * @typedef {object} Turn
 * @property {string} move
 * @property {string} [comment]
 * @property {string} [preface] the comment before the first move of a variation
 * @property {number[]} [nags]
 * @property {Turn[][]} [variations]
 */
/** @typedef {Header & {turns: Turn[], tags?: Record<string, string>, comment?: string}} GameRecord */

/** @typedef {{task: string, claim: string, themes: string[]}} Puzzle */
/** @typedef {{verdict: string, text: string, move: string, reply: string | null}} Grade */
/**
 * @typedef {object} MistakePuzzle
 * @property {Header} header
 * @property {string} task
 * @property {string} origin
 * @property {string[]} line
 * @property {string} lesson
 * @property {Record<string, string | null>} objections to each legal move; null if it solves the puzzle
 */

export {};
