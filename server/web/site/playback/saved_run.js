// What this tab has seen of its last practice match. The server keeps only a running match's last turn.

/** @import { View } from "../viewer/types.js" */

/**
 * @typedef {object} SavedRun
 * @property {string} id The match's.
 * @property {View[]} views
 * @property {string} dialogue In an own game, what the player has read and typed.
 * @property {number} [frame] The last frame that the dialogue has.
 */

const KEY = "botarena.run.v1";

/** @param {SavedRun} run */
export function saveRun(run) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(run));
  } catch {
    // It is too large. The run still resumes, from its last turn.
  }
}

/**
 * @param {string} id
 * @returns {SavedRun | undefined}
 */
export function savedRun(id) {
  const run = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  return run?.id === id ? run : undefined;
}
