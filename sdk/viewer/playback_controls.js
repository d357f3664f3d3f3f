// The controls of a replay or a live match: buttons, timeline and keys.

import { el, setText } from "./dom.js";
import { count } from "./format.js";
import { button, keyCap, listenForKeys } from "./keyboard.js";
import { describeMistake, marksOf, mistakeAfter, mistakeUpTo } from "./mistakes.js";
import { SPEEDS } from "./playback_cursor.js";

/** @import { Mistake } from "./types.js" */
/** @import { Viewer } from "./viewer.js" */

const LONG_STEP = 10;
/** @type {Mistake[]} */
const NO_MISTAKES = [];

/** @type {[string[], string][]} */
const LEGEND = [
  [[" "], "play or pause"],
  [["ArrowLeft", "ArrowRight"], "step"],
  [["−", "+"], "speed"],
  [["Home", "End"], "jump"],
];

/**
 * @param {string} name
 * @param {string} icon A class of viewer.css.
 * @param {() => void} onclick
 */
function iconButton(name, icon, onclick) {
  return button({ class: `viewer-icon ${icon}`, "aria-label": name, title: name }, onclick);
}

export class PlaybackControls {
  #viewer;
  #timeline = el("input", { type: "range", "aria-label": "Timeline", oninput: () => this.#scrub() });
  #speed = el("select", { class: "viewer-speed", "aria-label": "Speed", oninput: () => this.#setSpeed() },
    SPEEDS.map((speed) => el("option", { value: speed }, `${speed}×`)));
  #marks = el("div", { class: "viewer-marks" });
  #play = iconButton("Pause", "viewer-toggle", () => this.#press(" "));
  #swap = button({ class: "viewer-swap" }, () => this.#press("g"));
  #mistakeText = el("span", { class: "viewer-verdict" });
  #mistakeBar = el("div", { class: "viewer-review" },
    button({}, () => this.#press("p"), keyCap("p"), "Previous mistake"),
    button({ "aria-label": "Next mistake" }, () => this.#press("n"), keyCap("n"), "Next"),
    this.#mistakeText);
  /** The mistakes that #marks shows. */
  #markedMistakes = NO_MISTAKES;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.element = el("div", { class: "viewer-panel", hidden: true },
      el("div", { class: "viewer-timeline" }, this.#marks, this.#timeline),
      el("div", { class: "viewer-buttons" },
        iconButton("Step back", "viewer-back", () => this.#press("ArrowLeft")),
        this.#play,
        iconButton("Step forward", "viewer-forward", () => this.#press("ArrowRight")),
        this.#speed,
        this.#swap,
        el("div", { class: "viewer-legend" }, LEGEND.map(([keys, use]) => el("span", {}, keys.map(keyCap), use)))),
      this.#mistakeBar);
    viewer.onDraw = () => this.#update();
    listenForKeys((key, event) => this.#press(key, event.shiftKey));
  }

  get #mistakes() {
    const { matchData, parInFront } = this.#viewer;
    return matchData && !parInFront ? matchData.mistakes : NO_MISTAKES;
  }

  get #finished() {
    const { matchData, cursor, range } = this.#viewer;
    return !matchData?.running && cursor.position >= range.last;
  }

  /**
   * @param {string} key
   * @param {boolean} [shifted]
   * @returns {boolean} Whether the key was handled.
   */
  #press(key, shifted = false) {
    const { cursor, range, matchData } = this.#viewer;
    const stride = shifted ? LONG_STEP : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.#toggle(),
      ArrowLeft: () => cursor.step(-stride, range),
      ArrowRight: () => cursor.step(stride, range),
      "-": () => cursor.shiftSpeed(-1),
      "+": () => cursor.shiftSpeed(1),
      "=": () => cursor.shiftSpeed(1),
      Home: () => cursor.seek(range.first, range),
      End: () => cursor.seek(range.last, range),
      p: () => this.#pauseAt(mistakeUpTo(this.#mistakes, cursor.frame - 1)?.frame),
      n: () => this.#pauseAt(mistakeAfter(this.#mistakes, cursor.frame)?.frame),
      g: () => this.#swapRuns(),
    };
    const action = actions[key];
    if (!action || !matchData?.run.length) return false;
    action();
    this.#viewer.refresh();
    return true;
  }

  #scrub() {
    this.#pauseAt(this.#timeline.valueAsNumber);
    this.#viewer.refresh();
  }

  #setSpeed() {
    this.#viewer.cursor.speed = Number(this.#speed.value);
  }

  #toggle() {
    const { cursor, range } = this.#viewer;
    const finished = this.#finished;
    if (finished) cursor.seek(range.first, range);
    if (finished || cursor.paused) cursor.play();
    else cursor.pause();
  }

  /** @param {number | undefined} frame */
  #pauseAt(frame) {
    if (frame === undefined) return;
    this.#viewer.cursor.pause();
    this.#viewer.cursor.seek(frame, this.#viewer.range);
  }

  #swapRuns() {
    const viewer = this.#viewer;
    if (!viewer.matchData?.par.length) return;
    viewer.parInFront = !viewer.parInFront;
    viewer.cursor.seek(viewer.cursor.frame, viewer.range);
  }

  #update() {
    const { cursor, range, matchData, parInFront } = this.#viewer;
    this.element.hidden = !matchData?.run.length;
    Object.assign(this.#timeline, { min: range.first, max: range.last, value: cursor.frame });
    const progress = (cursor.frame - range.first) / Math.max(range.last - range.first, 1);
    this.#timeline.style.setProperty("--progress", String(progress));
    if (Number(this.#speed.value) !== cursor.speed) this.#speed.value = String(cursor.speed);
    this.#play.title = cursor.paused || this.#finished ? "Play" : "Pause";
    this.#play.setAttribute("aria-label", this.#play.title);
    this.#swap.hidden = !matchData?.par.length;
    setText(this.#swap, parInFront ? "Follow the match" : "Follow par");
    this.#updateMistakes(this.#mistakes, cursor.frame, range.last);
  }

  /**
   * @param {Mistake[]} mistakes
   * @param {number} frame
   * @param {number} frames
   */
  #updateMistakes(mistakes, frame, frames) {
    this.#mistakeBar.hidden = mistakes.length === 0;
    const mistake = mistakeUpTo(mistakes, frame);
    const summary = `The timeline marks ${count(mistakes.length, "mistake")}.`;
    const { matchData, renderer } = this.#viewer;
    /** @param {Record<string, unknown>} move */
    const nameMove = (move) => (matchData && renderer?.nameMove?.(move[matchData.field])) ?? "a move";
    setText(this.#mistakeText, mistake ? describeMistake(mistake, nameMove) : summary);
    this.#mistakeText.classList.toggle("viewer-bad", mistake?.frame === frame);
    if (this.#markedMistakes === mistakes) return;
    this.#markedMistakes = mistakes;
    const marks = marksOf(mistakes, frames).map(({ at, weight }) => {
      const mark = el("span", { class: "viewer-mark" });
      mark.style.setProperty("--at", String(at));
      mark.style.setProperty("--weight", String(weight));
      return mark;
    });
    this.#marks.replaceChildren(...marks);
  }
}
