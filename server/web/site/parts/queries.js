// The queries that pages share, and polling.

import { address, api } from "../api/addresses.js";
import { ApiError, get } from "../api/requests.js";
import { messageOf } from "./format.js";
import { update } from "./update.js";

/** @import { Game, Ladder, Leaderboard } from "../api/types.js" */
/** @import { Match } from "../viewer/types.js" */

export const REFRESH_MS = 2000;

/**
 * @param {{with_retired?: "true"}} [query]
 * @returns {Promise<Ladder[]>}
 */
export async function getLadders(query) {
  return (await get(api(["ladders"], query))).ladders;
}

/** @param {string} name In any letter case. */
export async function getLadder(name) {
  const ladders = await getLadders({ with_retired: "true" });
  const ladder = ladders.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (ladder) return ladder;
  throw new ApiError(`There is no ladder "${name}". There are: ${ladders.map((each) => each.name).join(", ")}.`, 404);
}

/** @returns {Promise<(ladder: Ladder) => Game>} Finds a ladder's game. */
export async function getGames() {
  /** @type {{games: Game[]}} */
  const { games } = await get("/ui/games");
  // An own game's name may be another game's too. If its version is gone, the server has been restarted.
  return ({ game, own_game: own }) => /** @type {Game} */ (
    games.find((it) => it.name === game && it.own?.version === own?.version) ??
    games.findLast((it) => it.name === game));
}

/**
 * @param {Match} match
 * @returns {Promise<Game>} As it was when the match was played.
 */
export async function getGameOf({ game, game_version: version }) {
  if (version) return get(address(["ui", "games", version]));
  return (await get("/ui/games")).games.find((/** @type {Game} */ it) => it.name === game);
}

/**
 * @param {string} ladder
 * @param {{round?: number, offset?: number, limit: number}} query
 * @returns {Promise<Leaderboard>}
 */
export function getLeaderboard(ladder, query) {
  return get(api(["ladders", ladder, "leaderboard"], query));
}

/**
 * @param {{ladder?: string, bot?: string, outcome?: string, live?: "true", limit: number}} query
 * @returns {Promise<Match[]>}
 */
export async function getMatches(query) {
  return (await get(api(["matches"], query))).matches;
}

/** @type {Map<unknown, string>} Why each failing task last failed. */
const failures = new Map();

/**
 * Runs `task`. While it fails, a banner says why.
 * @param {() => Promise<unknown>} task
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function runWithErrorBanner(task) {
  try {
    await task();
    failures.delete(task);
  } catch (error) {
    failures.set(task, `${messageOf(error)} Trying again…`);
  }
  update(/** @type {HTMLElement} */ (document.getElementById("trouble")), [...failures.values()][0]);
  return !failures.has(task);
}

/**
 * Runs `task` now, and repeats it while the tab is visible. The first run can reject; later failures show a banner.
 * @param {() => Promise<unknown>} task
 * @param {number} [pauseMs] Between two runs.
 */
export async function poll(task, pauseMs = REFRESH_MS) {
  async function again() {
    if (!document.hidden) await runWithErrorBanner(task);
    setTimeout(again, pauseMs);
  }
  await task();
  setTimeout(again, pauseMs);
}
