// A league's report: its standings, who beats whom, results by tag, and each bot's worst matches.

import { el } from "../viewer/dom.js";
import { count } from "../viewer/format.js";

/** @import { Child } from "../viewer/dom.js" */

/** @typedef {{bot: string, rank: number, rating: number, low: number, high: number, matches: number}} Entry */
/** @typedef {{wins: number, ties: number, losses: number}} Tally */

/**
 * @typedef {object} Report
 * @property {string} terms
 * @property {boolean} is_elo Otherwise the ratings are percentages of the best.
 * @property {Entry[]} entries
 * @property {Record<string, Record<string, Tally>>} rivals By bot, and then by its rival.
 * @property {Record<string, {test: string, matches: number, entries: Entry[]}[]>} tags
 * @property {Record<string, {words: string, record: string, replay: number | null}[]>} worst By bot.
 */

/** @type {(title: string, ...parts: (Child | Child[])[]) => HTMLElement} */
const section = (title, ...parts) => el("section", { "aria-label": title }, el("h2", {}, title), ...parts);

/** @param {string} text */
const note = (text) => el("p", { class: "note" }, text);

/**
 * @param {Child[]} heads
 * @param {Child[][]} rows The first cell of each names it.
 */
function table(heads, rows) {
  return el("div", { class: "scrolls", tabindex: 0 }, el("table", {},
    el("thead", {}, el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head)))),
    el("tbody", {}, rows.map(([name, ...cells]) =>
      el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell)))))));
}

/** @type {(rating: number, report: Report) => string} */
const formatRating = (rating, { is_elo: isElo }) => (isElo ? rating.toFixed(0) : `${rating.toFixed(1)}%`);

/** @param {Report} report */
function standings(report) {
  const rated = report.entries.filter(({ matches }) => matches > 0);
  const [least, most] = [Math.min(...rated.map(({ low }) => low)), Math.max(...rated.map(({ high }) => high))];
  const at = (/** @type {number} */ rating) => `${(100 * (rating - least)) / (most - least || 1)}%`;
  const heads = ["Bot", "#", report.is_elo ? "Rating" : "Of the best", "95% interval", "", "Matches"];
  return section("Standings", table(heads, report.entries.map(({ bot, rank, rating, low, high, matches }) =>
    (matches === 0 ? [bot, "", "", "", "", 0] : [
      bot, rank, formatRating(rating, report), `${formatRating(low, report)} to ${formatRating(high, report)}`,
      el("div", { class: "interval", style: `--low: ${at(low)}; --rating: ${at(rating)}; --high: ${at(high)}` }),
      matches,
    ]))));
}

/** @param {Tally | undefined} tally */
function tallyCell(tally) {
  if (!tally) return "";
  const { wins, ties, losses } = tally;
  const share = (wins + ties / 2) / (wins + ties + losses);
  return el("span", { class: share > 0.5 ? "good" : share < 0.5 && "bad" },
    `${Math.round(100 * share)}% `, el("small", {}, `${wins}–${ties}–${losses}`));
}

/** @param {Report} report */
function headToHead({ entries, rivals }) {
  const names = entries.map(({ bot }) => bot);
  return names.length > 1 && section("Head to head",
    note("How often the row's bot did better than the column's, with its wins, ties and losses."),
    table(["", ...names], names.map((bot) => [bot, ...names.map((rival) => tallyCell(rivals[bot]?.[rival]))])));
}

/** @param {Report} report */
function byTag(report) {
  /** @param {Entry | undefined} entry */
  const cell = (entry) => entry?.matches ? el("span", { class: entry.rank === 1 && "good" },
    `${formatRating(entry.rating, report)} `,
    el("small", {}, `±${formatRating((entry.high - entry.low) / 2, report)}`)) : "";
  const tables = Object.entries(report.tags).map(([tag, groups]) => table(
    [tag, ...groups.map(({ test, matches }) =>
      el("span", {}, test, " ", el("small", {}, count(matches, "match", "matches"))))],
    report.entries.map(({ bot }) =>
      [bot, ...groups.map(({ entries }) => cell(entries.find((it) => it.bot === bot)))])));
  return tables.length > 0 && section("By tag", note("Each column rates only the matches that pass its test."), tables);
}

/** @param {Report} report */
function worstMatches({ worst }) {
  return section("Worst matches", Object.entries(worst).map(([bot, matches]) => el("div", {},
    el("h3", {}, bot),
    el("ol", {}, matches.map(({ words, record, replay }) => el("li", {},
      replay === null ? [words, " ", el("code", {}, record)] : el("a", { href: `#replay-${replay}` }, words)))))));
}

/** @param {Report} report */
export function showReport(report) {
  return [note(report.terms), standings(report), headToHead(report), worstMatches(report), byTag(report)];
}
