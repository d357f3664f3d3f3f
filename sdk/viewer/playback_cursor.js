// The playback position in a match, which time and the controls move.

import { clamp } from "./paint.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

// Live playback stays this far behind the newest view, to hide network jitter.
const LIVE_LAG_SECONDS = 0.15;
// The limits of live playback's speed, as multiples of the game's normal speed.
const LIVE_SLOWEST = 0.5;
const LIVE_FASTEST = 2;
const STEP_SECONDS = 0.12;
// A viewer without controls shows only this much of a long match's start and end.
const OPENING_SECONDS = 40;
const FINISH_SECONDS = 20;

/** @typedef {{first: number, last: number}} FrameRange */

export class PlaybackCursor {
  /** A frame, with a fraction. */
  position = 0;
  /** One of SPEEDS. */
  speed = 1;
  #framesPerSecond;
  #secondsPlayed = 0;
  /** @type {number | undefined} */
  #pausedAt;

  /** @param {number} framesPerSecond The game's normal speed. */
  constructor(framesPerSecond) {
    this.#framesPerSecond = framesPerSecond;
  }

  get paused() {
    return this.#pausedAt !== undefined;
  }

  /** The whole frame that is shown, or that a step is moving to. */
  get frame() {
    return this.#pausedAt ?? Math.round(this.position);
  }

  /**
   * @param {number} seconds Since the last call.
   * @param {FrameRange} range
   * @param {boolean} live Whether frames are still being added.
   * @returns {boolean} Whether the position has further to move.
   */
  advance(seconds, { first, last }, live) {
    const goal = clamp(this.#pausedAt ?? last, first, last);
    const from = clamp(this.position, first, last);
    const distance = Math.abs(goal - from);
    const stride = seconds * this.#rate(distance, live);
    this.position = stride >= distance ? goal : from + Math.sign(goal - from) * stride;
    if (this.paused) this.#pausedAt = goal;
    else this.#secondsPlayed += seconds;
    return this.position !== goal;
  }

  /** @param {FrameRange} range Playback skips to near its end, once OPENING_SECONDS have been played. */
  skipToFinish({ last }) {
    if (this.#secondsPlayed < OPENING_SECONDS) return;
    this.position = Math.max(this.position, last - FINISH_SECONDS * this.#framesPerSecond);
  }

  /** @param {FrameRange} range */
  secondsBehind({ last }) {
    return (last - this.position) / this.#framesPerSecond;
  }

  play() {
    this.#pausedAt = undefined;
  }

  pause() {
    this.#pausedAt = this.frame;
  }

  /**
   * Jumps to `frame`, without pausing or resuming.
   * @param {number} frame
   * @param {FrameRange} range
   */
  seek(frame, { first, last }) {
    this.position = clamp(frame, first, last);
    if (this.paused) this.#pausedAt = this.position;
  }

  /**
   * Pauses, and moves smoothly by `frames`.
   * @param {number} frames
   * @param {FrameRange} range
   */
  step(frames, { first, last }) {
    this.#pausedAt = clamp(this.frame + frames, first, last);
  }

  /** @param {number} steps How many places to move in SPEEDS. */
  shiftSpeed(steps) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  /**
   * @param {number} distance
   * @param {boolean} live
   */
  #rate(distance, live) {
    if (this.paused) return Math.max(distance, 1) / STEP_SECONDS;
    const pace = this.#framesPerSecond * this.speed;
    if (!live) return pace;
    return clamp(distance / LIVE_LAG_SECONDS, pace * LIVE_SLOWEST, pace * LIVE_FASTEST);
  }
}
