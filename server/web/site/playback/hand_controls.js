// The controls of one practice match: keys, buttons and taps or, in an own game, typed answers.

import { messageOf } from "../parts/format.js";
import { el, setText } from "../viewer/dom.js";
import { button } from "../viewer/keyboard.js";
import { Keypad } from "../viewer/keypad.js";
import { TypedAnswers } from "./typed_answers.js";

/** @import { Point } from "../viewer/paint.js" */
/** @import { Controls, Scene } from "../viewer/types.js" */
/** @import { Viewer } from "../viewer/viewer.js" */
/** @import { PracticeMatch } from "./practice.js" */

// The most key presses that are queued while the server keeps up.
const MOST_QUEUED = 64;

/** At the match's end its buttons stay in place, disabled, so that one more tap does nothing. */
export class HandControls {
  #viewer;
  #practice;
  #controls;
  #onEnd;
  #giveUp = button({ class: "viewer-give-up" }, () => this.#enqueue(() => this.#practice.resign()), "Give up");
  #error = el("p", { class: "viewer-bad", role: "alert" });
  /** @type {Keypad | TypedAnswers} */
  #input;
  /** @type {(() => Promise<void>)[]} The first is under way. */
  #queue = [];

  /**
   * @param {Viewer} viewer Shows the match.
   * @param {PracticeMatch} practice
   * @param {Controls<unknown, unknown> | undefined} controls Without them, answers are typed.
   * @param {() => void} onEnd
   */
  constructor(viewer, practice, controls, onEnd) {
    this.#viewer = viewer;
    this.#practice = practice;
    this.#controls = controls;
    this.#onEnd = onEnd;
    viewer.choice = controls?.suggest?.(practice.board);
    this.#input = controls
      ? new Keypad(this.#keys(), (key) => this.#press(key), this.#giveUp)
      : new TypedAnswers((move) => this.#enqueue(() => this.#play(move)));
    this.elements = [this.#input.element, !controls && this.#giveUp, this.#error];
    // Keys that were pressed before the board could answer are dropped.
    practice.onTrouble = () => {
      this.#queue.splice(1);
      this.update();
    };
  }

  /**
   * @param {string} key
   * @param {boolean} isHeld
   * @returns {boolean} Whether the key is one of the game's.
   */
  onKey(key, isHeld) {
    if (!this.#keys().some((known) => known.key === key)) return false;
    // A held key repeats no faster than the animation, so that releasing it stops the moves at once.
    const isBusy = this.#queue.length > 0 || this.#viewer.cursor.frame < this.#viewer.range.last;
    if (!isHeld || !isBusy) this.#press(key);
    return true;
  }

  /**
   * @param {Scene<unknown, unknown>} scene
   * @param {Point} point
   */
  onTap(scene, point) {
    this.#enqueue(async () => {
      const move = this.#controls?.tap?.(this.#practice.board, scene, point);
      if (move) await this.#play(move);
    });
  }

  update() {
    const { question, dialogue, matchData } = this.#practice;
    this.#giveUp.disabled = !this.#isReady;
    if (!this.#isReady) this.#input.disable();
    else if (this.#input instanceof Keypad) this.#input.update(this.#keys());
    else if (question) this.#input.ask(question, dialogue);
    if (!matchData.running) {
      this.#queue.splice(1);
      this.#viewer.choice = undefined;
      this.#onEnd();
    }
    this.#viewer.refresh();
  }

  get #isReady() {
    const { running, trouble } = this.#practice.matchData;
    return running && !trouble;
  }

  #keys() {
    if (!this.#controls) return [];
    const { board } = this.#practice;
    return this.#controls.keys(board, this.#viewer.choice ?? this.#controls.suggest?.(board));
  }

  /** @param {string} pressed */
  #press(pressed) {
    this.#enqueue(async () => {
      const key = this.#keys().find((known) => known.key === pressed);
      if (key?.move) await this.#play(key.move);
      else if (key?.choice !== undefined) this.#viewer.choice = key.choice;
    });
  }

  /** @param {object} move */
  async #play(move) {
    await this.#practice.play(move);
    const { cursor, range } = this.#viewer;
    cursor.position = Math.max(cursor.position, range.last - 1);
    this.#viewer.choice = this.#controls?.suggest?.(this.#practice.board);
  }

  /** @param {() => Promise<void>} action Runs after those that are queued. */
  async #enqueue(action) {
    if (!this.#isReady || this.#queue.length >= MOST_QUEUED) return;
    this.#queue.push(action);
    if (this.#queue.length > 1) return;
    for (; this.#queue.length > 0; this.#queue.shift()) {
      setText(this.#error, await this.#queue[0]().then(() => "", messageOf));
      this.update();
    }
  }
}
