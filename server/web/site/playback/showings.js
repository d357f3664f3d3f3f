// Plays what the organiser shows of a staged tournament, before its results are drawn.

import { isTemporary } from "../api/requests.js";
import { sleep } from "../api/waiting.js";
import { heatsOf, matchesOf, nameOfHeat } from "../parts/tournaments.js";
import { note, panel } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";
import { number } from "../viewer/format.js";
import { Viewer } from "../viewer/viewer.js";
import { CONNECTION_LOST, fetchReplay, matchDataOf } from "./feeds.js";
import { playToEnd } from "./playlist.js";

/** @import { Tournament } from "../api/types.js" */

const MOST_HEATS = 8;
const RETRY_MS = 1000;

/** @typedef {{id: string, title: string, remark: string}} Replay Its words tell nothing of its result. */

/**
 * All the new matches of a single heat. Of several heats, the last level or match of each.
 * @param {Tournament} before
 * @param {Tournament} now
 * @param {number} seats
 * @returns {Replay[]}
 */
function replaysBetween(before, now, seats) {
  const known = new Set(matchesOf(before));
  const changed = heatsOf(now).filter(({ heat }) => heat.match_ids.some((id) => !known.has(id)));
  return changed.slice(-MOST_HEATS).flatMap((meeting) => {
    const all = meeting.heat.match_ids;
    const fresh = all.filter((id) => !known.has(id));
    const earlier = heatsOf(before).find(({ heat }) => heat.match_ids[0] === all[0])?.heat;
    const points = earlier?.players.map(({ bot, points }) => `${bot} ${number(points)}`).join(", ");
    return (changed.length === 1 ? fresh : fresh.slice(seats === 1 ? -2 : -1)).map((id) => ({
      id,
      title: nameOfHeat(meeting),
      remark: `Match ${all.indexOf(id) + 1}${points && id === fresh[0] ? ` · so far ${points}` : ""}`,
    }));
  });
}

export class Showings {
  element = el("div", { class: "showing", hidden: true });
  #seats;
  #draw;
  #key;
  /** @type {Tournament} What the audience knows. */
  #drawn;
  /** @type {Tournament} */
  #newest;
  #isPlaying = false;
  #skip = () => {};

  /**
   * @param {Tournament} tournament
   * @param {number} seats In a match.
   * @param {(tournament: Tournament | undefined) => void} draw Gets what may be drawn: nothing while a replay plays.
   */
  constructor(tournament, seats, draw) {
    this.#seats = seats;
    this.#draw = draw;
    this.#key = `botarena.shown.v1.${tournament.ladder}/${tournament.name}/${tournament.created}`;
    this.#newest = tournament;
    // A reload in the middle of a replay must not give its result away.
    this.#drawn = JSON.parse(sessionStorage.getItem(this.#key) ?? "null") ?? tournament;
    addEventListener("keydown", ({ key }) => key === "ArrowRight" && this.#skip());
  }

  /** @param {Tournament} tournament As the server has it now. */
  follow(tournament) {
    this.#newest = tournament;
    if (!this.#isPlaying) this.#catchUp();
  }

  /** A later showing waits for the replay that is playing, and then takes the place of the remaining ones. */
  async #catchUp() {
    this.#isPlaying = true;
    while (this.#newest.staged && this.#hasNewsSince(this.#drawn)) {
      const shown = this.#newest;
      this.#remember();
      this.#draw(undefined);
      for (const replay of replaysBetween(this.#drawn, shown, this.#seats)) {
        await this.#play(replay);
        if (this.#hasNewsSince(shown)) break;
      }
      this.#drawn = shown;
    }
    this.#isPlaying = false;
    this.#drawn = this.#newest;
    sessionStorage.removeItem(this.#key);
    this.element.hidden = true;
    this.element.replaceChildren();
    this.#draw(this.#drawn);
  }

  /** @param {Tournament} known */
  #hasNewsSince(known) {
    return matchesOf(this.#newest).length > matchesOf(known).length;
  }

  #remember() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#drawn));
    } catch {
      // The storage has no room for a very large tournament, which plays all the same.
    }
  }

  /** @param {Replay} replay */
  async #play({ id, title, remark }) {
    const viewer = new Viewer({ unattended: true });
    const skip = el("button", { "aria-keyshortcuts": "ArrowRight", onclick: () => this.#skip() }, "Skip");
    const screen = panel([title, el("div", { class: "actions" }, note(remark), skip)], viewer.element);
    screen.classList.add("feature");
    fill(this.element, screen);
    this.element.hidden = false;
    await Promise.race([playPatiently(viewer, id), new Promise((resolve) => (this.#skip = () => resolve(undefined)))]);
    viewer.destroy();
  }
}

/**
 * Waits for a server that is away. A replay that the server refuses is left out.
 * @param {Viewer} viewer
 * @param {string} id
 */
async function playPatiently(viewer, id) {
  while (!viewer.signal.aborted) {
    try {
      return await playToEnd(viewer, matchDataOf(await fetchReplay(id)));
    } catch (error) {
      if (!isTemporary(error)) return;
      viewer.showMessage(CONNECTION_LOST);
      await sleep(RETRY_MS);
    }
  }
}
