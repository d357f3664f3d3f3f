// What a visitor's own bots wrote to standard error.

import { get } from "../api.js";
import { el } from "../dom.js";
import { api } from "./addresses.js";
import { empty } from "./widgets.js";

/** @import { LogEntry, Match } from "../types.js" */

/**
 * @param {Match} match A finished one, in which the token's account had a seat.
 * @param {string} token
 */
export async function logByFrame(match, token) {
  /** @type {{entries: LogEntry[]}} */
  const { entries } = await get(api(["matches", match.id, "logs"]), { token });
  if (entries.length === 0) return empty("Nothing was logged", "What your bot writes to standard error appears here.");
  const hasSeveral = entries.some(({ seat }) => seat !== entries[0].seat);
  return el("dl", { class: "log", tabindex: 0, "aria-label": "Standard error by frame" }, entries.map((entry) =>
    el("div", {},
      el("dt", {}, hasSeveral && `${match.seats[entry.seat].bot}, `, entry.frame ? `frame ${entry.frame}` : "start"),
      el("dd", {}, entry.text.trimEnd()))));
}
