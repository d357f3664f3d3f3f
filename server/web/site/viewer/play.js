// Lets a person play a ladder's game, with the keyboard or with buttons.

import { el, write } from "../dom.js";
import { address } from "../parts/addresses.js";
import { messageOf } from "../parts/format.js";
import { Keypad } from "./keypad.js";
import { button, listenForKeys } from "./keys.js";
import { Practice } from "./practice.js";
import { rendererOf } from "./renderers.js";
import { Screen } from "./screen.js";

/** @import { Ladder } from "../types.js" */
/** @import { Setup } from "./practice.js" */
/** @import { Controls } from "./types.js" */

// Keys pressed while the server has yet to answer wait their turn, up to this many.
const MOST_WAITING = 64;

class Session {
  #screen;
  #game;
  #controls;
  #setup;
  #panel = el("div", { class: "viewer-panel" });
  #trouble = el("p", { class: "viewer-bad", role: "alert" });
  /** @type {Practice | undefined} */
  #practice;
  /** @type {Keypad | undefined} */
  #keypad;
  #queue = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Screen} screen
   * @param {string} game
   * @param {Controls<unknown, unknown>} controls
   * @param {Setup} setup
   */
  constructor(screen, game, controls, setup) {
    this.#screen = screen;
    this.#game = game;
    this.#controls = controls;
    this.#setup = setup;
    screen.attach(this.#panel);
    listenForKeys((key, event) => {
      if (!this.#keys().some((known) => known.key === key)) return false;
      // A held key goes no faster than the picture, so that letting go stops at once.
      const busy = this.#waiting > 0 || screen.playhead.frame < screen.span.last;
      if (!event.repeat || !busy) this.#press(key);
      return true;
    });
    this.#begin(setup.seed);
  }

  /** @param {string | undefined} seed */
  #begin(seed) {
    this.#panel.replaceChildren(this.#trouble);
    this.#screen.say("Setting up a match…");
    this.#enqueue(async () => {
      try {
        this.#practice = await Practice.begin(this.#game, { ...this.#setup, seed });
      } catch (error) {
        this.#screen.say(messageOf(error));
        this.#panel.append(button({}, () => this.#begin(seed), "Try again"));
        return;
      }
      const { board, footage } = this.#practice;
      await this.#screen.show(footage);
      this.#screen.choice = this.#controls.suggest?.(board);
      this.#keypad = new Keypad(this.#keys(), (key) => this.#press(key));
      const giveUp = button({ class: "viewer-give-up" }, () => this.#giveUp(), "Give up");
      const help = el("p", { class: "viewer-help" }, this.#controls.help(board));
      this.#panel.replaceChildren(this.#keypad.element, help, giveUp, this.#trouble);
      this.#update();
    });
  }

  #keys() {
    if (!this.#practice?.footage.running) return [];
    return this.#controls.keys(this.#practice.board, this.#screen.choice);
  }

  /** @param {string} pressed */
  #press(pressed) {
    if (this.#waiting >= MOST_WAITING) return;
    this.#enqueue(async () => {
      const key = this.#keys().find((known) => known.key === pressed);
      if (!key || !this.#practice) return;
      if (key.move) {
        await this.#practice.play(key.move);
        const { playhead, span } = this.#screen;
        playhead.position = Math.max(playhead.position, span.last - 1);
        this.#screen.choice = this.#controls.suggest?.(this.#practice.board);
      } else if (key.choice !== undefined) {
        this.#screen.choice = key.choice;
      }
      this.#update();
    });
  }

  #giveUp() {
    this.#enqueue(async () => {
      if (!this.#practice?.footage.running) return;
      await this.#practice.resign();
      this.#update();
    });
  }

  /** @param {() => Promise<void>} task Runs when those before it are done. */
  #enqueue(task) {
    ++this.#waiting;
    this.#queue = this.#queue
      .then(task)
      .then(
        () => write(this.#trouble, ""),
        (error) => this.#trouble.replaceChildren(`${messageOf(error)} `, this.#newMatchButton()),
      )
      .finally(() => --this.#waiting);
  }

  #newMatchButton() {
    return button({}, () => this.#begin(undefined), "New match");
  }

  #update() {
    const screen = this.#screen;
    if (!this.#practice) return;
    const { running, match } = this.#practice.footage;
    if (running) {
      this.#keypad?.update(this.#keys());
    } else {
      screen.choice = undefined;
      const ways = el("div", { class: "viewer-keys" },
        el("a", { class: "button primary", href: address(["matches", match.id]) }, "Watch the replay beside par"),
        match.seed !== undefined && button({}, () => this.#begin(match.seed), "Same level again"),
        this.#newMatchButton());
      this.#panel.replaceChildren(ways, this.#trouble);
    }
    screen.refresh();
  }
}

/**
 * @param {Ladder} ladder
 * @param {string} [seed] With one, the level is the very one that the ladder's bots would get.
 * @param {string} [generator] What makes the level from that seed, as in a match's options.
 */
export async function playYourself(ladder, seed, generator) {
  const { controls } = await rendererOf(ladder.game);
  if (!controls) throw new Error(`Only bots can play on ${ladder.name}.`);
  const screen = new Screen({ person: true });
  const given = generator ? { generator } : undefined;
  const options = seed || ladder.fixed_level ? given : controls.options;
  new Session(screen, ladder.game, controls, { ladder: ladder.name, options, seed });
  return screen.element;
}
