// Shows a match: the board, the seats and a status line. It draws only while something changes.

import { BoardCanvas } from "./board_canvas.js";
import { el, setText } from "./dom.js";
import { number } from "./format.js";
import { LogPanel } from "./log_panel.js";
import { mistakeUpTo } from "./mistakes.js";
import { PlaybackCursor } from "./playback_cursor.js";
import { SeatCards } from "./seat_cards.js";

/** @import { MatchData } from "./match_data.js" */
/** @import { AnyRenderer, Match } from "./types.js" */

// A longer wait between two animation frames means that the tab was hidden.
const LONGEST_TICK_SECONDS = 0.25;
// Above this aspect ratio, the seats go below the board rather than beside it.
const WIDE_ASPECT_RATIO = 1.6;
const NOTICEABLE_LAG_SECONDS = 3;
const GETTING_READY = "The bots are getting ready…";
const NOTHING_TO_SHOW = "There is nothing to show of this match.";

export class Viewer {
  /** @type {MatchData | undefined} */
  matchData;
  cursor = new PlaybackCursor(1);
  /** Whether par's run is the main one, with the match drawn faintly for comparison. */
  parInFront = false;
  /** @type {unknown} What a human player has selected but not yet played. The renderer draws it. */
  choice;
  /** Called after each redraw. */
  onDraw = () => {};
  /** Called once for each match, when its last frame has been shown. */
  onDone = () => {};

  #options;
  #board = new BoardCanvas(() => this.refresh());
  #badge = el("span", { class: "viewer-badge" });
  #counter = el("span", { class: "viewer-counter" });
  #remark = el("p", { class: "viewer-remark" });
  #caption = el("pre");
  #captionFold = el("details", { class: "viewer-caption" }, el("summary", {}, "As text"), this.#caption);
  #side = el("div", { class: "viewer-side" });
  #status = el("div", { class: "viewer-status" }, this.#badge, this.#counter);
  #layout = el("div", { class: "viewer-layout" }, this.#board.element, this.#side);
  element = el("div", { class: "viewer" }, this.#layout);
  #abortController = new AbortController();
  /** Aborted by `destroy`. */
  signal = this.#abortController.signal;
  /** @type {AnyRenderer | undefined} */
  #renderer;
  /** @type {SeatCards | undefined} */
  #seats;
  /** @type {Match | undefined} The match for which #seats was made. */
  #seatsMatch;
  /** @type {LogPanel | undefined} */
  #log;
  /** @type {MatchData["logs"] | undefined} Those for which #log was made. */
  #shownLogs;
  #done = false;
  #pendingTick = 0;
  /** @type {number | undefined} The time of the last tick, while playback is moving. */
  #tickedAt;

  /**
   * @param {object} options
   * @param {boolean} [options.unattended] There are no controls, so long replays are shortened.
   * @param {boolean} [options.humanPlayer] A person plays the match.
   * @param {(match: Match | undefined) => void} [options.onMatch] Told of each change in the match on show.
   */
  constructor(options) {
    this.#options = options;
    this.element.classList.toggle("viewer-person", Boolean(options.humanPlayer));
    this.showMessage("Loading…");
    // A move to another display changes the pixel ratio, but no element's size.
    addEventListener("resize", () => this.refresh(), { signal: this.signal });
  }

  /** The first and last frames of the main run. */
  get range() {
    return (this.parInFront ? this.matchData?.par : this.matchData?.run) ?? { first: 0, last: 0 };
  }

  /** The frame in which the bots answered the board on show; at the end, the last. */
  get #answeredFrame() {
    return Math.min(this.cursor.frame + 1, this.matchData?.run.last ?? 0);
  }

  get renderer() {
    return this.#renderer;
  }

  /** @param {BoardCanvas["onTap"]} listener */
  set onTap(listener) {
    this.#board.onTap = listener;
  }

  /** @param {HTMLElement} panel Goes under the board. */
  addPanel(panel) {
    this.#layout.append(panel);
  }

  /** @param {string} text Shown in place of the match. */
  showMessage(text) {
    this.matchData = undefined;
    this.#board.showMessage(text);
    this.#board.warn("");
    this.#side.replaceChildren();
    this.#options.onMatch?.(undefined);
    Object.assign(this.element.dataset, { state: "waiting", frame: "0", frames: "0" });
  }

  /**
   * @param {MatchData} matchData Played from its first view, and followed as it changes.
   * @param {AnyRenderer} renderer
   * @param {number} framesPerSecond The game's normal speed.
   */
  show(matchData, renderer, framesPerSecond) {
    this.matchData = matchData;
    this.#renderer = renderer;
    this.cursor = new PlaybackCursor(framesPerSecond);
    this.parInFront = false;
    this.#seatsMatch = undefined;
    this.#done = false;
    matchData.onChange = () => this.#requestTick();
    this.refresh();
  }

