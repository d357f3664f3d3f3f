// A person's practice match, which the server referees move by move.

import { hasStatus, isTemporary, post } from "../api/requests.js";
import { noticeIfSlow, sleep } from "../api/waiting.js";
import { MatchData } from "../viewer/match_data.js";
import { CONNECTION_LOST } from "./feeds.js";
import { savedRun, saveRun } from "./saved_run.js";

/** @import { Match, View } from "../viewer/types.js" */
/** @import { TextFrame } from "./typed_answers.js" */

/** @typedef {{seed?: string, options?: Record<string, string>}} Level With no seed, the ladder's fixed level. */
/** @typedef {{number: number, text?: TextFrame}} Frame */
/** @typedef {{frame?: Frame, views: View[], ended?: Match}} Turn */
/** @typedef {{key: string, start: {seat: number} & Record<string, unknown>, began: Match} & Turn} Opening */

const WAITING = "Waiting for the server…";
const SLOW_MS = 1000;
const MOVE_TIMEOUT_MS = 5000;
const RETRY_MS = 1000;
const MOST_DIALOGUE = 100_000;

export class PracticeMatch {
  /** In an own game, the input and the answers so far. */
  dialogue = "";
  /** Called when a move's answer is overdue. `matchData.trouble` then says why. */
  onTrouble = () => {};
  #seat;
  /** @type {Frame | undefined} */
  #frame;

  /**
   * @param {string} ladder
   * @param {Level} level
   */
  static async begin(ladder, level) {
    return new PracticeMatch(await post("/ui/practice", { ladder, ...level }));
  }

  /**
   * @param {string} key
   * @returns {Promise<PracticeMatch | undefined>} Undefined if the server no longer has the match.
   */
  static async resume(key) {
    try {
      return new PracticeMatch(await post("/ui/practice/resume", { key }));
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
    }
  }

  /** @param {Opening} opening */
  constructor(opening) {
    /** The secret that names the match to the server. */
    this.key = opening.key;
    this.#seat = opening.start.seat;
    this.matchData = new MatchData(this.#withYou(opening.began));
    /** The game's own Start. */
    this.start = opening.start[this.matchData.field];
    const saved = savedRun(opening.began.id);
    this.matchData.applyUpdate({ views: saved?.views });
    this.#take(opening);
    if (saved) this.dialogue = saved.dialogue + (saved.frame === opening.frame?.number ? "" : this.dialogue);
  }

  get board() {
    const { run, field } = this.matchData;
    return run.viewAt(run.last)[field];
  }

  /** In an own game, the frame that is to be answered. */
  get question() {
    return this.#frame?.text;
  }

  /** @param {object} move The game's own Move. */
  play(move) {
    return this.#send({ [this.matchData.field]: move });
  }

  resign() {
    return this.#send({ resign: { reason: "the player gave up" } });
  }

  /** Keeps what has been seen, for a reload or the replay's page. */
  save() {
    const { match, run } = this.matchData;
    saveRun({ id: match.id, views: [...run.views], dialogue: this.dialogue, frame: this.#frame?.number });
  }

  /**
   * Sends a move until it is answered. It names its frame, so the referee plays it only once.
   * @param {{text?: {lines: string[]}} & Record<string, unknown>} fields
   */
  async #send(fields) {
    const move = { frame: this.#frame?.number, ...fields };
    try {
      const turn = await noticeIfSlow(this.#exchangeUntilAnswered(move), SLOW_MS,
        () => this.#warn(this.matchData.trouble || WAITING));
      this.#take(turn, fields.text?.lines);
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      this.matchData.abandon("the server no longer has this run, as after a restart or an idle hour");
    } finally {
      this.matchData.setTrouble("");
    }
  }

  /** @param {{frame?: number}} move */
  async #exchangeUntilAnswered(move) {
    for (;; await sleep(RETRY_MS)) {
      try {
        return await this.#exchange(move);
      } catch (error) {
        // A 409 is left when the referee is still judging an earlier try.
        if (isTemporary(error)) this.#warn(CONNECTION_LOST);
        else if (!hasStatus(error, 409)) throw error;
      }
    }
  }

  /**
   * @param {{frame?: number}} move
   * @returns {Promise<Turn>}
   */
  async #exchange(move) {
    const options = { timeoutMs: MOVE_TIMEOUT_MS };
    try {
      return await post("/ui/practice/move", { key: this.key, move }, options);
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
      // The move may have been played already, and its answer lost.
      const turn = await post("/ui/practice/resume", { key: this.key }, options);
      if (turn.frame?.number === move.frame) throw error;
      return turn;
    }
  }

  /** @param {string} trouble */
  #warn(trouble) {
    this.matchData.setTrouble(trouble);
    this.onTrouble();
  }

  /**
   * @param {Turn} turn
   * @param {string[]} [typed] The lines that it answers.
   */
  #take({ frame, views, ended }, typed = []) {
    this.#frame = frame;
    const sent = typed.map((line) => `> ${line}\n`).join("");
    this.dialogue = `${this.dialogue}${sent}${frame?.text?.input ?? ""}`.slice(-MOST_DIALOGUE);
    this.matchData.applyUpdate({ views, ended: ended && this.#withYou(ended) });
  }

  /** @param {Match} match */
  #withYou(match) {
    return { ...match, seats: match.seats.map((seat, i) => (i === this.#seat ? { ...seat, bot: "You" } : seat)) };
  }
}
