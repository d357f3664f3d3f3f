// Places a run's mistakes on the timeline, and puts them into words. Every list of mistakes is sorted by frame.

import { number, sentence } from "./format.js";

/** @import { Mistake } from "./types.js" */

export const MOST_MARKS = 200;

/**
 * Mistakes that would overlap share a mark.
 * @param {Mistake[]} mistakes
 * @param {number} frames The timeline's length.
 * @returns {{at: number, weight: number}[]} Both from 0 to 1. The weight is the score lost, over the largest loss.
 */
export function marksOf(mistakes, frames) {
  /** @type {Map<number, {at: number, lost: number}>} */
  const marks = new Map();
  for (const { frame, lost } of mistakes) {
    const at = Math.min(frame / frames, 1);
    const slot = Math.ceil(at * MOST_MARKS);
    const mark = marks.get(slot) ?? { at, lost: 0 };
    mark.lost += lost;
    marks.set(slot, mark);
  }
  const most = Math.max(...[...marks.values()].map(({ lost }) => lost), 1);
  return [...marks.values()].map(({ at, lost }) => ({ at, weight: lost / most }));
}

/**
 * @param {Mistake[]} mistakes
 * @param {number} frame
 * @returns {Mistake | undefined} The last mistake made in `frame` or before it.
 */
export function mistakeUpTo(mistakes, frame) {
  return mistakes.filter((mistake) => mistake.frame <= frame).at(-1);
}

/**
 * @param {Mistake[]} mistakes
 * @param {number} frame
 */
export function mistakeAfter(mistakes, frame) {
  return mistakes.find((mistake) => mistake.frame > frame);
}

/**
 * The colours in its words are those of the marks on the board.
 * @param {Mistake} mistake
 * @param {(move: Record<string, unknown>) => string} nameMove
 */
export function describeMistake({ frame, best_before: before, best_after: after, played, better }, nameMove) {
  const cost = after === undefined
    ? "made it impossible to finish"
    : `took the best possible score from ${number(before)} to ${number(after)}`;
  return `Frame ${number(frame)}: ${nameMove(played)} (red) ${cost}. ` +
    sentence(`${nameMove(better)} (green) was better`);
}