  /** Redraws now, and keeps animating if playback has further to go. */
  refresh() {
    if (this.signal.aborted) return;
    this.#draw();
    this.#requestTick();
  }

  destroy() {
    this.#abortController.abort();
    this.#board.destroy();
    cancelAnimationFrame(this.#pendingTick);
  }

  #requestTick() {
    if (this.signal.aborted) return;
    this.#pendingTick ||= requestAnimationFrame((now) => this.#tick(now));
  }

  /** @param {number} now */
  #tick(now) {
    this.#pendingTick = 0;
    const { matchData, cursor, range } = this;
    const seconds = Math.min((now - (this.#tickedAt ?? now)) / 1000, LONGEST_TICK_SECONDS);
    this.#tickedAt = undefined;
    if (!matchData) return;
    if (cursor.advance(seconds, range, matchData.running)) {
      this.#tickedAt = now;
      this.#requestTick();
    }
    if (this.#options.unattended && !matchData.running) cursor.skipToFinish(range);
    if (!cursor.paused && !this.parInFront) cursor.position = matchData.run.skipGap(cursor.position);
    if (matchData.running) matchData.run.dropShown(cursor.position);
    this.#draw();
    if (!matchData.running && cursor.position >= range.last && !this.#done) {
      this.#done = true;
      this.onDone();
    }
  }

  #draw() {
    const { matchData, cursor } = this;
    if (!matchData || !this.#renderer) return;
    const frame = Math.max(cursor.frame, this.range.first);
    if (this.#seatsMatch !== matchData.match) {
      this.#seatsMatch = matchData.match;
      this.#seats = new SeatCards(matchData, this.#renderer);
      this.#side.replaceChildren(this.#status, this.#seats.element, this.#remark, this.#captionFold);
      this.#captionFold.hidden = true;
      this.#options.onMatch?.(matchData.match);
    }
    if (this.#shownLogs !== matchData.logs) {
      this.#shownLogs = matchData.logs;
      this.#log?.element.remove();
      this.#log = new LogPanel(matchData.logs, matchData.match, () => this.refresh());
    }
    if (this.#log && !this.#log.element.parentNode) this.#side.append(this.#log.element);
    this.#log?.update(this.#answeredFrame);
    this.#seats?.update(frame);
    this.#drawStatus(matchData, frame);
    if (matchData.run.length > 0) this.#drawBoard(matchData, this.#renderer);
    else this.#board.showMessage(matchData.remark || (matchData.running ? GETTING_READY : NOTHING_TO_SHOW));
    this.onDraw();
  }

  /**
   * @param {MatchData} matchData
   * @param {number} frame
   */
  #drawStatus({ running, run, remark, trouble, plannedFrames }, frame) {
    const { last } = this.range;
    const [during, after] = this.#options.humanPlayer ? ["playing", "ended"] : ["live", "replay"];
    const state = running ? (trouble ? "offline" : during) : run.length > 0 ? after : "ended";
    Object.assign(this.element.dataset, { state, frame: String(frame), frames: String(last) });
    const lag = Math.round(this.cursor.secondsBehind(this.range));
    const behind = lag >= NOTICEABLE_LAG_SECONDS ? `, ${lag} s behind` : "";
    setText(this.#badge, running || run.length > 0 ? state : "no replay");
    const total = running ? plannedFrames : last;
    const counted = `frame ${number(frame)}${total === undefined ? "" : ` of ${number(total)}`}`;
    setText(this.#counter, run.length > 0 ? counted + (running ? behind : "") : "");
    this.#board.warn(running ? trouble : "");
    setText(this.#remark, run.length > 0 ? remark : "");
  }

  /**
   * @param {MatchData} matchData
   * @param {AnyRenderer} renderer
   */
  #drawBoard({ match, field, run, par, mistakes }, renderer) {
    const { position } = this.cursor;
    const [front, back] = this.parInFront ? [par, run] : [run, par];
    const motion = front.motionAt(position, field);
    const { width, height } = renderer.size(motion.from);
    this.element.classList.toggle("viewer-wide", width > WIDE_ASPECT_RATIO * height);
    setText(this.#caption, renderer.caption?.(motion.from) ?? "");
    if (this.#caption.textContent && !this.#options.unattended) this.#captionFold.hidden = false;
    // Only the controls explain a mistake's marks.
    const mistake = this.parInFront || this.#options.unattended ? undefined : mistakeUpTo(mistakes, motion.frame);
    this.#board.draw(renderer, {
      run: motion,
      ghost: back.length > 0 ? back.motionAt(position, field) : undefined,
      choice: position >= front.last ? this.choice : undefined,
      mistake: mistake?.frame === motion.frame
        ? { played: mistake.played[field], better: mistake.better[field] }
        : undefined,
      details: front === run && position >= run.last ? match.seats[0].details : undefined,
    }, this.parInFront ? [] : this.#log?.shapesAt(this.#answeredFrame));
  }
}
