// Lets a person play a ladder's game, with keys and buttons or, in an own game, by typing answers.

import { address } from "../api/addresses.js";
import { messageOf } from "../parts/format.js";
import { el, setText } from "../viewer/dom.js";
import { button, listenForKeys } from "../viewer/keyboard.js";
import { Keypad } from "../viewer/keypad.js";
import { Viewer } from "../viewer/viewer.js";
import { PracticeMatch } from "./practice.js";
import { loadAndShow, rendererOf } from "./renderers.js";
import { TypedAnswers } from "./typed_answers.js";

/** @import { Ladder } from "../api/types.js" */
/** @import { Controls } from "../viewer/types.js" */
/** @import { Setup } from "./practice.js" */
/** @import { TextFrame } from "./typed_answers.js" */

// The most key presses that are queued while waiting for the server.
const MOST_WAITING = 64;

class PlaySession {
  #viewer;
  #controls;
  #setup;
  #panel = el("div", { class: "viewer-panel" });
  #error = el("p", { class: "viewer-bad", role: "alert" });
  /** @type {PracticeMatch | undefined} */
  #practice;
  /** @type {Keypad | undefined} */
  #keypad;
  /** @type {TypedAnswers | undefined} */
  #typed;
  #queue = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Viewer} viewer
   * @param {Controls<unknown, unknown> | undefined} controls Without them, answers are typed.
   * @param {Setup} setup
   */
  constructor(viewer, controls, setup) {
    this.#viewer = viewer;
    this.#controls = controls;
    this.#setup = setup;
    viewer.addPanel(this.#panel);
    listenForKeys((key, event) => {
      if (!this.#keys().some((known) => known.key === key)) return false;
      // A held key repeats no faster than the animation, so that releasing it stops the moves at once.
      const busy = this.#waiting > 0 || viewer.cursor.frame < viewer.range.last;
      if (!event.repeat || !busy) this.#press(key);
      return true;
    });
    this.#begin(setup.seed);
  }

  /** @param {string | undefined} seed */
  #begin(seed) {
    this.#panel.replaceChildren(this.#error);
    this.#viewer.showMessage("Setting up a match…");
    this.#enqueue(async () => {
      try {
        this.#practice = await PracticeMatch.begin({ ...this.#setup, seed });
      } catch (error) {
        this.#viewer.showMessage(messageOf(error));
        this.#panel.append(button({}, () => this.#begin(seed), "Try again"));
        return;
      }
      await loadAndShow(this.#viewer, this.#practice.matchData);
      const giveUp = button({ class: "viewer-give-up" }, () => this.#giveUp(), "Give up");
      this.#panel.replaceChildren(...this.#makeControls(this.#practice), giveUp, this.#error);
      this.#update();
    });
  }

  /** @param {PracticeMatch} practice */
  #makeControls(practice) {
    if (!this.#controls) {
      this.#typed = new TypedAnswers((move) => {
        this.#enqueue(() => practice.play(move).then(() => this.#update()));
        return this.#queue;
      });
      return [this.#typed.element];
    }
    this.#viewer.choice = this.#controls.suggest?.(practice.board);
    this.#keypad = new Keypad(this.#keys(), (key) => this.#press(key));
    return [this.#keypad.element, el("p", { class: "viewer-help" }, this.#controls.help(practice.board))];
  }

  #keys() {
    if (!this.#practice?.matchData.running || !this.#controls) return [];
    return this.#controls.keys(this.#practice.board, this.#viewer.choice);
  }

  /** @param {string} pressed */
  #press(pressed) {
    if (this.#waiting >= MOST_WAITING) return;
    this.#enqueue(async () => {
      const key = this.#keys().find((known) => known.key === pressed);
      if (!key || !this.#practice) return;
      if (key.move) {
        await this.#practice.play(key.move);
        const { cursor, range } = this.#viewer;
        cursor.position = Math.max(cursor.position, range.last - 1);
        this.#viewer.choice = this.#controls?.suggest?.(this.#practice.board);
      } else if (key.choice !== undefined) {
        this.#viewer.choice = key.choice;
      }
      this.#update();
    });
  }

  #giveUp() {
    this.#enqueue(async () => {
      if (!this.#practice?.matchData.running) return;
      await this.#practice.resign();
      this.#update();
    });
  }

  /** @param {() => Promise<void>} task Runs after the tasks already queued. */
  #enqueue(task) {
    ++this.#waiting;
    this.#queue = this.#queue
      .then(task)
      .then(
        () => setText(this.#error, ""),
        (error) => this.#error.replaceChildren(`${messageOf(error)} `, this.#newMatchButton()),
      )
      .finally(() => --this.#waiting);
  }

  #newMatchButton() {
    return button({}, () => this.#begin(undefined), "New match");
  }

  #update() {
    const viewer = this.#viewer;
    if (!this.#practice) return;
    const { running, match } = this.#practice.matchData;
    if (running) {
      this.#keypad?.update(this.#keys());
      this.#typed?.ask(/** @type {TextFrame} */ (this.#practice.question));
    } else {
      viewer.choice = undefined;
      const nextSteps = el("div", { class: "viewer-keys" },
        el("a", { class: "button primary", href: address(["matches", match.id]) },
          this.#controls ? "Watch the replay beside par" : "Watch the replay"),
        match.seed !== undefined && button({}, () => this.#begin(match.seed), "Same level again"),
        this.#newMatchButton());
      this.#panel.replaceChildren(nextSteps, this.#error);
    }
    viewer.refresh();
  }
}

/**
 * @param {Ladder} ladder
 * @param {string} [seed] If given, the level is the one that the ladder's bots get for this seed.
 * @param {string} [generator] The level generator, as named in a match's options.
 */
export async function playYourself(ladder, seed, generator) {
  const controls = ladder.own_game ? undefined : (await rendererOf(ladder.game)).controls;
  if (!controls && !ladder.own_game) throw new Error(`Only bots can play on ${ladder.name}.`);
  const viewer = new Viewer({ humanPlayer: true });
  const given = generator ? { generator } : undefined;
  const options = seed || ladder.fixed_level ? given : controls?.options;
  new PlaySession(viewer, controls, { ladder: ladder.name, options, seed });
  return viewer.element;
}
