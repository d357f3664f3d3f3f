// Loads a match's data from the server, as a replay or as a live stream.

import { address } from "../api/addresses.js";
import { get, hasStatus, listen } from "../api/requests.js";
import { noticeIfSlow } from "../api/waiting.js";
import { messageOf } from "../parts/format.js";
import { MatchData } from "../viewer/match_data.js";

/** @import { LiveUpdate, Match, Replay } from "../viewer/types.js" */

export const CONNECTION_LOST = "The connection to the server is lost. Trying again…";

const CHECK_MS = 1000;
// After this long without a word of a running match, the server is asked about it. It then has as long to answer.
const SILENCE_MS = 4000;

/**
 * @param {string} id
 * @param {string} [token] With it, the owner of a run on an open fixed level gets its views.
 * @returns {Promise<Replay & {match: Match}>}
 */
export function fetchReplay(id, token) {
  return get(address(["ui", "matches", id, "replay"]), { token });
}

/** @param {Replay & {match: Match}} replay */
export function matchDataOf(replay) {
  const matchData = new MatchData(replay.match);
  matchData.applyReplay(replay);
  return matchData;
}

/**
 * Follows one running match to its end, through lost connections and restarts of the server. It then fetches the
 * replay, which has the views that were missed or hidden.
 */
export class LiveFeed {
  /** @type {MatchData | undefined} */
  matchData;
  /** @type {(matchData: MatchData) => void} */
  #resolveStarted = () => {};
  /** @type {Promise<MatchData>} Resolves when the match has started. */
  started = new Promise((resolve) => (this.#resolveStarted = resolve));
  /** @type {string | undefined} */
  #token;
  /** @type {Match | undefined} The finished match, once the stream has sent it. */
  #result;
  /** @type {(() => void) | undefined} */
  #closeStream;
  #isStreamBroken = false;
  #isServerAway = false;
  #isChecking = false;
  #wasUnknown = false;
  #heardAt = performance.now();
  #timer = setInterval(() => this.#checkIfDue(), CHECK_MS);

  /** @param {string} ladder Its running match is followed, or else its next. */
  static ofLadder(ladder) {
    const feed = new LiveFeed();
    feed.#listen(["ladders", ladder]);
    return feed;
  }

  /**
   * @param {Replay & {match: Match}} replay Of a running match. If its views are withheld, only its end is awaited.
   * @param {string} [token]
   */
  static ofMatch({ match, withheld }, token) {
    const feed = new LiveFeed();
    feed.#token = token;
    feed.#start(match).remark = withheld ? messageOf(withheld) : "";
    if (!withheld) feed.#listen(["matches", match.id]);
    return feed;
  }

  stop = () => {
    clearInterval(this.#timer);
    this.#closeStream?.();
    this.#closeStream = undefined;
  };

  /** @param {Match} match */
  #start(match) {
    this.matchData = new MatchData(match);
    this.#resolveStarted(this.matchData);
    return this.matchData;
  }

  /** @param {string[]} subject */
  #listen(subject) {
    this.#closeStream?.();
    this.#closeStream = listen(address(["ui", ...subject, "live"]), (update) => this.#take(update), (isOpen) => {
      this.#isStreamBroken = !isOpen;
      this.#showTrouble();
    });
  }

  /** @param {LiveUpdate} update */
  #take({ began, views, ended }) {
    const match = began ?? ended;
    const matchData = this.matchData ?? (match && this.#start(match));
    if (!matchData) return;
    // After a reconnection, a ladder's stream may carry a later match.
    if (match && match.id !== matchData.match.id) return this.#listen(["matches", matchData.match.id]);
    this.#heardAt = performance.now();
    this.#isServerAway = false;
    this.#showTrouble();
    matchData.applyUpdate({ views });
    if (!ended) return;
    this.#result = ended;
    this.#closeStream?.();
    this.#checkIfDue();
  }

  #showTrouble() {
    this.matchData?.setTrouble(this.#isStreamBroken || this.#isServerAway ? CONNECTION_LOST : "");
  }

  async #checkIfDue() {
    const isDue = this.#result || this.#isStreamBroken || performance.now() - this.#heardAt > SILENCE_MS;
    if (!this.matchData || !isDue || this.#isChecking || document.hidden) return;
    this.#isChecking = true;
    await this.#check(this.matchData);
    this.#isChecking = false;
    this.#showTrouble();
  }

  /** @param {MatchData} matchData Ended, if the server says that its match is over or does not know it. */
  async #check(matchData) {
    const { id } = matchData.match;
    try {
      const replay = await noticeIfSlow(fetchReplay(id, this.#token), SILENCE_MS, () => {
        // A long replay takes its time.
        this.#isServerAway = !this.#result;
        this.#showTrouble();
      });
      if (replay.match.ended) {
        this.stop();
        return matchData.applyReplay(replay);
      }
      // A stream does not notice that the network has gone.
      if (this.#isServerAway && this.#closeStream) this.#listen(["matches", id]);
      this.#isServerAway = this.#wasUnknown = false;
      this.#heardAt = performance.now();
    } catch (error) {
      this.#isServerAway = true;
      if (!hasStatus(error, 404)) return;
      // A server that has just started may not know the other servers' matches yet, so it is asked twice.
      if (this.#result || this.#wasUnknown) this.stop();
      if (this.#result) matchData.applyReplay({ match: this.#result, withheld: messageOf(error) });
      else if (this.#wasUnknown) matchData.abandon("the server stopped, and the match was lost");
      this.#wasUnknown = true;
    }
  }
}
