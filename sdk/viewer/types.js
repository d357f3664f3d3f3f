// The messages that a viewer reads, and the contract of a game's renderer.

/**
 * @typedef {object} SeatResult
 * @property {string} bot
 * @property {string} version
 * @property {string} outcome
 * @property {string} reason
 * @property {number} frame
 * @property {number} score
 * @property {number} [exact_score]
 * @property {number} rank
 * @property {Record<string, unknown>} [details]
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} ladder
 * @property {number} round
 * @property {string} game
 * @property {Record<string, string>} options
 * @property {string} [seed]
 * @property {number} frames
 * @property {SeatResult[]} seats
 * @property {{score: number, exact_score?: number, optimal: boolean}} [par]
 * @property {string} [game_version] Empty for a built-in game.
 * @property {Record<string, unknown>} [tags]
 * @property {string} [ended]
 */

/**
 * One moment of a match. The board is under the game's name, or for an own game under `text`.
 * @typedef {{frame: number, scores: number[], exact_scores?: number[], think_ms: number[]} &
 *   Record<string, unknown>} View
 */

/**
 * A move after which the best possible score was worse. Each move is under the game's name.
 * @typedef {object} Mistake
 * @property {number} frame
 * @property {number} lost
 * @property {number} best_before
 * @property {number} [best_after] Absent if the level could no longer be finished.
 * @property {Record<string, any>} played
 * @property {Record<string, any>} better
 */

/** @typedef {{seat: number, frame: number, text: string}} LogEntry */

/** @typedef {{began?: Match, views?: View[], ended?: Match}} LiveUpdate A message of a live stream. */

/**
 * @typedef {object} Replay
 * @property {Match} [match] Without `ended` while it runs.
 * @property {string} [withheld] Why there are no views.
 * @property {View[]} [views]
 * @property {View[]} [par_views]
 * @property {Mistake[]} [mistakes]
 * @property {boolean} [par_withheld]
 */

/**
 * A run's animation between two consecutive boards.
 * @template Board
 * @typedef {object} Motion
 * @property {Board} from
 * @property {Board} to The same as `from` while at rest.
 * @property {number} t The progress, from 0 at `from` to 1 at `to`.
 * @property {number} frame The frame of `from`.
 * @property {(count: number) => Board[]} trail Up to `count` consecutive boards, ending with `from`.
 * @property {(frame: number) => {frame: number, board: Board}[]} since All that the run has so far, from `frame` on.
 */

/**
 * @template Board
 * @template [Choice=undefined]
 * @typedef {object} Scene
 * @property {Motion<Board>} run
 * @property {Motion<Board>} [ghost] Another run on the same level, drawn faintly for comparison.
 * @property {Choice} [choice] What a person has picked, but not yet played.
 * @property {{played: any, better: any}} [mistake] The game's own Moves, if `run.from` came of a mistake.
 * @property {Record<string, unknown>} [details] Those of the first seat's result, once its end is shown.
 * @property {string[]} colours By seat.
 * @property {number} pixel The width of a CSS pixel, in the board's units.
 */

/**
 * A key and its on-screen button. It plays `move` or picks `choice`, and is disabled if it has neither.
 * @template Choice
 * @typedef {object} Key
 * @property {string} key As in a KeyboardEvent, with letters in lower case.
 * @property {string} name
 * @property {string} [pad] The title of the direction pad that holds the button.
 * @property {"up" | "down" | "left" | "right"} [place] The button's place in that pad.
 * @property {string} [colour] That of the piece which it steers.
 * @property {object} [move] The game's own Move.
 * @property {Choice} [choice]
 * @property {boolean} [isChosen] Given for a key whose choice stays until the move is played.
 */

/**
 * A game's controls for a human player.
 * @template Board
 * @template [Choice=undefined]
 * @typedef {object} Controls
 * @property {(board: Board) => string} help
 * @property {(board: Board, choice: Choice) => Key<Choice>[]} keys The same keys, in the same order, all match long.
 * @property {(board: Board) => Choice} [suggest] The choice before any key is pressed.
 * @property {(board: Board, scene: Scene<Board, Choice>, point: {x: number, y: number}) => object | undefined} [tap]
 *   The Move that a tap at that point of the scene makes on `board`, if any.
 * @property {(start: any, options: Record<string, string>) => number} [frames] The run's length, from its Start.
 * @property {Record<string, string>} [options] Match options that suit a human player.
 */

/**
 * What `games/NAME.js` exports.
 * @template Board
 * @template [Choice=undefined]
 * @typedef {object} Renderer
 * @property {(board: Board) => {width: number, height: number}} size In the units that `draw` uses.
 * @property {(pen: CanvasRenderingContext2D, scene: Scene<Board, Choice>) => void} draw
 * @property {(scene: Scene<Board, Choice>) => HTMLElement | undefined} [element] Shows the scene in place of `draw`.
 * @property {{x?: number, y?: number, scale?: number}} [origin] Leads from those to the units in which bots draw.
 * @property {(board: Board) => string} [caption] Text to offer under the board.
 * @property {(board: Board, seat: number) => string} describe The text under the seat's score.
 * @property {(move: any) => string} [nameMove] Such as "going left". A game with an analysis needs it.
 * @property {Controls<Board, Choice>} [controls] Present if a person can play the game.
 */

/** @typedef {Renderer<unknown, unknown>} AnyRenderer */

export {};
