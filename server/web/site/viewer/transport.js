// The controls of a replay or a live match: buttons, timeline and keys.

import { el, write } from "../dom.js";
import { count, number } from "../parts/format.js";
import { button, keyCap, listenForKeys } from "./keys.js";
import { marksOf, mistakeAfter, mistakeUpTo } from "./mistakes.js";
import { SPEEDS } from "./playhead.js";

/** @import { Screen } from "./screen.js" */
/** @import { Mistake } from "./types.js" */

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

export class Transport {
  #screen;
  #timeline = el("input", { type: "range", "aria-label": "Timeline", oninput: () => this.#scrub() });
  #speed = el("select", { "aria-label": "Speed", oninput: () => this.#setSpeed() },
    SPEEDS.map((speed) => el("option", { value: speed }, `${speed}×`)));
  #marks = el("div", { class: "viewer-marks" });
  #play = iconButton("Pause", "viewer-toggle", () => this.#press(" "));
  #swap = button({ class: "viewer-swap" }, () => this.#press("g"));
  #verdict = el("span", { class: "viewer-verdict" });
  #review = el("div", { class: "viewer-review" },
    button({}, () => this.#press("p"), keyCap("p"), "Previous mistake"),
    button({ "aria-label": "Next mistake" }, () => this.#press("n"), keyCap("n"), "Next"),
    this.#verdict);
  /** The list for which #marks was filled. */
  #marked = NO_MISTAKES;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.element = el("div", { class: "viewer-panel", hidden: true },
      el("div", { class: "viewer-timeline" }, this.#marks, this.#timeline),
      el("div", { class: "viewer-buttons" },
        iconButton("Step back", "viewer-back", () => this.#press("ArrowLeft")),
        this.#play,
        iconButton("Step forward", "viewer-forward", () => this.#press("ArrowRight")),
        this.#speed,
        this.#swap,
        el("div", { class: "viewer-legend" }, LEGEND.map(([keys, use]) => el("span", {}, keys.map(keyCap), use)))),
      this.#review);
    screen.onDraw = () => this.#update();
    listenForKeys((key, event) => this.#press(key, event.shiftKey));
  }

  get #mistakes() {
    const { footage, parInFront } = this.#screen;
    return footage && !parInFront ? footage.mistakes : NO_MISTAKES;
  }

  get #finished() {
    const { footage, playhead, span } = this.#screen;
    return !footage?.running && playhead.position >= span.last;
  }

  /**
   * @param {string} key
   * @param {boolean} [shifted]
   * @returns {boolean} Whether the key means anything.
   */
  #press(key, shifted = false) {
    const { playhead, span, footage } = this.#screen;
    const stride = shifted ? LONG_STEP : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.#toggle(),
      ArrowLeft: () => playhead.step(-stride, span),
      ArrowRight: () => playhead.step(stride, span),
      "-": () => playhead.shiftSpeed(-1),
      "+": () => playhead.shiftSpeed(1),
      "=": () => playhead.shiftSpeed(1),
      Home: () => playhead.seek(span.first, span),
      End: () => playhead.seek(span.last, span),
      p: () => this.#pauseAt(mistakeUpTo(this.#mistakes, playhead.frame - 1)?.frame),
      n: () => this.#pauseAt(mistakeAfter(this.#mistakes, playhead.frame)?.frame),
      g: () => this.#swapRuns(),
    };
    const action = actions[key];
    if (!action || !footage?.run.length) return false;
    action();
    this.#screen.refresh();
    return true;
  }

  #scrub() {
    this.#pauseAt(this.#timeline.valueAsNumber);
    this.#screen.refresh();
  }

  #setSpeed() {
    this.#screen.playhead.speed = Number(this.#speed.value);
  }

  #toggle() {
    const { playhead, span } = this.#screen;
    const finished = this.#finished;
    if (finished) playhead.seek(span.first, span);
    if (finished || playhead.paused) playhead.play();
    else playhead.pause();
  }

  /** @param {number | undefined} frame */
  #pauseAt(frame) {
    if (frame === undefined) return;
    this.#screen.playhead.pause();
    this.#screen.playhead.seek(frame, this.#screen.span);
  }

  #swapRuns() {
    const screen = this.#screen;
    if (!screen.footage?.par.length) return;
    screen.parInFront = !screen.parInFront;
    screen.playhead.seek(screen.playhead.frame, screen.span);
  }

  #update() {
    const { playhead, span, footage, parInFront } = this.#screen;
    this.element.hidden = !footage?.run.length;
    Object.assign(this.#timeline, { min: span.first, max: span.last, value: playhead.frame });
    const progress = (playhead.frame - span.first) / Math.max(span.last - span.first, 1);
    this.#timeline.style.setProperty("--progress", String(progress));
    if (Number(this.#speed.value) !== playhead.speed) this.#speed.value = String(playhead.speed);
    this.#play.title = playhead.paused || this.#finished ? "Play" : "Pause";
    this.#play.setAttribute("aria-label", this.#play.title);
    this.#swap.hidden = !footage?.par.length;
    write(this.#swap, parInFront ? "Follow the match" : "Follow par");
    this.#updateReview(this.#mistakes, playhead.frame, span.last);
  }

  /**
   * @param {Mistake[]} mistakes
   * @param {number} frame
   * @param {number} frames
   */
  #updateReview(mistakes, frame, frames) {
    this.#review.hidden = mistakes.length === 0;
    const mistake = mistakeUpTo(mistakes, frame);
    const summary = `The timeline marks ${count(mistakes.length, "mistake")}.`;
    write(this.#verdict, mistake ? `Frame ${number(mistake.frame)}: ${mistake.text}` : summary);
    this.#verdict.classList.toggle("viewer-bad", mistake?.frame === frame);
    if (this.#marked === mistakes) return;
    this.#marked = mistakes;
    const marks = marksOf(mistakes, frames).map(({ at, weight }) => {
      const mark = el("span", { class: "viewer-mark" });
      mark.style.setProperty("--at", String(at));
      mark.style.setProperty("--weight", String(weight));
      return mark;
    });
    this.#marks.replaceChildren(...marks);
  }
}
