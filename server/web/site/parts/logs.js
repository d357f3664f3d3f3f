// What a visitor's own bots wrote to standard error, and their build logs.

import { api } from "../api/addresses.js";
import { get } from "../api/requests.js";
import { wordsOf } from "../viewer/bot_log.js";
import { el } from "../viewer/dom.js";
import { number } from "../viewer/format.js";
import { emptyState, note } from "./widgets.js";

/** @import { LogEntry, Match } from "../viewer/types.js" */

// The limits of sdk/match/match_log.h, and what an entry counts for beyond its text.
const SEAT_KIB = 256;
const FRAME_KIB = 4;
const ENTRY_BYTES = 32;
const CUT_MARK = "[...]";

/**
 * Scrolls a log to its end once it is laid out, since that is where a crash explains itself.
 * @template {HTMLElement} Log
 * @param {Log} log
 */
export function openAtEnd(log) {
  const observer = new ResizeObserver(() => {
    if (log.clientHeight === 0) return;
    log.scrollTop = log.scrollHeight;
    observer.disconnect();
  });
  observer.observe(log);
  return log;
}

/**
 * @param {LogEntry[]} entries One seat's.
 * @returns {boolean} Whether they leave no room for another, so that older ones have had to go.
 */
function isFull(entries) {
  const encoder = new TextEncoder();
  const bytes = entries.reduce((sum, { text }) => sum + encoder.encode(text).length + ENTRY_BYTES, 0);
  return bytes + FRAME_KIB * 1024 + ENTRY_BYTES > SEAT_KIB * 1024;
}

/**
 * @param {Match} match A finished match.
 * @param {string} token
 * @returns {Promise<LogEntry[]>} Those of the token's own seats.
 */
export async function getLog(match, token) {
  return (await get(api(["matches", match.id, "logs"]), { token })).entries;
}

/**
 * @param {Match} match
 * @param {LogEntry[]} entries
 */
export function logByFrame(match, entries) {
  const advice = "What your bot writes to standard error appears here.";
  if (entries.length === 0) return [emptyState("Nothing was logged", advice)];
  const bySeat = match.seats.map((_, index) => entries.filter(({ seat }) => seat === index));
  const hasSeveral = entries.some(({ seat }) => seat !== entries[0].seat);
  return [
    ...bySeat.filter((own) => isFull(own) && own[0].frame > 0).map(([{ seat, frame }]) =>
      note(`What ${match.seats[seat].bot} wrote before frame ${number(frame)} was dropped: ` +
        `only the newest ${SEAT_KIB} KiB of a match are kept.`)),
    entries.some(({ text }) => text.startsWith(CUT_MARK)) &&
      note(`${CUT_MARK} marks a frame that was cut to its last ${FRAME_KIB} KiB.`),
    openAtEnd(el("dl", { class: "log", tabindex: 0, "aria-label": "Standard error by frame" },
      entries.filter(({ text }) => wordsOf(text)).map((entry) =>
      el("div", {},
        el("dt", {}, hasSeveral && `${match.seats[entry.seat].bot}, `, entry.frame ? `frame ${entry.frame}` : "start"),
        el("dd", {}, wordsOf(entry.text)))))),
  ];
}
