// Formats times, errors and ratings for display.

import { number, sentence } from "../viewer/format.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60]];
const RELATIVE = new Intl.RelativeTimeFormat("en");
const ABSOLUTE = new Intl.DateTimeFormat("en-GB", {
  day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});

/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${ms} ms` : `${ms / 1000} s`;
}

/** @param {string} time In RFC 3339. It is shown in the visitor's zone. */
export function absoluteTime(time) {
  return ABSOLUTE.format(new Date(time));
}

/** @param {string} time */
export function relativeTime(time) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= 2 * length) ?? ["minute", 60];
  const amount = Math.trunc(seconds / length);
  if (amount !== 0) return RELATIVE.format(amount, unit);
  return seconds > 5 ? "in under a minute" : "just now";
}

/** @param {unknown} error */
export function messageOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/**
 * @typedef {object} Scale How a leaderboard's ratings are written.
 * @property {string} title
 * @property {string} unit
 * @property {number} [decimals] Without it, a rating is written as a score is.
 * @property {boolean} hasInterval
 * @property {string} explanation
 */

/** @type {Record<string, Scale>} */
export const SCALES = {
  SCALE_PERCENT_OF_PAR: {
    title: "Of par", unit: "%", decimals: 1, hasInterval: true,
    explanation: "The rating is the mean score as a percentage of par, the reference bot's score on the same level.",
  },
  SCALE_ELO: {
    title: "Elo", unit: "", decimals: 0, hasInterval: true,
    explanation: "The rating is a strength on the Elo scale, fitted to who finished above whom.",
  },
  SCALE_MEAN_SCORE: {
    title: "Mean score", unit: "", hasInterval: true,
    explanation: "The rating is the mean score. A run that fails counts as 0, or as twice the round's worst score.",
  },
  SCALE_BEST_SCORE: {
    title: "Best score", unit: "", hasInterval: false,
    explanation: "Every run is on the same level, and each bot's best counts.",
  },
};

/**
 * @param {number} value
 * @param {Scale} scale
 */
export function rating(value, scale) {
  if (scale.decimals === undefined) return number(value);
  // The value is rounded first, or -0.2 would be "-0".
  return Number(value.toFixed(scale.decimals)).toFixed(scale.decimals) + scale.unit;
}

/**
 * @param {{low: number, high: number}} ends
 * @param {Scale} scale
 */
export function interval({ low, high }, scale) {
  return `${rating(low, { ...scale, unit: "" })} to ${rating(high, scale)}`;
}
