// What a visitor's own bots wrote to standard error.

import { api } from "../api/addresses.js";
import { get } from "../api/requests.js";
import { el } from "../viewer/dom.js";
import { emptyState } from "./widgets.js";

/** @import { LogEntry } from "../api/types.js" */
/** @import { Match } from "../viewer/types.js" */

/**
 * @param {Match} match A finished match, in which the token's account had a seat.
 * @param {string} token
 */
export async function logByFrame(match, token) {
  /** @type {{entries: LogEntry[]}} */
  const { entries } = await get(api(["matches", match.id, "logs"]), { token });
  const advice = "What your bot writes to standard error appears here.";
  if (entries.length === 0) return emptyState("Nothing was logged", advice);
  const hasSeveral = entries.some(({ seat }) => seat !== entries[0].seat);
  return el("dl", { class: "log", tabindex: 0, "aria-label": "Standard error by frame" }, entries.map((entry) =>
    el("div", {},
      el("dt", {}, hasSeveral && `${match.seats[entry.seat].bot}, `, entry.frame ? `frame ${entry.frame}` : "start"),
      el("dd", {}, entry.text.trimEnd()))));
}
