// A person's practice match, which the server referees move by move.

import { post } from "../api/requests.js";
import { MatchData } from "../viewer/match_data.js";

/** @import { Match, View } from "../viewer/types.js" */

/** @typedef {{ladder: string, options?: Record<string, string>, seed?: string}} Setup */

export class PracticeMatch {
  #key;
  #frame;

  /**
   * @param {string} game
   * @param {Setup} setup
   */
  static async begin(game, setup) {
    return new PracticeMatch(game, setup.ladder, await post("/ui/practice", setup));
  }

  /**
   * @param {string} game
   * @param {string} ladder
   * @param {{key: string, match_id: string, frame: {number: number}, view: View}} opening
   */
  constructor(game, ladder, { key, match_id: id, frame, view }) {
    const seat = { bot: "You", version: "", outcome: "OUTCOME_UNSPECIFIED", reason: "", frame: 0, score: 0, rank: 0 };
    this.#key = key;
    this.#frame = frame.number;
    this.matchData = new MatchData({ id, ladder, round: 0, game, options: {}, frames: 0, seats: [seat] });
    this.matchData.applyUpdate({ views: [view] });
  }

  get board() {
    const { run, match } = this.matchData;
    return run.viewAt(run.last)[match.game];
  }

  /** @param {object} move The game's own Move. */
  play(move) {
    return this.#send({ [this.matchData.match.game]: move });
  }

  resign() {
    return this.#send({ resign: { reason: "the player gave up" } });
  }

  /** @param {object} fields */
  async #send(fields) {
    const move = { frame: this.#frame, ...fields };
    /** @type {{frame?: {number: number}, view: View, ended?: Match}} */
    const { frame, view, ended } = await post("/ui/practice/move", { key: this.#key, move });
    if (frame) this.#frame = frame.number;
    this.matchData.applyUpdate({
      views: [view],
      ended: ended && { ...ended, seats: ended.seats.map((seat) => ({ ...seat, bot: "You" })) },
    });
  }
}
