// The views of one run, by frame. Frames may be missing.

/** @import { Motion, View } from "./types.js" */

export class ViewBuffer {
  /** @type {View[]} */
  #views = [];
  #capacity;

  /**
   * @param {View[]} views In order.
   * @param {number} [capacity] A full buffer drops new views.
   */
  constructor(views, capacity = Infinity) {
    this.#capacity = capacity;
    for (const view of views) this.add(view);
  }

  get length() {
    return this.#views.length;
  }

  /** @returns {readonly View[]} */
  get views() {
    return this.#views;
  }

  get first() {
    return this.#views.at(0)?.frame ?? 0;
  }

  get last() {
    return this.#views.at(-1)?.frame ?? 0;
  }

  /** @param {View} view Replaces the newest view if it has the same frame. */
  add(view) {
    if (view.frame < this.last) return;
    if (view.frame === this.last) this.#views.pop();
    if (this.length < this.#capacity) this.#views.push(view);
  }

  /**
   * Drops the older half of a full buffer once it has been shown. Freeing so much at once lets
   * a spectator who is far behind see long stretches rather than every hundredth frame.
   * @param {number} position The playback position.
   */
  dropShown(position) {
    const half = Math.floor(this.#capacity / 2);
    if (this.length >= this.#capacity && this.#indexAt(position) >= half) this.#views.splice(0, half);
  }

  /**
   * @param {number} position
   * @returns {number} `position`, or the end of the gap in which it lies.
   */
  skipGap(position) {
    const index = this.#indexAt(position);
    const next = this.#views.at(index + 1);
    const inGap = next && position > this.#views[index].frame && !this.#hasNextFrame(index);
    return inGap ? next.frame : position;
  }

  /**
   * @param {number} position A frame, with a fraction.
   * @returns {View} The last view up to `position`, or else the first. The buffer must not be empty.
   */
  viewAt(position) {
    return this.#views[this.#indexAt(position)];
  }

  /**
   * @param {number} position
   * @param {string} game
   * @returns {Motion<unknown>} The motion at `position`. Nothing moves across missing frames.
   */
  motionAt(position, game) {
    const index = this.#indexAt(position);
    const from = this.#views[index];
    const moving = position > from.frame && this.#hasNextFrame(index);
    return {
      from: from[game],
      to: this.#views[moving ? index + 1 : index][game],
      t: moving ? position - from.frame : 0,
      frame: from.frame,
      trail: (count) => {
        let start = index;
        while (start > 0 && index - start + 1 < count && this.#hasNextFrame(start - 1)) --start;
        return this.#views.slice(start, index + 1).map((view) => view[game]);
      },
      since: (frame) =>
        this.#views.slice(this.#indexAt(frame)).map((view) => ({ frame: view.frame, board: view[game] })),
    };
  }

  /**
   * @param {number} seat
   * @returns {number} The seat's longest think time, in milliseconds.
   */
  longestThinkMs(seat) {
    return this.#views.reduce((most, view) => Math.max(most, view.think_ms[seat] ?? 0), 0);
  }

  /** @param {number} index */
  #hasNextFrame(index) {
    return this.#views.at(index + 1)?.frame === this.#views[index].frame + 1;
  }

  /** @param {number} position */
  #indexAt(position) {
    let low = 0;
    let high = this.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#views[middle].frame <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
