// Lets a person play a ladder's game, one practice match after another. The address always names the level, and its
// entry in the browser's history has the match's key, so that a reload resumes the match.

import { address, playPage } from "../api/addresses.js";
import { messageOf } from "../parts/format.js";
import { isSealed } from "../parts/rounds.js";
import { optionsInForce } from "../parts/rules.js";
import { el, fill } from "../viewer/dom.js";
import { button, listenForKeys } from "../viewer/keyboard.js";
import { Viewer } from "../viewer/viewer.js";
import { HandControls } from "./hand_controls.js";
import { PracticeMatch } from "./practice.js";
import { loadAndShow, rendererOf } from "./renderers.js";

/** @import { Ladder } from "../api/types.js" */
/** @import { Controls } from "../viewer/types.js" */
/** @import { Level } from "./practice.js" */

const STARTED_AGAIN = "The server no longer has your earlier run, so the level starts again.";

function newSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

class PlaySession {
  viewer = new Viewer({ humanPlayer: true });
  #panel = el("div", { class: "viewer-panel" });
  #footer = el("div", { class: "viewer-panel viewer-footer" });
  #ladder;
  #controls;
  #onLevel;
  /** @type {PracticeMatch | undefined} */
  #practice;
  /** @type {HandControls | undefined} */
  #hands;

  /**
   * @param {Ladder} ladder
   * @param {Controls<unknown, unknown> | undefined} controls
   * @param {(level: Level) => void} onLevel
   */
  constructor(ladder, controls, onLevel) {
    this.#ladder = ladder;
    this.#controls = controls;
    this.#onLevel = onLevel;
    for (const panel of [this.#panel, this.#footer]) this.viewer.addPanel(panel);
    this.viewer.onTap = (scene, point) => this.#hands?.onTap(scene, point);
    listenForKeys((key, event) => this.#hands?.onKey(key, event.repeat) ?? false);
    addEventListener("pagehide", () => this.#practice?.save());
    // The link that skips to the content makes an entry of its own.
    addEventListener("hashchange", () => history.replaceState({ key: this.#practice?.key }, ""));
  }

  /**
   * @param {Level} level
   * @param {string} [key] Of a match on that level, which is resumed if the server still has it.
   */
  async begin(level, key) {
    this.#hands = undefined;
    fill(this.#panel);
    fill(this.#footer);
    this.viewer.showMessage("Setting up a match…");
    try {
      const resumed = key ? await PracticeMatch.resume(key) : undefined;
      const practice = resumed ?? await PracticeMatch.begin(this.#ladder.name, level);
      await this.#show(practice, level, key && !resumed ? STARTED_AGAIN : "");
    } catch (error) {
      this.viewer.showMessage(messageOf(error));
      fill(this.#footer, button({}, () => this.begin(level, key), "Try again"));
    }
  }

  /**
   * @param {PracticeMatch} practice
   * @param {Level} asked
   * @param {string} remark
   */
  async #show(practice, asked, remark) {
    const { matchData } = practice;
    const level = asked.seed ? { seed: asked.seed, options: optionsInForce(matchData.match) } : asked;
    this.#practice = practice;
    history.replaceState({ key: practice.key }, "", playPage(this.#ladder.name, level));
    this.#onLevel(level);
    matchData.remark = remark;
    matchData.plannedFrames = this.#controls?.frames?.(practice.start, matchData.match.options);
    await loadAndShow(this.viewer, matchData);
    this.viewer.cursor.position = matchData.run.last;
    this.#hands = new HandControls(this.viewer, practice, this.#controls, () => this.#showNextSteps(practice, level));
    fill(this.#panel, this.#hands.elements);
    fill(this.#footer, this.#controls && el("p", { class: "viewer-help" }, this.#controls.help(practice.board)));
    this.#hands.update();
  }

  /**
   * @param {PracticeMatch} practice
   * @param {Level} level
   */
  #showNextSteps(practice, level) {
    const { id, ended } = practice.matchData.match;
    const hasPar = this.#controls && (level.seed || !isSealed(this.#ladder));
    practice.save();
    fill(this.#footer, el("div", { class: "viewer-keys" },
      ended && el("a", { class: "button primary", href: address(["matches", id]) },
        hasPar ? "Watch the replay beside par" : "Watch the replay"),
      button({}, () => this.begin(level), "Same level again"),
      level.seed && button({}, () => this.begin({ ...level, seed: newSeed() }), "New match")));
  }
}

/**
 * @param {Ladder} ladder
 * @param {Level} asked An option that it leaves out is the ladder's. With no seed, the level is the ladder's fixed one,
 *   or else a new one that suits a person.
 * @param {(level: Level) => void} onLevel Called as each match begins.
 */
export async function playYourself(ladder, asked, onLevel) {
  const controls = ladder.own_game ? undefined : (await rendererOf(ladder.game)).controls;
  if (!controls && !ladder.own_game) throw new Error(`Only bots can play on ${ladder.name}.`);
  const isNamed = asked.seed || ladder.fixed_level;
  const session = new PlaySession(ladder, controls, onLevel);
  session.begin(isNamed ? asked : { seed: newSeed(), options: { ...controls?.options, ...asked.options } },
    history.state?.key);
  return session.viewer.element;
}
