// Finds a game's renderer by the game's name.

/** @import { AnyRenderer } from "./types.js" */

/**
 * @param {string} game
 * @returns {Promise<AnyRenderer>}
 */
export function rendererOf(game) {
  return import(`../games/${encodeURIComponent(game)}.js`);
}

/**
 * @param {string} game
 * @returns {Promise<boolean>} Whether a person can play it.
 */
export async function isPlayable(game) {
  return (await rendererOf(game)).controls !== undefined;
}
