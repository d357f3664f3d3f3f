// Where a viewer is in a match, and how time and its controls move it.

import { clamp } from "./paint.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

// A live picture trails the newest view by this, which evens out the network.
const LIVE_LAG_SECONDS = 0.15;
// A live match is followed at between these multiples of its game's pace.
const LIVE_SLOWEST = 0.5;
const LIVE_FASTEST = 2;
const STEP_SECONDS = 0.12;
// What is shown of a long match when nobody is at the controls.
const OPENING_SECONDS = 40;
const FINISH_SECONDS = 20;

/** @typedef {{first: number, last: number}} Span */

export class Playhead {
  /** A frame, with a fraction. */
  position = 0;
  /** One of SPEEDS. */
  speed = 1;
  #framesPerSecond;
  #secondsPlayed = 0;
  /** @type {number | undefined} */
  #pausedAt;

  /** @param {number} framesPerSecond The game's pace. */
  constructor(framesPerSecond) {
    this.#framesPerSecond = framesPerSecond;
  }

  get paused() {
    return this.#pausedAt !== undefined;
  }

  /** The whole frame that is shown, or that a step is gliding to. */
  get frame() {
    return this.#pausedAt ?? Math.round(this.position);
  }

  /**
   * @param {number} seconds Since the last call.
   * @param {Span} span
   * @param {boolean} live Whether the span is still growing.
   * @returns {boolean} Whether it has further to go.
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

  /**
   * Once the opening of a long match has been shown, cuts to its finish.
   * @param {Span} span
   */
  abridge({ last }) {
    if (this.#secondsPlayed < OPENING_SECONDS) return;
    this.position = Math.max(this.position, last - FINISH_SECONDS * this.#framesPerSecond);
  }

  /** @param {Span} span */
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
   * Jumps, and goes on playing if it was.
   * @param {number} frame
   * @param {Span} span
   */
  seek(frame, { first, last }) {
    this.position = clamp(frame, first, last);
    if (this.paused) this.#pausedAt = this.position;
  }

  /**
   * Pauses, and glides by that many frames.
   * @param {number} frames
   * @param {Span} span
   */
  step(frames, { first, last }) {
    this.#pausedAt = clamp(this.frame + frames, first, last);
  }

  /** @param {number} notches Along SPEEDS. */
  shiftSpeed(notches) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + notches, 0, SPEEDS.length - 1)];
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
