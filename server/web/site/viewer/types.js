// The messages that a viewer reads, and the contract of a game's renderer.

/** @import { Match } from "../types.js" */

/**
 * One moment of a match. The board is under the game's name.
 * @typedef {{frame: number, scores: number[], think_ms: number[]}
 *     & Record<string, unknown>} View
 */

/** @typedef {{frame: number, lost: number, text: string}} Mistake */

/** @typedef {{began?: Match, views?: View[], ended?: Match}} News */

/**
 * @typedef {object} Replay
 * @property {Match} [match]
 * @property {boolean} [running]
 * @property {string} [withheld] Why there are no views.
 * @property {View[]} [views]
 * @property {View[]} [par_views]
 * @property {Mistake[]} [mistakes]
 * @property {boolean} [par_withheld]
 */

/**
 * A run on its way from one board to the next.
 * @template Board
 * @typedef {object} Motion
 * @property {Board} from
 * @property {Board} to The same as `from` while at rest.
 * @property {number} t The part of the way that it has come, from 0 to 1.
 * @property {number} frame The frame of `from`.
 * @property {(count: number) => Board[]} trail Up to `count` boards in a row,
 *     of which the last is `from`.
 */

/**
 * @template Board
 * @template [Choice=undefined]
 * @typedef {object} Scene
 * @property {Motion<Board>} run
 * @property {Motion<Board>} [ghost] Another run on the same level.
 * @property {Choice} [choice] What a person has picked, but not yet played.
 * @property {string[]} colours By seat.
 * @property {number} pixel The width of a CSS pixel, in the board's units.
 */

/**
 * A key, and the button that stands for it. It plays `move` or picks `choice`,
 * and with neither it is disabled.
 * @template Choice
 * @typedef {object} Key
 * @property {string} key As in a KeyboardEvent, with letters in lower case.
 * @property {string} name
 * @property {string} [pad] The title of the cross of buttons that it is in.
 * @property {"up" | "down" | "left" | "right"} [place] Where in that cross.
 * @property {object} [move] The game's own Move.
 * @property {Choice} [choice]
 */

/**
 * How a person plays.
 * @template Board
 * @template [Choice=undefined]
 * @typedef {object} Controls
 * @property {(board: Board) => string} help
 * @property {(board: Board, choice: Choice) => Key<Choice>[]} keys The same
 *     keys in the same order throughout a match.
 * @property {(board: Board) => Choice} [suggest] The choice before any key.
 * @property {Record<string, string>} [options] They fit a match to a person.
 */

/**
 * What `games/NAME.js` exports.
 * @template Board
 * @template [Choice=undefined]
 * @typedef {object} Renderer
 * @property {(board: Board) => {width: number, height: number}} size In the
 *     units in which it draws.
 * @property {(pen: CanvasRenderingContext2D, scene: Scene<Board, Choice>)
 *     => void} draw
 * @property {(board: Board, seat: number) => string} describe A line for under
 *     the seat's score.
 * @property {Controls<Board, Choice>} [controls] If a person can play it.
 */

/** @typedef {Renderer<unknown, unknown>} AnyRenderer */

export {};
