// Viewers for pages to place: of one match, and of a ladder's matches.

import { el } from "../dom.js";
import { address } from "../parts/addresses.js";
import { fetchReplay, footageOf, Recording } from "./feeds.js";
import { Programme } from "./programme.js";
import { Screen } from "./screen.js";
import { Transport } from "./transport.js";

/** @import { Match } from "../types.js" */

/**
 * A replay or, while the match runs, the match live and then its replay.
 * @param {string} id
 * @param {(match: Match) => void} onMatch Gets the match when it is first shown, and again when more is known of it.
 */
export async function showMatch(id, onMatch) {
  const replay = await fetchReplay(id);
  const footage = replay.match && !replay.running
    ? footageOf(replay.match, replay)
    : await new Recording(address(["ui", "matches", id, "live"])).begun;
  const screen = new Screen({ onMatch });
  screen.attach(new Transport(screen).element);
  await screen.show(footage);
  return screen.element;
}

/**
 * The ladder's live matches, or else its recent ones, without end and without controls.
 * @param {string} ladder
 * @returns {{element: HTMLElement, link: HTMLElement, destroy(): void}} The link leads to the match on the screen.
 */
export function followLadder(ladder) {
  const link = el("a", { class: "note", hidden: true }, "Open this match");
  const screen = new Screen({
    unattended: true,
    onMatch: ({ id }) => Object.assign(link, { href: address(["matches", id]), hidden: false }),
  });
  new Programme(screen, ladder).run();
  return { element: screen.element, link, destroy: () => screen.destroy() };
}
