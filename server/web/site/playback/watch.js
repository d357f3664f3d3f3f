// Makes the viewers that pages show: of one match, or of a ladder's matches.

import { address } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { PlaybackControls } from "../viewer/playback_controls.js";
import { Viewer } from "../viewer/viewer.js";
import { fetchReplay, LiveFeed, matchDataOf } from "./feeds.js";
import { Playlist } from "./playlist.js";
import { loadAndShow } from "./renderers.js";

/** @import { Match } from "../viewer/types.js" */

/**
 * Shows a match's replay. A running match is shown live first.
 * @param {string} id
 * @param {(match: Match) => void} onMatch Gets the match when it is first shown, and again when more is known of it.
 */
export async function showMatch(id, onMatch) {
  const replay = await fetchReplay(id);
  const matchData = replay.match && !replay.running
    ? matchDataOf(replay.match, replay)
    : await new LiveFeed(address(["ui", "matches", id, "live"])).started;
  const viewer = new Viewer({ onMatch });
  viewer.addPanel(new PlaybackControls(viewer).element);
  await loadAndShow(viewer, matchData);
  return viewer.element;
}

/**
 * Shows a ladder's live or recent matches in an endless loop, with no controls.
 * @param {string} ladder
 * @returns {{element: HTMLElement, link: HTMLElement, destroy(): void}} The link leads to the match being shown.
 */
export function followLadder(ladder) {
  const link = el("a", { class: "note", hidden: true }, "Open this match");
  const viewer = new Viewer({
    unattended: true,
    onMatch: ({ id }) => Object.assign(link, { href: address(["matches", id]), hidden: false }),
  });
  new Playlist(viewer, ladder).run();
  return { element: viewer.element, link, destroy: () => viewer.destroy() };
}
