// The queries that pages share, and polling.

import { address, api } from "../api/addresses.js";
import { ApiError, get, hasStatus } from "../api/requests.js";
import { noticeIfSlow } from "../api/waiting.js";
import { savedToken } from "./account.js";
import { messageOf } from "./format.js";
import { update } from "./update.js";

/** @import { Game, Ladder, Leaderboard, Round, Tournament } from "../api/types.js" */
/** @import { Match } from "../viewer/types.js" */

export const REFRESH_MS = 2000;
const SLOW_MS = 5000;

/**
 * @param {{with_retired?: "true"}} [query]
 * @returns {Promise<Ladder[]>} With the visitor's own deadlines.
 */
export async function getLadders(query) {
  return (await get(api(["ladders"], query), { token: await savedToken() })).ladders;
}

/** @param {string} name */
export async function getLadder(name) {
  return findLadder(await getLadders({ with_retired: "true" }), name);
}

/**
 * @param {Ladder[]} ladders
 * @param {string} name In any letter case.
 */
export function findLadder(ladders, name) {
  const ladder = ladders.find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (ladder) return ladder;
  throw new ApiError(`There is no ladder "${name}". There are: ${ladders.map((each) => each.name).join(", ")}.`, 404);
}

/**
 * @param {string} name The ladder's.
 * @param {number} [asked] By default the current round.
 * @returns {Promise<Round>}
 */
export async function getRound(name, asked) {
  const ladder = await getLadder(name);
  const number = asked || ladder.round;
  const isEarlier = number < ladder.round;
  const mayAwait = ladder.closed && !ladder.closing_round && !ladder.fixed_level && !ladder.retired;
  const stored = isEarlier || mayAwait ? await get(address(["ui", "ladders", name, "rounds", String(number)])) : null;
  const rules = stored ?? { ...ladder, game_version: ladder.own_game?.version };
  return { ladder, number, isEarlier, awaitsClosingRound: mayAwait && stored.has_uploads, rules };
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
 * @param {{game: string, game_version?: string}} played A match, or a round's rules.
 * @returns {Promise<Game>} As it was then.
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
 * @param {{ladder?: string, live?: "true", limit: number}} query
 * @returns {Promise<Match[]>}
 */
export async function getMatches(query) {
  return (await get(api(["matches"], query))).matches;
}

/**
 * @param {string} ladder
 * @param {{round?: number, bot?: string, version?: string, outcome?: string, page_token?: string, limit: number}} query
 * @returns {Promise<{matches: Match[], next_page_token: string}>}
 */
export function searchMatches(ladder, query) {
  return get(address(["ui", "ladders", ladder, "matches"], query));
}

/**
 * @param {string} ladder
 * @returns {Promise<Tournament[]>} Without their stages and entries.
 */
export async function getTournaments(ladder) {
  return (await get(api(["ladders", ladder, "tournaments"]))).tournaments;
}

/**
 * @param {string} ladder
 * @param {string} name
 * @returns {Promise<Tournament>}
 */
export function getTournament(ladder, name) {
  return get(api(["ladders", ladder, "tournaments", name]));
}

/** @type {Map<unknown, string>} What is wrong with each task that is failing or slow. */
const troubles = new Map();

/**
 * @param {unknown} task
 * @param {string} [trouble]
 */
function showTrouble(task, trouble) {
  if (trouble) troubles.set(task, trouble);
  else troubles.delete(task);
  update(/** @type {HTMLElement} */ (document.getElementById("trouble")), [...troubles.values()][0]);
}

/**
 * Runs `task`. While it fails or hangs, a banner says so.
 * @param {() => Promise<unknown>} task
 */
export async function runWithErrorBanner(task) {
  try {
    await noticeIfSlow(task(), SLOW_MS, () => showTrouble(task, "The server is not answering. Trying again…"));
    showTrouble(task);
  } catch (error) {
    // A revoked token does not come back. Loaded again, the page asks for another.
    if (hasStatus(error, 401)) location.reload();
    else showTrouble(task, `${messageOf(error)} Trying again…`);
  }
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
