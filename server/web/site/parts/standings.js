// A leaderboard as a table.

import { address, botPage } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { number } from "../viewer/format.js";
import { intervalAxis, intervalBar, intervalHeader } from "./charts.js";
import { rating, SCALES } from "./format.js";
import { isSealed, roundParameter } from "./rounds.js";
import { update } from "./update.js";
import { badge, emptyState, table } from "./widgets.js";

/** @import { Ladder, Leaderboard, Round, Standing } from "../api/types.js" */
/** @import { Child } from "../viewer/dom.js" */
/** @import { Scale } from "./format.js" */
/** @import { Column } from "./widgets.js" */

const SLIDE_MS = 600;
// Where room is short, a longer name has smaller letters.
const LONG_NAME = 18;

/** @param {Standing} entry */
export function badgesOf(entry) {
  return [entry.entry === "ENTRY_HOUSE" && badge("house"), entry.provisional && badge("provisional")];
}

/**
 * Says how a leaderboard is ordered.
 * @param {Round} round
 * @param {Scale} scale
 */
export function orderOf({ ladder, isEarlier }, { hasInterval }) {
  if (!hasInterval) return "Bots are ordered by their best run. Of equal runs, the earlier is ahead.";
  if (ladder.closing_round && !isEarlier) return "Bots are ordered by rating. A bar is its 95% interval.";
  return "A bar is the rating's 95% interval, and bots are ordered by the bar's worse end. " +
    "Under 10 matches a bot is provisional, and listed last.";
}

/**
 * @param {Ladder} ladder
 * @param {Standing[]} entries At least one.
 * @param {Scale} scale
 * @param {Column[]} firstColumns
 * @param {(entry: Standing) => (Child | Child[])[]} firstCells
 */
export function ratingsTable(ladder, entries, scale, firstColumns, firstCells) {
  const axis = intervalAxis(entries);
  /** @type {Column[]} */
  const columns = [
    ...firstColumns,
    [scale.title, "figure rating"],
    scale.hasInterval ? [intervalHeader(axis), "drawn"] : ["Best run", "figure"],
    ["Matches", "figure optional"],
  ];
  return table("standings", columns, entries.map((entry) => ({
    key: `${entry.bot} ${entry.version}`,
    className: entry.provisional ? "provisional" : entry.entry === "ENTRY_HOUSE" ? "house" : "",
    cells: [
      ...firstCells(entry),
      rating(entry.rating, scale),
      scale.hasInterval
        ? intervalBar(entry, axis, scale)
        : el("a", { href: address(["matches", entry.best_match]) }, isSealed(ladder) ? "Result" : "Watch"),
      number(entry.matches),
    ],
  })));
}

/**
 * Draws `board` in `holder`. Rows that were there slide to their new places.
 * @param {HTMLElement} holder
 * @param {Ladder} ladder
 * @param {Leaderboard} board
 */
export function drawStandings(holder, ladder, board) {
  if (board.entries.length === 0) {
    const isOver = board.round < ladder.round || (ladder.closing_round?.frozen ?? ladder.closed);
    update(holder, isOver
      ? emptyState("Nobody was ranked", "No match counted in this round.")
      : emptyState("Nobody is ranked yet", "A bot appears here with its first result."));
    return;
  }
  const round = roundParameter(ladder, board.round);
  const tops = new Map([...holder.querySelectorAll("tr")].map((row) => [row, row.offsetTop]));
  update(holder, ratingsTable(ladder, board.entries, SCALES[board.scale], [["#", "rank"], ["Bot"]], (entry) => [
    el("span", { class: entry.provisional ? "" : `place-${entry.rank}` }, entry.rank),
    el("div", { class: "named" },
      el("a", { class: entry.bot.length > LONG_NAME && "long", href: botPage(ladder.name, entry.bot, round) },
        entry.bot),
      el("span", { class: "badges" }, badgesOf(entry))),
  ]));
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const [row, top] of tops) {
    if (!row.isConnected || top === row.offsetTop) continue;
    row.animate({ translate: [`0 ${top - row.offsetTop}px`, "none"] }, { duration: SLIDE_MS, easing: "ease" });
  }
}
