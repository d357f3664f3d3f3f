// Says which round a page shows, and what state the ladder is in.

import { address } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { count, number, sentence } from "../viewer/format.js";
import { absoluteTime, relativeTime } from "./format.js";
import { badge, note, notice } from "./widgets.js";

/** @import { ClosingRound, Ladder, Round } from "../api/types.js" */

/** @param {Ladder} ladder Whether its matches can be watched by their owners alone. */
export function isSealed({ fixed_level: isFixed, closed, extended_until: extension }) {
  return isFixed && (!closed || Boolean(extension));
}

/**
 * @param {Ladder} ladder
 * @param {number} round
 * @returns {number} For an address, which leaves the current round out.
 */
export function roundParameter(ladder, round) {
  return round === ladder.round ? 0 : round;
}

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
 * @param {Round} round
 * @param {string[]} page The segments of the address that the links lead to.
 */
export function roundLinks({ ladder, number: shown }, page) {
  if (ladder.round === 1) return null;
  /** @param {number} round */
  const href = (round) => address(page, { round: roundParameter(ladder, round) });
  return [
    shown > 1 && el("a", { href: href(shown - 1) }, "Earlier"),
    el("strong", {}, `Round ${shown} of ${ladder.round}`),
    shown < ladder.round && el("a", { href: href(shown + 1) }, "Later"),
  ];
}

/** @param {ClosingRound} closing */
function progressOf({ planned, played }) {
  return `${number(played)} of ${count(planned, "match", "matches")} played.`;
}

/** @param {ClosingRound} closing */
function closingRoundNotice(closing) {
  const { planned, played, expected_end: end, frozen } = closing;
  if (frozen) {
    return notice("good", "The standings are final.", `The closing round had ${count(played, "match", "matches")}.`);
  }
  const isAhead = end && Date.parse(end) > Date.now() + 5000;
  const expected = isAhead ? `Expected to end ${relativeTime(end)}, at ${absoluteTime(end)}` : "About to end";
  return notice("accent", "Closing round.", planned > 0 ? progressOf(closing) : "Waiting for the entries.",
    note(end ? expected : "Its end is not known yet"),
    el("progress", { max: Math.max(planned, 1), value: played, "aria-label": "Matches played in the closing round" }));
}

/**
 * @param {Round} round
 * @returns {HTMLElement | null} Null for the current round of an open ladder.
 */
export function roundNotice({ ladder, number: shown, isEarlier, awaitsClosingRound }) {
  const { closing_round: closing, stuck } = ladder;
  if (isEarlier) {
    return notice("", `This is round ${shown}, which is over.`, [
      closing ? "It does not decide the contest. " : "Its results no longer count. ",
      el("a", { href: address(["ladders", ladder.name]) }, `See the ${closing ? "closing" : "current"} round`),
      ".",
    ]);
  }
  if (stuck) return notice("bad", "The closing round is stuck.", sentence(stuck), closing && note(progressOf(closing)));
  if (closing) return closingRoundNotice(closing);
  const extension = ladder.closed && ladder.extended_until;
  if (extension) {
    return notice("accent", "Waiting for an extension.",
      `The ladder has closed, but the organiser has given someone until ${absoluteTime(extension)}. ` +
      "The final standings wait for that.");
  }
  if (awaitsClosingRound) {
    return notice("accent", "Waiting for the closing round.",
      "The ladder has closed, and the last uploads are being built and tried. The closing round then starts from " +
      "nothing, and decides the standings.");
  }
  return ladder.closed ? notice("", "This ladder has closed.", "No more ranked matches are played on it.") : null;
}
