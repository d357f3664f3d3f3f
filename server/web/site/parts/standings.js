// A leaderboard as a table.

import { address, botPage } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { number } from "../viewer/format.js";
import { intervalAxis, intervalBar, intervalHeader } from "./charts.js";
import { rating, SCALES } from "./format.js";
import { update } from "./update.js";
import { badge, emptyState, table } from "./widgets.js";

/** @import { Ladder, Leaderboard, Standing } from "../api/types.js" */
/** @import { Child } from "../viewer/dom.js" */
/** @import { Scale } from "./format.js" */
/** @import { Column } from "./widgets.js" */

const SLIDE_MS = 600;

/** @param {Standing} entry */
export function badgesOf(entry) {
  return [entry.entry === "ENTRY_HOUSE" && badge("house"), entry.provisional && badge("provisional")];
}

/**
 * @param {Standing[]} entries At least one.
 * @param {Scale} scale
 * @param {Column[]} firstColumns
 * @param {(entry: Standing) => (Child | Child[])[]} firstCells
 */
export function ratingsTable(entries, scale, firstColumns, firstCells) {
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
        : el("a", { href: address(["matches", entry.best_match]) }, "Watch"),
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
    const isOver = board.round < ladder.round || ladder.closing_round?.frozen;
    update(holder, isOver
      ? emptyState("Nobody was ranked", "No match counted in this round.")
      : emptyState("Nobody is ranked yet", "A bot appears here with its first result."));
    return;
  }
  const round = board.round === ladder.round ? undefined : board.round;
  const tops = new Map([...holder.querySelectorAll("tr")].map((row) => [row, row.offsetTop]));
  update(holder, ratingsTable(board.entries, SCALES[board.scale], [["#", "rank"], ["Bot"]], (entry) => [
    el("span", { class: entry.provisional ? "" : `place-${entry.rank}` }, entry.rank),
    el("div", { class: "named" }, el("a", { href: botPage(ladder.name, entry.bot, round) }, entry.bot),
      badgesOf(entry)),
  ]));
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const [row, top] of tops) {
    if (!row.isConnected || top === row.offsetTop) continue;
    row.animate({ translate: [`0 ${top - row.offsetTop}px`, "none"] }, { duration: SLIDE_MS, easing: "ease" });
  }
}
