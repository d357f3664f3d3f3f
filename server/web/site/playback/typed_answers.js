// Lets a person play an own game as a bot does: by reading its input, and typing lines.

import { el, setText } from "../viewer/dom.js";
import { count } from "../viewer/format.js";

/** @typedef {{input: string, lines: number}} TextFrame */

export class TypedAnswers {
  #dialogue = el("pre", { class: "viewer-dialogue", tabindex: 0, "aria-label": "Your input" });
  #field = el("textarea", { id: "answer", rows: 1, spellcheck: "false", autocapitalize: "off" });
  #label = el("label", { for: "answer" });
  #send = el("button", { class: "primary" }, "Send");
  element = el("form", { class: "viewer-typed" }, this.#dialogue, this.#label, this.#field, this.#send);
  /** @type {TextFrame | undefined} The frame that the form answers. */
  #frame;

  /** @param {(move: {lines: string[]}) => void} play */
  constructor(play) {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#send.disabled || !this.#isComplete()) return;
      this.disable();
      play({ lines: this.#lines() });
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || this.#frame?.lines === -1 || !this.#isComplete()) return;
      event.preventDefault();
      this.element.requestSubmit();
    });
  }

  /**
   * @param {TextFrame} frame
   * @param {string} dialogue The input and the answers so far, which end with the frame's input.
   */
  ask(frame, dialogue) {
    this.#send.disabled = this.#field.readOnly = false;
    if (frame === this.#frame) return;
    this.#frame = frame;
    setText(this.#dialogue, dialogue);
    this.#dialogue.scrollTop = this.#dialogue.scrollHeight;
    setText(this.#label, frame.lines === -1 ? "Your whole answer" : `Your answer: ${count(frame.lines, "line")}`);
    Object.assign(this.#field, { value: "", rows: frame.lines === -1 ? 6 : Math.min(frame.lines, 6) });
    this.#field.focus({ preventScroll: true });
  }

  /** Until the next `ask`. */
  disable() {
    this.#send.disabled = this.#field.readOnly = true;
  }

  #lines() {
    return this.#field.value.replace(/\n$/, "").split("\n");
  }

  /** Another number of lines would be an illegal move. */
  #isComplete() {
    const wanted = this.#frame?.lines;
    return wanted === -1 || this.#lines().length === wanted;
  }
}
