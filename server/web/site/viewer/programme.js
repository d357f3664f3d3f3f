// Chooses what a ladder's screen shows next, for as long as it is on.

import { address } from "../parts/addresses.js";
import { getMatches } from "../parts/queries.js";
import { fetchReplay, footageOf, Recording } from "./feeds.js";

/** @import { Footage } from "./footage.js" */
/** @import { Screen } from "./screen.js" */

const WAIT_FOR_LIVE_MS = 800;
// A replay is not interrupted for a live match before this.
const SHORTEST_REPLAY_MS = 6000;
const RESULT_MS = 4000;
const RETRY_MS = 3000;
// A live match that is silent for longer has lost its server.
const SILENCE_MS = 30_000;
const RECENT_MATCHES = 10;

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
}

export class Programme {
  #screen;
  #ladder;
  /** @type {string[]} The matches last tried, the longest ago first. */
  #shown = [];

  /**
   * @param {Screen} screen
   * @param {string} ladder
   */
  constructor(screen, ladder) {
    this.#screen = screen;
    this.#ladder = ladder;
  }

  /** Goes on until the screen is destroyed. */
  async run() {
    const { signal } = this.#screen;
    while (!signal.aborted) {
      const recording = new Recording(address(["ui", "ladders", this.#ladder, "live"]));
      signal.addEventListener("abort", recording.stop);
      try {
        await this.#showOne(recording);
      } catch {
        this.#screen.say("Waiting for the server…");
        await sleep(RETRY_MS);
      }
      recording.stop();
      signal.removeEventListener("abort", recording.stop);
    }
  }

  /** @param {Recording} recording */
  async #showOne(recording) {
    await Promise.race([recording.begun, sleep(WAIT_FOR_LIVE_MS)]);
    if (!recording.footage && !this.#screen.signal.aborted) await this.#fillIn(recording);
    const { footage } = recording;
    if (!footage) return;
    this.#remember(footage.match.id);
    const watchdog = setInterval(() => {
      if (footage.running && Date.now() - recording.heardAt > SILENCE_MS) recording.finish();
    }, RETRY_MS);
    const stopWatchdog = () => clearInterval(watchdog);
    this.#screen.signal.addEventListener("abort", stopWatchdog);
    await this.#play(footage).finally(stopWatchdog);
    this.#screen.signal.removeEventListener("abort", stopWatchdog);
  }

  /**
   * Shows a replay, which gives way to a match that is still running.
   * @param {Recording} recording
   */
  async #fillIn(recording) {
    const footage = await this.#pickReplay();
    if (!footage) {
      this.#screen.say("Waiting for a match…");
      await Promise.race([recording.begun, sleep(RETRY_MS)]);
      return;
    }
    const played = this.#play(footage);
    await Promise.race([played, Promise.all([recording.begun, sleep(SHORTEST_REPLAY_MS)])]);
    if (!recording.footage?.running) await played;
  }

  /** The newest match not yet shown, or else the one shown longest ago. */
  async #pickReplay() {
    const matches = await getMatches({ ladder: this.#ladder, limit: RECENT_MATCHES });
    const [match] = matches.sort((a, b) => this.#shown.indexOf(a.id) - this.#shown.indexOf(b.id));
    if (!match) return undefined;
    this.#remember(match.id);
    return footageOf(match, await fetchReplay(match.id));
  }

  /** @param {string} id */
  #remember(id) {
    this.#shown = [...this.#shown.filter((other) => other !== id), id].slice(-2 * RECENT_MATCHES);
  }

  /** @param {Footage} footage */
  async #play(footage) {
    await this.#screen.show(footage);
    await new Promise((resolve) => {
      this.#screen.onDone = () => resolve(undefined);
    });
    await sleep(RESULT_MS);
  }
}
