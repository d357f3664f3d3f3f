// The public log of the organiser's decisions.

import { address } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { absoluteTime } from "./format.js";
import { note, panel } from "./widgets.js";

/** @import { Correction } from "../api/types.js" */

/**
 * @param {Correction[]} corrections Oldest first.
 * @returns {HTMLElement | null} Null if there are none.
 */
export function correctionsPanel(corrections) {
  if (corrections.length === 0) return null;
  return panel(["The organiser's decisions", note("newest first")],
    el("ul", { class: "rows decisions", tabindex: 0, "aria-label": "Decisions" },
      corrections.toReversed().map(({ time, action, reason, match_id: match }) => el("li", {},
        el("p", {}, action),
        el("p", {}, el("span", { class: "note" }, "Reason: "), el("bdi", {}, reason)),
        note(el("time", { datetime: time }, absoluteTime(time)),
          match && [" · ", el("a", { href: address(["matches", match]) }, "Open the match")])))));
}
