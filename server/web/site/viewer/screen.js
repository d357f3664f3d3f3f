// Shows footage: the board, the seats and a caption. It draws only while
// something changes.

import { el, write } from "../dom.js";
import { number } from "../parts/format.js";
import { getGames } from "../parts/queries.js";
import { Playhead } from "./playhead.js";
import { rendererOf } from "./renderers.js";
import { Seats } from "./seats.js";
import { Stage } from "./stage.js";

/** @import { Match } from "../types.js" */
/** @import { Footage } from "./footage.js" */
/** @import { AnyRenderer } from "./types.js" */

// A longer wait between two pictures means that the tab was hidden.
const LONGEST_TICK_SECONDS = 0.25;
// A board wider than this many heights has the seats below it, not beside it.
const WIDE = 1.6;
const NOTICEABLE_LAG_SECONDS = 3;

export class Screen {
  /** @type {Footage | undefined} */
  footage;
  playhead = new Playhead(1);
  /** Whether par is in front, with the match itself as its ghost. */
  parInFront = false;
  /** @type {unknown} For the renderer: what a person has picked. */
  choice;
  /** Called after each picture. */
  onDraw = () => {};
  /** Called once for each match, when its last frame has been shown. */
  onDone = () => {};

  #options;
  #stage = new Stage(() => this.refresh());
  #badge = el("span", { class: "viewer-badge" });
  #counter = el("span", { class: "viewer-counter" });
  #remark = el("p", { class: "viewer-remark" });
  #side = el("div", { class: "viewer-side" });
  #status = el("div", { class: "viewer-status" }, this.#badge, this.#counter);
  #layout = el("div", { class: "viewer-layout" }, this.#stage.element, this.#side);
  element = el("div", { class: "viewer" }, this.#layout);
  #lifetime = new AbortController();
  /** Aborted by `destroy`. */
  signal = this.#lifetime.signal;
  /** @type {AnyRenderer | undefined} */
  #renderer;
  /** @type {Seats | undefined} */
  #seats;
  /** @type {Match | undefined} The match for which #seats was made. */
  #seated;
  #done = false;
  #pendingTick = 0;
  /** @type {number | undefined} Set while it is in motion. */
  #tickedAt;

  /**
   * @param {object} options
   * @param {boolean} [options.unattended] Nobody is at the controls.
   * @param {boolean} [options.person] A person plays the match.
   * @param {(match: Match) => void} [options.onMatch]
   */
  constructor(options) {
    this.#options = options;
    this.element.classList.toggle("viewer-person", Boolean(options.person));
    this.say("Loading…");
    // A move to another display changes the pixel ratio, but no element's size.
    addEventListener("resize", () => this.refresh(), { signal: this.signal });
  }

  /** The reel that the timeline spans. */
  get span() {
    return (this.parInFront ? this.footage?.par : this.footage?.run) ?? { first: 0, last: 0 };
  }

  /** @param {HTMLElement} panel Goes under the board. */
  attach(panel) {
    this.#layout.append(panel);
  }

  /** @param {string} text Replaces all that is shown. */
  say(text) {
    this.footage = undefined;
    this.#stage.say(text);
    this.#side.replaceChildren();
    Object.assign(this.element.dataset, { state: "waiting", frame: "0", frames: "0" });
  }

  /** @param {Footage} footage Plays from its first view, and follows its changes. */
  async show(footage) {
    const { game } = footage.match;
    const [renderer, games] = await Promise.all([rendererOf(game), getGames()]);
    this.footage = footage;
    this.#renderer = renderer;
    this.playhead = new Playhead(games[game].frames_per_second);
    this.parInFront = false;
    this.#seated = undefined;
    this.#done = false;
    footage.onChange = () => this.#requestTick();
    this.refresh();
  }

  /** Draws now, and goes on if there is anywhere to go. */
  refresh() {
    if (this.signal.aborted) return;
    this.#draw();
    this.#requestTick();
  }

  destroy() {
    this.#lifetime.abort();
    this.#stage.destroy();
    cancelAnimationFrame(this.#pendingTick);
  }

  #requestTick() {
    if (this.signal.aborted) return;
    this.#pendingTick ||= requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {number} now */
  #tick(now) {
    this.#pendingTick = 0;
    const { footage, playhead, span } = this;
    const seconds = Math.min((now - (this.#tickedAt ?? now)) / 1000, LONGEST_TICK_SECONDS);
    this.#tickedAt = undefined;
    if (!footage) return;
    if (playhead.advance(seconds, span, footage.running)) {
      this.#tickedAt = now;
      this.#requestTick();
    }
    if (this.#options.unattended && !footage.running) playhead.abridge(span);
    if (!playhead.paused && !this.parInFront) {
      playhead.position = footage.run.skipGap(playhead.position);
    }
    if (footage.running) footage.run.release(playhead.position);
    this.#draw();
    if (!footage.running && playhead.position >= span.last && !this.#done) {
      this.#done = true;
      this.onDone();
    }
  }

  #draw() {
    const { footage, playhead } = this;
    if (!footage || !this.#renderer) return;
    const frame = Math.max(playhead.frame, this.span.first);
    if (this.#seated !== footage.match) {
      this.#seated = footage.match;
      this.#seats = new Seats(footage, this.#renderer);
      this.#side.replaceChildren(this.#status, this.#seats.element, this.#remark);
      this.#options.onMatch?.(footage.match);
    }
    this.#seats?.update(frame);
    this.#drawStatus(footage, frame);
    if (footage.run.length > 0) this.#drawBoard(footage, this.#renderer);
    else if (footage.running) this.#stage.say("The bots are getting ready…");
    else this.#stage.say(footage.remark || "There is nothing to show of this match.");
    this.onDraw();
  }

  /**
   * @param {Footage} footage
   * @param {number} frame
   */
  #drawStatus({ running, run, remark }, frame) {
    const { last } = this.span;
    const [during, after] = this.#options.person ? ["playing", "ended"] : ["live", "replay"];
    const state = running ? during : run.length > 0 ? after : "ended";
    Object.assign(this.element.dataset, { state, frame: String(frame), frames: String(last) });
    const lag = Math.round(this.playhead.secondsBehind(this.span));
    const behind = lag >= NOTICEABLE_LAG_SECONDS ? `, ${lag} s behind` : "";
    write(this.#badge, running || run.length > 0 ? state : "no replay");
    write(this.#counter, run.length > 0 ? `frame ${number(frame)}${running ? behind : ` of ${number(last)}`}` : "");
    write(this.#remark, run.length > 0 ? remark : "");
  }

  /**
   * @param {Footage} footage
   * @param {AnyRenderer} renderer
   */
  #drawBoard({ match, run, par }, renderer) {
    const { position } = this.playhead;
    const [front, back] = this.parInFront ? [par, run] : [run, par];
    const motion = front.motionAt(position, match.game);
    const { width, height } = renderer.size(motion.from);
    this.element.classList.toggle("viewer-wide", width > WIDE * height);
    this.#stage.draw(renderer, {
      run: motion,
      ghost: back.length > 0 ? back.motionAt(position, match.game) : undefined,
      choice: position >= front.last ? this.choice : undefined,
    });
  }
}
