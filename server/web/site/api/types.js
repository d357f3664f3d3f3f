// The server's JSON, as far as the pages read it. The files in proto/botarena/v1 explain the fields.

/** @import { Match } from "../viewer/types.js" */

/** @typedef {{ready_ms: number, first_frame_ms: number, frame_ms: number, bank_ms: number}} Clock */
/** @typedef {{planned: number, played: number, expected_end?: string, frozen: boolean}} ClosingRound */

/**
 * @typedef {object} Ladder
 * @property {string} name
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {Clock} [clock]
 * @property {number} round
 * @property {string[]} admits
 * @property {boolean} fixed_level
 * @property {string} [closes] The visitor's own deadline.
 * @property {boolean} closed For the visitor.
 * @property {string} [extended_until]
 * @property {boolean} by_invitation
 * @property {boolean} challenges
 * @property {string} scale
 * @property {number} seats
 * @property {ClosingRound} [closing_round]
 * @property {string} stuck
 * @property {boolean} retired
 * @property {{version: string}} [own_game]
 * @property {{name: string, libraries: string[]}[]} languages
 */

/** @typedef {Pick<Ladder, "game" | "options" | "clock" | "fixed_level"> & {game_version?: string}} Rules */

/**
 * One round of a ladder.
 * @typedef {object} Round
 * @property {Ladder} ladder As it is now.
 * @property {number} number
 * @property {boolean} isEarlier Whether a later round has begun.
 * @property {boolean} awaitsClosingRound The ladder has closed, and its closing round has yet to begin.
 * @property {Rules} rules What the round is or was played with.
 */

/** @typedef {{rating: number, low: number, high: number, matches: number}} Rating */

/**
 * @typedef {Rating & {bot: string, version: string, entry: string, rank: number, provisional: boolean,
 *   best_match: string}} Standing
 */

/** @typedef {{time: string, action: string, reason: string, match_id: string}} Correction */

/**
 * @typedef {{round: number, scale: string, entries: Standing[], unplaced: Standing[], total: number,
 *   corrections: Correction[]}} Leaderboard
 */

/** @typedef {Rating & {time: string}} Snapshot */

/**
 * @typedef {object} BotReport
 * @property {{bot: string, version: string, wins: number, ties: number, losses: number}[]} rivals
 * @property {{matches: number, firsts: number}[]} seats
 * @property {Snapshot[]} history
 * @property {Standing[]} versions
 * @property {Match[]} worst
 */

/**
 * @typedef {object} Submission
 * @property {string} id
 * @property {string} ladder
 * @property {string} bot
 * @property {string} state
 * @property {string} language
 * @property {string} protocol
 * @property {string} created
 * @property {number} matches
 * @property {Standing} [standing]
 * @property {string} build_log
 * @property {string} note
 * @property {boolean} on_trial
 * @property {boolean} enters
 * @property {boolean} picked
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} summary
 * @property {number} seats
 * @property {boolean} higher_is_better
 * @property {number} frames_per_second The pace at which a person can follow it.
 * @property {string[]} protocols
 * @property {string} default_protocol
 * @property {string[]} bots
 * @property {{version: string, renderer: string, rules_path: string, rules_html: string, starters: string[]}} [own]
 * @property {{name: string, help: string}[]} options
 */

/** @typedef {{bot: string, seed: number, points: number, won: boolean}} Player */
/** @typedef {{players: Player[], match_ids: string[], decided: boolean}} Heat */
/** @typedef {{name: string, losers: boolean, heats: Heat[]}} Stage */

/**
 * @typedef {object} Tournament
 * @property {string} ladder
 * @property {string} name
 * @property {string} format
 * @property {number} best_of
 * @property {boolean} staged
 * @property {string} created
 * @property {Stage[]} stages
 * @property {boolean} finished
 * @property {Standing[]} entries
 * @property {string[]} showing
 * @property {string} stuck
 */

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {string} ladder
 * @property {string[]} bots
 * @property {string} created
 * @property {number} planned
 * @property {number} played
 * @property {Match[]} matches
 * @property {string} stuck
 */

/**
 * An account as the organiser sees it.
 * @typedef {object} ListedAccount
 * @property {{label: string, bots: string[]}} account
 * @property {number} tokens
 * @property {{rows: {cells: {heading: string, text: string}[]}[]}} [entry]
 */

/** @typedef {{label: string, submission: Submission}} OwnedUpload */

/**
 * @typedef {{label: string, submission?: Submission, counts: boolean, standing?: Standing,
 *   extended_until?: string}} LadderEntry
 */

/**
 * @typedef {object} Overview
 * @property {number} servers
 * @property {{name: string, cores: number}[]} workers
 * @property {{ladder: string, what: string, left: number, stuck: string}[]} jobs
 */

export {};
