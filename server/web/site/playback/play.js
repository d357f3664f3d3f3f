// Lets a person play a ladder's game, with the keyboard or with buttons.

import { address } from "../api/addresses.js";
import { messageOf } from "../parts/format.js";
import { el, setText } from "../viewer/dom.js";
import { button, listenForKeys } from "../viewer/keyboard.js";
import { Keypad } from "../viewer/keypad.js";
import { Viewer } from "../viewer/viewer.js";
import { PracticeMatch } from "./practice.js";
import { loadAndShow, rendererOf } from "./renderers.js";

/** @import { Ladder } from "../api/types.js" */
/** @import { Controls } from "../viewer/types.js" */
/** @import { Setup } from "./practice.js" */

// The most key presses that are queued while waiting for the server.
const MOST_WAITING = 64;

class PlaySession {
  #viewer;
  #game;
  #controls;
  #setup;
  #panel = el("div", { class: "viewer-panel" });
  #error = el("p", { class: "viewer-bad", role: "alert" });
  /** @type {PracticeMatch | undefined} */
  #practice;
  /** @type {Keypad | undefined} */
  #keypad;
  #queue = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Viewer} viewer
   * @param {string} game
   * @param {Controls<unknown, unknown>} controls
   * @param {Setup} setup
   */
  constructor(viewer, game, controls, setup) {
    this.#viewer = viewer;
    this.#game = game;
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
        this.#practice = await PracticeMatch.begin(this.#game, { ...this.#setup, seed });
      } catch (error) {
        this.#viewer.showMessage(messageOf(error));
        this.#panel.append(button({}, () => this.#begin(seed), "Try again"));
        return;
      }
      const { board, matchData } = this.#practice;
      await loadAndShow(this.#viewer, matchData);
      this.#viewer.choice = this.#controls.suggest?.(board);
      this.#keypad = new Keypad(this.#keys(), (key) => this.#press(key));
      const giveUp = button({ class: "viewer-give-up" }, () => this.#giveUp(), "Give up");
      const help = el("p", { class: "viewer-help" }, this.#controls.help(board));
      this.#panel.replaceChildren(this.#keypad.element, help, giveUp, this.#error);
      this.#update();
    });
  }

  #keys() {
    if (!this.#practice?.matchData.running) return [];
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
        this.#viewer.choice = this.#controls.suggest?.(this.#practice.board);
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
    } else {
      viewer.choice = undefined;
      const nextSteps = el("div", { class: "viewer-keys" },
        el("a", { class: "button primary", href: address(["matches", match.id]) }, "Watch the replay beside par"),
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
  const { controls } = await rendererOf(ladder.game);
  if (!controls) throw new Error(`Only bots can play on ${ladder.name}.`);
  const viewer = new Viewer({ humanPlayer: true });
  const given = generator ? { generator } : undefined;
  const options = seed || ladder.fixed_level ? given : controls.options;
  new PlaySession(viewer, ladder.game, controls, { ladder: ladder.name, options, seed });
  return viewer.element;
}
