// What pages ask the server, and how they keep asking.

import { ApiError, get } from "../api.js";
import { update } from "../dom.js";
import { api } from "./addresses.js";
import { messageOf } from "./format.js";

/** @import { Game, Ladder, Leaderboard, Match } from "../types.js" */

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

/** @returns {Promise<Record<string, Game>>} By name. */
export async function getGames() {
  /** @type {{games: Game[]}} */
  const { games } = await get("/ui/games");
  return Object.fromEntries(games.map((game) => [game.name, game]));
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
const troubles = new Map();

/**
 * Runs `task`. While it fails, a banner says why.
 * @param {() => Promise<unknown>} task
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function attempt(task) {
  try {
    await task();
    troubles.delete(task);
  } catch (error) {
    troubles.set(task, `${messageOf(error)} Trying again…`);
  }
  update(/** @type {HTMLElement} */ (document.getElementById("trouble")), [...troubles.values()][0]);
  return !troubles.has(task);
}

/**
 * Runs `task` now, and then for ever while the tab is visible. Only a failure of the first run is the caller's.
 * @param {() => Promise<unknown>} task
 * @param {number} [pauseMs] Between two runs.
 */
export async function keepFresh(task, pauseMs = REFRESH_MS) {
  async function again() {
    if (!document.hidden) await attempt(task);
    setTimeout(again, pauseMs);
  }
  await task();
  setTimeout(again, pauseMs);
}
