// Fills footage from the server: replays, and live streams.

import { get, listen } from "../api.js";
import { address } from "../parts/addresses.js";
import { messageOf } from "../parts/format.js";
import { Footage } from "./footage.js";

/** @import { Match } from "../types.js" */
/** @import { News, Replay } from "./types.js" */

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
export function footageOf(match, replay) {
  const footage = new Footage(match);
  footage.takeReplay(replay);
  return footage;
}

/**
 * Records the first match that a stream brings. When that ends the stream is
 * closed, and the replay fills in what was missed or hidden.
 */
export class Recording {
  /** @type {Footage | undefined} */
  footage;
  /** When the stream last brought news of the match, as `Date.now` counts. */
  heardAt = Date.now();
  /** @type {Promise<Footage>} Kept when the match has begun. */
  begun;
  stop;

  /** @param {string} path */
  constructor(path) {
    /** @type {(footage: Footage) => void} */
    let announce;
    this.begun = new Promise((resolve) => {
      announce = resolve;
    });
    this.stop = listen(path, (/** @type {News} */ news) => {
      const match = news.began ?? news.ended;
      if (match) this.footage ??= new Footage(match);
      if (!this.footage) return;
      announce(this.footage);
      // A stream that was cut off may come back with another match.
      const replaced = match !== undefined && match.id !== this.footage.match.id;
      if (!replaced) this.footage.takeNews({ views: news.views });
      this.heardAt = Date.now();
      if (replaced) this.finish();
      else if (news.ended) this.finish(news.ended);
    });
  }

  /**
   * Takes the match to be over.
   * @param {Match} [result] If the stream got that far.
   */
  async finish(result) {
    this.stop();
    if (!this.footage) return;
    const replay = await fetchReplay(this.footage.match.id).catch((error) => ({ withheld: messageOf(error) }));
    this.footage.takeReplay({ match: result, ...replay });
  }
}
