// Plays a ladder's matches one after another: live ones if there are any, or else recent replays.

import { sleep } from "../api/waiting.js";
import { getMatches } from "../parts/queries.js";
import { fetchReplay, LiveFeed, matchDataOf } from "./feeds.js";
import { loadAndShow } from "./renderers.js";

/** @import { MatchData } from "../viewer/match_data.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

const WAIT_FOR_LIVE_MS = 800;
// A replay plays for at least this long before a live match interrupts it.
const SHORTEST_REPLAY_MS = 6000;
const RESULT_MS = 4000;
const RETRY_MS = 3000;
const RETRY_WITHHELD_MS = 15_000;
const RECENT_MATCHES = 10;

/**
 * Plays a match, and then leaves its result on show for a moment.
 * @param {Viewer} viewer
 * @param {MatchData} matchData
 */
export async function playToEnd(viewer, matchData) {
  await loadAndShow(viewer, matchData);
  await new Promise((resolve) => (viewer.onDone = () => resolve(undefined)));
  await sleep(RESULT_MS);
}

export class Playlist {
  #viewer;
  #ladder;
  #onWithheld;
  /** @type {string[]} The ids of the matches picked lately, oldest first. */
  #shown = [];

  /**
   * @param {Viewer} viewer
   * @param {string} ladder
   * @param {() => void} onWithheld Called when the ladder has matches, but none that can be shown.
   */
  constructor(viewer, ladder, onWithheld) {
    this.#viewer = viewer;
    this.#ladder = ladder;
    this.#onWithheld = onWithheld;
  }

  /** Plays matches until the viewer is destroyed. */
  async run() {
    const { signal } = this.#viewer;
    while (!signal.aborted) {
      const feed = LiveFeed.ofLadder(this.#ladder);
      signal.addEventListener("abort", feed.stop);
      try {
        await this.#showOne(feed);
      } catch {
        this.#viewer.showMessage("Waiting for the server…");
        await sleep(RETRY_MS);
      }
      feed.stop();
      signal.removeEventListener("abort", feed.stop);
    }
  }

  /** @param {LiveFeed} feed */
  async #showOne(feed) {
    await Promise.race([feed.started, sleep(WAIT_FOR_LIVE_MS)]);
    if (!feed.matchData && !this.#viewer.signal.aborted) await this.#showReplay(feed);
    const { matchData } = feed;
    if (!matchData) return;
    this.#remember(matchData.match.id);
    await playToEnd(this.#viewer, matchData);
  }

  /** @param {LiveFeed} feed If it brings a live match, that interrupts the replay. */
  async #showReplay(feed) {
    const matchData = await this.#pickReplay();
    if (!matchData?.run.length) {
      this.#viewer.showMessage(matchData?.remark || "Waiting for a match…");
      if (matchData && !feed.matchData) this.#onWithheld();
      await Promise.race([feed.started, sleep(matchData ? RETRY_WITHHELD_MS : RETRY_MS)]);
      return;
    }
    const played = playToEnd(this.#viewer, matchData);
    await Promise.race([played, Promise.all([feed.started, sleep(SHORTEST_REPLAY_MS)])]);
    if (!feed.matchData?.running) await played;
  }

  /** The newest match not yet shown, or else the one shown longest ago. One without views comes only if all are so. */
  async #pickReplay() {
    const matches = await getMatches({ ladder: this.#ladder, limit: RECENT_MATCHES });
    let matchData;
    for (const { id } of matches.sort((a, b) => this.#shown.indexOf(a.id) - this.#shown.indexOf(b.id))) {
      this.#remember(id);
      matchData = matchDataOf(await fetchReplay(id));
      if (matchData.run.length > 0) break;
    }
    return matchData;
  }

  /** @param {string} id */
  #remember(id) {
    this.#shown = [...this.#shown.filter((other) => other !== id), id].slice(-2 * RECENT_MATCHES);
  }
}
