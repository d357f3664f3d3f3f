// Finds a game's renderer by the game's name.

/**
 * @param {string} game
 * @returns {Promise<import("./types.js").AnyRenderer>}
 */
export function rendererOf(game) {
  return import(`../games/${encodeURIComponent(game)}.js`);
}
