// Loads a game's renderer, and hands it to a viewer.

import { getGames } from "../parts/queries.js";

/** @import { MatchData } from "../viewer/match_data.js" */
/** @import { AnyRenderer } from "../viewer/types.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

/**
 * @param {string} game
 * @returns {Promise<AnyRenderer>}
 */
export function rendererOf(game) {
  return import(`../viewer/games/${encodeURIComponent(game)}.js`);
}

/**
 * @param {string} game
 * @returns {Promise<boolean>} Whether a person can play the game.
 */
export async function isPlayable(game) {
  return (await rendererOf(game)).controls !== undefined;
}

/**
 * @param {Viewer} viewer
 * @param {MatchData} matchData Shown once its game's renderer and speed have been loaded.
 */
export async function loadAndShow(viewer, matchData) {
  const { game } = matchData.match;
  const [renderer, games] = await Promise.all([rendererOf(game), getGames()]);
  viewer.show(matchData, renderer, games[game].frames_per_second);
}
