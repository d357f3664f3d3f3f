// Loads a game's renderer, and hands it to a viewer.

import { gameFile } from "../api/addresses.js";
import { getGameOf } from "../parts/queries.js";
import { OwnRenderer } from "../viewer/own/renderer.js";

/** @import { Game, Ladder } from "../api/types.js" */
/** @import { MatchData } from "../viewer/match_data.js" */
/** @import { AnyRenderer } from "../viewer/types.js" */
/** @import { Viewer } from "../viewer/viewer.js" */

/**
 * @param {string} game A built-in one.
 * @returns {Promise<AnyRenderer>}
 */
export function rendererOf(game) {
  return import(`../viewer/games/${encodeURIComponent(game)}.js`);
}

/**
 * @param {Ladder} ladder
 * @param {Game} game
 * @returns {Promise<boolean>} Whether a person can play there.
 */
export async function isPlayable(ladder, game) {
  if (ladder.retired) return false;
  return game.own ? ladder.seats === 1 || game.bots.length > 0 : (await rendererOf(game.name)).controls !== undefined;
}

/**
 * @param {Viewer} viewer
 * @param {MatchData} matchData Shown once its game's renderer and speed have been loaded.
 */
export async function loadAndShow(viewer, matchData) {
  const { match } = matchData;
  const { own, frames_per_second: speed } = await getGameOf(match);
  const renderer = own
    ? new OwnRenderer({
      addressOf: (path) => gameFile(own.version, path),
      page: own.renderer,
      names: match.seats.map(({ bot }) => bot),
      onLoad: () => viewer.refresh(),
    })
    : await rendererOf(match.game);
  viewer.show(matchData, /** @type {AnyRenderer} */ (renderer), speed);
}
