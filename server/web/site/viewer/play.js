// Lets a person play a ladder's game, with the keyboard or with buttons.

import { get } from "../api.js";
import { el } from "../dom.js";
import { sentenceOf } from "./feeds.js";
import { Keypad } from "./keypad.js";
import { Practice } from "./practice.js";
import { rendererOf } from "./renderers.js";
import { Screen } from "./screen.js";
import { button, listenForKeys, write } from "./widgets.js";

/** @typedef {import("./types.js").Controls<unknown, unknown>} Controls */
/** @typedef {import("./practice.js").Setup} Setup */

// Keys pressed while the server has yet to answer wait their turn, up to this many.
const MOST_WAITING = 64;

/**
 * @param {string} game
 * @returns {Promise<boolean>} Whether a person can play it.
 */
export async function isPlayable(game) {
  return (await rendererOf(game)).controls !== undefined;
}

/** The names of the games for which `isPlayable` holds. */
export const PLAYABLE = new Set();
for (const { name } of (await get("/ui/games")).games) {
  if (await isPlayable(name)) PLAYABLE.add(name);
}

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
   * @param {Controls} controls
   * @param {Setup} setup
   */
  constructor(screen, game, controls, setup) {
    this.#screen = screen;
    this.#game = game;
    this.#controls = controls;
    this.#setup = setup;
    screen.attach(this.#panel);
    listenForKeys(screen.signal, (key, event) => {
      if (!this.#keys().some((known) => known.key === key)) return false;
      // A held key goes no faster than the picture, so that letting go stops at once.
      const busy = this.#waiting > 0 || screen.playhead.frame < screen.span.last;
      if (!event.repeat || !busy) this.#press(key);
      return true;
    });
    // Frees the server's place for the match.
    screen.signal.addEventListener("abort", () => this.#giveUp());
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
        this.#screen.say(sentenceOf(error));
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
        (error) => this.#trouble.replaceChildren(`${sentenceOf(error)} `, this.#newMatchButton()),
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
      const href = `/matches/${encodeURIComponent(match.id)}`;
      const ways = el(
        "div",
        { class: "viewer-keys" },
        el("a", { class: "button primary", href }, "Watch the replay beside par"),
        match.seed !== undefined && button({}, () => this.#begin(match.seed), "Same level again"),
        this.#newMatchButton(),
      );
      this.#panel.replaceChildren(ways, this.#trouble);
    }
    screen.element.dataset.choice = String(screen.choice ?? "");
    screen.refresh();
  }
}

/**
 * @param {{name: string, game: string, fixed_level?: boolean}} ladder
 * @param {{seed?: string}} [options] With a seed, the level is the very one that
 *     the ladder's bots would get.
 * @returns {import("./viewer.js").Viewer}
 */
export function playYourself(ladder, { seed } = {}) {
  const screen = new Screen({ person: true });
  rendererOf(ladder.game)
    .then(({ controls }) => {
      if (screen.signal.aborted) return;
      if (!controls) throw new Error("This game is for bots only.");
      const options = seed || ladder.fixed_level ? undefined : controls.options;
      new Session(screen, ladder.game, controls, { ladder: ladder.name, options, seed });
    })
    .catch((error) => screen.say(sentenceOf(error)));
  return { element: screen.element, destroy: () => screen.destroy() };
}
