// A person's practice match, which the server referees move by move.

import { post } from "../api/requests.js";
import { MatchData } from "../viewer/match_data.js";

/** @import { Match, View } from "../viewer/types.js" */

/** @typedef {{ladder: string, options?: Record<string, string>, seed?: string}} Setup */

/** @typedef {{frame?: {number: number} & Record<string, unknown>, views: View[], ended?: Match}} Turn */

export class PracticeMatch {
  #key;
  #seat;
  /** @type {Turn["frame"]} */
  #frame;

  /** @param {Setup} setup */
  static async begin(setup) {
    return new PracticeMatch(await post("/ui/practice", setup));
  }

  /** @param {{key: string, start: {seat: number}, began: Match} & Turn} opening */
  constructor(opening) {
    this.#key = opening.key;
    this.#seat = opening.start.seat;
    this.matchData = new MatchData(this.#withYou(opening.began));
    this.#take(opening);
  }

  get board() {
    const { run, field } = this.matchData;
    return run.viewAt(run.last)[field];
  }

  /** The game's own Frame that is to be answered. */
  get question() {
    return this.#frame?.[this.matchData.field];
  }

  /** @param {object} move The game's own Move. */
  play(move) {
    return this.#send({ [this.matchData.field]: move });
  }

  resign() {
    return this.#send({ resign: { reason: "the player gave up" } });
  }

  /** @param {object} fields */
  async #send(fields) {
    const move = { frame: this.#frame?.number, ...fields };
    this.#take(await post("/ui/practice/move", { key: this.#key, move }));
  }

  /** @param {Turn} turn */
  #take({ frame, views, ended }) {
    this.#frame = frame;
    this.matchData.applyUpdate({ views, ended: ended && this.#withYou(ended) });
  }

  /** @param {Match} match */
  #withYou(match) {
    return { ...match, seats: match.seats.map((seat, i) => (i === this.#seat ? { ...seat, bot: "You" } : seat)) };
  }
}
