// Viewers for pages to place: of one match, and of a ladder's matches.

import { fetchReplay, footageOf, Recording, sentenceOf } from "./feeds.js";
import { Programme } from "./programme.js";
import { Screen } from "./screen.js";
import { Transport } from "./transport.js";

/** @typedef {{element: HTMLElement, destroy(): void}} Viewer */

/**
 * @typedef {object} Options
 * @property {boolean} [compact] No controls or keys, and a long match is cut.
 * @property {(match: any) => void} [onMatch] Gets the Match when it is first
 *     shown, and again when more is known of it.
 */

/** @param {Options} options */
function openScreen(options) {
  const screen = new Screen(options);
  if (!options.compact) screen.attach(new Transport(screen).element);
  return screen;
}

/**
 * @param {Screen} screen
 * @param {string} id
 */
async function load(screen, id) {
  const replay = await fetchReplay(id);
  if (screen.signal.aborted) return;
  if (replay.match && !replay.running) {
    await screen.show(footageOf(replay.match, replay));
    return;
  }
  const recording = new Recording(`/ui/matches/${encodeURIComponent(id)}/live`);
  screen.signal.addEventListener("abort", recording.stop);
  await screen.show(await recording.begun);
}

/**
 * A replay or, while the match runs, the match live and then its replay.
 * @param {string} id
 * @param {Options & {onDone?: () => void}} [options] `onDone` is called when
 *     the last frame has been shown, or there turns out to be none.
 * @returns {Viewer}
 */
export function showMatch(id, options = {}) {
  const screen = openScreen(options);
  screen.onDone = () => options.onDone?.();
  load(screen, id).catch((error) => {
    screen.say(sentenceOf(error));
    if (!screen.signal.aborted) screen.onDone();
  });
  return { element: screen.element, destroy: () => screen.destroy() };
}

/**
 * The ladder's live matches, or else its recent ones, without end.
 * @param {string} ladder
 * @param {Options} [options]
 * @returns {Viewer}
 */
export function followLadder(ladder, options = {}) {
  const screen = openScreen(options);
  new Programme(screen, ladder).run();
  return { element: screen.element, destroy: () => screen.destroy() };
}
