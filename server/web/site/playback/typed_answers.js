// Lets a person play an own game as a bot does: by reading its input, and typing lines.

import { el, setText } from "../viewer/dom.js";
import { count } from "../viewer/format.js";

/** @typedef {{input: string, lines: number}} TextFrame */

// Of the input and the answers so far.
const MOST_CHARACTERS = 100_000;

export class TypedAnswers {
  #dialogue = el("pre", { class: "viewer-dialogue", tabindex: 0, "aria-label": "Your input" });
  #field = el("textarea", { id: "answer", rows: 1, spellcheck: "false", autocapitalize: "off" });
  #label = el("label", { for: "answer" });
  #send = el("button", { class: "primary" }, "Send");
  element = el("form", { class: "viewer-typed" }, this.#dialogue, this.#label, this.#field, this.#send);
  /** @type {TextFrame | undefined} The frame that the form answers. */
  #frame;
  #sent = "";

  /** @param {(move: {lines: string[]}) => Promise<unknown>} play */
  constructor(play) {
    this.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#send.disabled || !this.#isComplete()) return;
      const lines = this.#lines();
      this.#sent = lines.map((line) => `> ${line}\n`).join("");
      this.#send.disabled = true;
      await play({ lines });
      this.#send.disabled = false;
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || this.#frame?.lines === -1 || !this.#isComplete()) return;
      event.preventDefault();
      this.element.requestSubmit();
    });
  }

  /** @param {TextFrame} frame */
  ask(frame) {
    if (frame === this.#frame) return;
    this.#frame = frame;
    setText(this.#dialogue, `${this.#dialogue.textContent}${this.#sent}${frame.input}`.slice(-MOST_CHARACTERS));
    this.#dialogue.scrollTop = this.#dialogue.scrollHeight;
    setText(this.#label, frame.lines === -1 ? "Your whole answer" : `Your answer: ${count(frame.lines, "line")}`);
    Object.assign(this.#field, { value: "", rows: frame.lines === -1 ? 6 : Math.min(frame.lines, 6) });
    this.#field.focus({ preventScroll: true });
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
