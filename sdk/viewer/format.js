// Formats numbers, enum names and messages for display.

/** @import { Match, SeatResult, View } from "./types.js" */

/** @param {number} value */
export function number(value) {
  return value.toLocaleString("en", Math.abs(value) < 1 ? { maximumSignificantDigits: 4 } : undefined);
}

/**
 * @param {number} value
 * @param {string} one
 * @param {string} [several]
 */
export function count(value, one, several = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : several}`;
}

/** @param {string} name Such as OUTCOME_ILLEGAL_MOVE, which gives "illegal move". */
export function enumWords(name) {
  return name.split("_").slice(1).join(" ").toLowerCase();
}

/** @param {Match} match A void one counts for nobody, and has no scores and no places. */
export function isVoid({ seats }) {
  return seats[0].outcome === "OUTCOME_VOID";
}

/**
 * Whether a seat's final score is shown. An unfinished solo run scores 0, which looks perfect if lower is better.
 * @param {Match} match
 * @param {SeatResult} seat
 */
export function hasScore(match, seat) {
  if (isVoid(match)) return false;
  return match.seats.length > 1 || seat.outcome === "OUTCOME_FINISHED" || scoreOf(seat) !== 0;
}

/** @param {{score: number, exact_score?: number}} scored A seat's result, or a par. */
export function scoreOf(scored) {
  return scored.exact_score ?? scored.score;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function scoreIn(view, seat) {
  return view.exact_scores?.[seat] ?? view.scores[seat];
}

/** @param {string} text A message from the server, which lacks a capital and a full stop. */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}
