// Shows beside the board what the bots logged while they looked at it.

import { wordsOf } from "./bot_log.js";
import { el, setText } from "./dom.js";

/** @import { BotLog } from "./bot_log.js" */
/** @import { Match } from "./types.js" */

export class LogPanel {
  #parts;

  /**
   * @param {BotLog[]} logs
   * @param {Match} match
   * @param {() => void} onChange Called when the drawings to show have changed.
   */
  constructor(logs, match, onChange) {
    this.#parts = logs.map((log) => {
      const [frame, text] = [el("span"), el("pre", { tabindex: 0 })];
      const drawn = el("input", { type: "checkbox", checked: true, onchange: onChange });
      const element = el("div", {},
        el("p", {}, el("strong", {}, match.seats[log.seat]?.bot), frame,
          log.draws && el("label", {}, drawn, "drawings")),
        text);
      element.style.setProperty("--seat", `var(--seat-${log.seat})`);
      return { log, frame, text, drawn, element };
    });
    this.element = el("div",
      { class: "viewer-log", role: "group", "aria-label": "Standard error", hidden: logs.length === 0 },
      this.#parts.map(({ element }) => element));
  }

  /** @param {number} answered The frame whose moves come next. */
  update(answered) {
    for (const { log, frame, text } of this.#parts) {
      const entry = log.entryUpTo(answered);
      setText(frame, entry ? `frame ${entry.frame}` : "");
      setText(text, wordsOf(entry?.text ?? ""));
      text.classList.toggle("viewer-earlier", entry?.frame !== answered);
    }
  }

  /** @param {number} answered */
  shapesAt(answered) {
    return this.#parts.flatMap(({ log, drawn }) => (log.draws && drawn.checked ? log.shapesAt(answered) : []));
  }
}
