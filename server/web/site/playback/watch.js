// Makes the viewers that pages show: of one match, or of a ladder's matches.

import { address } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { PlaybackControls } from "../viewer/playback_controls.js";
import { Viewer } from "../viewer/viewer.js";
import { fetchReplay, LiveFeed, matchDataOf } from "./feeds.js";
import { Playlist } from "./playlist.js";
import { loadAndShow } from "./renderers.js";
import { savedRun } from "./saved_run.js";

/** @import { MatchData } from "../viewer/match_data.js" */

/**
 * Shows a match's replay. A running match is shown live first.
 * @param {string} id
 * @param {string | undefined} token The visitor's.
 * @param {(matchData: MatchData) => void} onMatch Called when the match is first shown, and when more is known of it.
 */
export async function showMatch(id, token, onMatch) {
  const replay = await fetchReplay(id, token);
  // The server cannot tell who played a run by hand, and so withholds one on an open fixed level from its player too.
  const matchData = replay.match.ended
    ? matchDataOf({ ...replay, views: replay.views ?? savedRun(id)?.views })
    : await LiveFeed.ofMatch(replay, token).started;
  const viewer = new Viewer({ onMatch: (match) => match && onMatch(matchData) });
  viewer.addPanel(new PlaybackControls(viewer).element);
  await loadAndShow(viewer, matchData);
  return viewer.element;
}

/**
 * Shows a ladder's live or recent matches in an endless loop, with no controls.
 * @param {string} ladder
 * @param {() => void} [onWithheld] Called when it has matches, but none that can be shown.
 * @returns {{element: HTMLElement, link: HTMLElement, destroy(): void}} The link leads to the match being shown.
 */
export function followLadder(ladder, onWithheld = () => {}) {
  const link = el("a", { class: "note", hidden: true }, "Open this match");
  const viewer = new Viewer({
    unattended: true,
    onMatch: (match) => Object.assign(link, { href: address(["matches", match?.id ?? ""]), hidden: !match }),
  });
  new Playlist(viewer, ladder, onWithheld).run();
  return { element: viewer.element, link, destroy: () => viewer.destroy() };
}
