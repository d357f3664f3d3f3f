// Shows when a ladder closes, and the progress of its closing round.

import { el } from "../viewer/dom.js";
import { count, number, sentence } from "../viewer/format.js";
import { absoluteTime, relativeTime } from "./format.js";
import { badge } from "./widgets.js";

/** @import { Ladder } from "../api/types.js" */

/**
 * @param {Ladder} ladder
 * @returns {HTMLElement | null} Null for a ladder that never closes.
 */
export function closingBadge({ closing_round: closing, closed, closes, stuck }) {
  if (stuck) return badge("stuck", "bad");
  if (closing) return closing.frozen ? badge("final standings", "good") : badge("closing round", "accent");
  if (closed) return badge("closed");
  return closes ? badge(`closes ${relativeTime(closes)}`, "accent") : null;
}

/**
 * @param {Ladder} ladder
 * @returns {HTMLElement | null} Null unless the ladder is stuck, or is in or past its closing round.
 */
export function closingProgress({ closing_round: closing, stuck }) {
  if (stuck) {
    return el("div", { class: "closing stuck", role: "status" },
      el("p", {}, el("strong", {}, "The closing round is stuck. "), sentence(stuck)),
      closing && el("p", { class: "note" },
        `${number(closing.played)} of ${count(closing.planned, "match", "matches")} played`));
  }
  if (!closing) return null;
  const { planned, played, expected_end: end, frozen } = closing;
  if (frozen) {
    return el("div", { class: "closing frozen" },
      el("p", {}, el("strong", {}, "The standings are final. "),
        `The closing round had ${count(played, "match", "matches")}.`));
  }
  const isAhead = end && Date.parse(end) > Date.now() + 5000;
  const expected = isAhead ? `Expected to end ${relativeTime(end)}, at ${absoluteTime(end)}` : "About to end";
  return el("div", { class: "closing" },
    el("p", {}, el("strong", {}, "Closing round. "),
      planned > 0 ? `${number(played)} of ${count(planned, "match", "matches")} played.` : "Waiting for the entries."),
    el("p", { class: "note" }, end ? expected : "Its end is not known yet"),
    el("progress", { max: Math.max(planned, 1), value: played, "aria-label": "Matches played in the closing round" }));
}
