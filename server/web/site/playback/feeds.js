// Loads a match's data from the server, as a replay or as a live stream.

import { address } from "../api/addresses.js";
import { get, listen } from "../api/requests.js";
import { messageOf } from "../parts/format.js";
import { MatchData } from "../viewer/match_data.js";

/** @import { LiveUpdate, Match, Replay } from "../viewer/types.js" */

/**
 * @param {string} id
 * @returns {Promise<Replay>}
 */
export function fetchReplay(id) {
  return get(address(["ui", "matches", id, "replay"]));
}

/**
 * @param {Match} match
 * @param {Replay} replay
 */
export function matchDataOf(match, replay) {
  const matchData = new MatchData(match);
  matchData.applyReplay(replay);
  return matchData;
}

/**
 * Collects the views of the first match on a live stream. When the match ends, the feed
 * closes the stream and fetches the replay, which has the views that were missed or hidden.
 */
export class LiveFeed {
  /** @type {MatchData | undefined} */
  matchData;
  /** The `Date.now()` of the stream's last message about the match. */
  lastUpdateAt = Date.now();
  /** @type {Promise<MatchData>} Resolves when the match has started. */
  started;
  stop;

  /** @param {string} path */
  constructor(path) {
    /** @type {(matchData: MatchData) => void} */
    let resolveStarted;
    this.started = new Promise((resolve) => (resolveStarted = resolve));
    this.stop = listen(path, (/** @type {LiveUpdate} */ update) => {
      const match = update.began ?? update.ended;
      if (match) this.matchData ??= new MatchData(match);
      if (!this.matchData) return;
      resolveStarted(this.matchData);
      // After a reconnection, the stream may carry a different match.
      const replaced = match !== undefined && match.id !== this.matchData.match.id;
      if (!replaced) this.matchData.applyUpdate({ views: update.views });
      this.lastUpdateAt = Date.now();
      if (replaced) this.finish();
      else if (update.ended) this.finish(update.ended);
    });
  }

  /** @param {Match} [result] The finished match, if the stream sent it. The rest is loaded from the replay. */
  async finish(result) {
    this.stop();
    if (!this.matchData) return;
    const replay = await fetchReplay(this.matchData.match.id).catch((error) => ({ withheld: messageOf(error) }));
    this.matchData.applyReplay({ match: result, ...replay });
  }
}
