// One bot's record on one ladder.

import { address, api, botPage, numberIn } from "../api/addresses.js";
import { get, hasStatus } from "../api/requests.js";
import { historyChart, shareBar } from "../parts/charts.js";
import { interval, rating, SCALES } from "../parts/format.js";
import { takesChallenges } from "../parts/joining.js";
import { matchList, recentMatches } from "../parts/matches.js";
import { getLadder, getLeaderboard, getRound, poll, searchMatches } from "../parts/queries.js";
import { roundLinks, roundNotice } from "../parts/rounds.js";
import { badgesOf, ratingsTable } from "../parts/standings.js";
import { update } from "../parts/update.js";
import { badge, emptyState, figures, heading, note, panel, setTitle, table } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";
import { number } from "../viewer/format.js";

/** @import { BotReport, Ladder, Round, Standing } from "../api/types.js" */
/** @import { Scale } from "../parts/format.js" */

const REPORT_REFRESH_MS = 5000;
const MOST_RIVALS = 30;
const WHY_UNRATED = "A match does not count if it is void, until its par is known, or once its bot is withdrawn. " +
  "On a fixed level, only a finished run counts. A closing round has only one upload of each account.";

/** @type {Record<string, string>} */
const ENTRIES = {
  ENTRY_CONNECTED: "Entered as a bot that connects from its author's machine.",
  ENTRY_MOVES: "Entered as a file of moves.",
  ENTRY_HOUSE: "One of the house's own bots, ranked as a baseline.",
  ENTRY_UPLOAD: "Entered as an upload.",
};

/**
 * @param {Standing} current
 * @param {number} total
 * @param {Scale} scale
 */
function keyFigures(current, total, scale) {
  return figures([
    ["Rank", current.rank || "none", current.rank > 0 && `of ${number(total)}`],
    [scale.title, rating(current.rating, scale), scale.hasInterval && interval(current, scale)],
    ["Matches", number(current.matches), current.provisional && "too few to be sure"],
  ]);
}

/**
 * @param {BotReport} report
 * @param {Standing} current
 * @param {Scale} scale
 */
function historyPanel({ history }, current, scale) {
  if (!scale.hasInterval) return null;
  const points = [...history.filter(({ matches }) => matches < current.matches), current];
  return panel(["Rating over time", note("with its 95% interval")],
    points.length > 1 ? historyChart(points, scale) : emptyState("Too early to tell", "A line needs more matches."));
}

/**
 * @param {Ladder} ladder
 * @param {BotReport} report
 * @param {Scale} scale
 */
function versionsPanel(ladder, { versions }, scale) {
  return panel("Versions", ratingsTable(ladder, versions, scale, [["Newest first"]], (entry) => [
    el("div", { class: "named" }, el("code", { title: entry.version }, entry.version || "unnamed"),
      entry.rank > 0 && badge("ranked", "accent"), entry.provisional && badge("provisional")),
  ]));
}

/**
 * @param {BotReport} report
 * @param {(bot: string) => string} pageOf
 */
function rivalsPanel({ rivals }, pageOf) {
  if (rivals.length === 0) return null;
  const rows = rivals.slice(0, MOST_RIVALS).map(({ bot, version, wins, ties, losses }) => ({
    key: `${bot} ${version}`,
    cells: [
      el("div", { class: "named" }, el("a", { href: pageOf(bot) }, bot), el("code", { class: "note" }, version)),
      shareBar([["good", wins], ["even", ties], ["bad", losses]]),
      ...[wins, ties, losses].map(number),
    ],
  }));
  return panel(["Head to head", rivals.length > MOST_RIVALS && note(`the ${MOST_RIVALS} met most often`)],
    table("", [["Rival"], [el("span", { class: "unseen" }, "Shares"), "drawn optional"],
      ["Won", "figure small"], ["Tied", "figure small"], ["Lost", "figure small"]], rows));
}

/** @param {BotReport} report */
function seatsPanel({ seats }) {
  if (seats.length < 2) return null;
  return panel("By seat", table("",
    [["Seat", "small"], ["Share of firsts"], ["Firsts", "figure small"], ["Played", "figure small"]],
    seats.map(({ matches, firsts }, seat) => ({
      key: String(seat),
      cells: [seat, shareBar([[`seat-${seat}`, firsts], ["", matches - firsts]]), number(firsts), number(matches)],
    }))));
}

/**
 * @param {Round} round
 * @param {string} bot
 * @returns {Promise<BotReport | undefined>} Undefined if the bot has played on the ladder, but has no rating here.
 */
async function getReport({ ladder, number: round }, bot) {
  try {
    return await get(api(["ladders", ladder.name, "bots", bot], { round }));
  } catch (error) {
    if (!hasStatus(error, 404) || (await searchMatches(ladder.name, { bot, limit: 1 })).matches.length === 0) {
      throw error;
    }
  }
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const { name } = await getLadder(names.ladder);
  const asked = numberIn(query, "round");
  const [top, records, side] = [1, 2, 3].map(() => el("div", { class: "stack" }));
  let bot = names.bot;
  let shown = asked;

  async function refresh() {
    const round = await getRound(name, asked);
    const board = await getLeaderboard(name, { round: round.number, limit: 1 });
    const report = await getReport(round, bot);
    const scale = SCALES[board.scale];
    const current = report?.versions.find(({ rank }) => rank > 0) ?? report?.versions[0];
    bot = current?.bot ?? bot;
    shown = round.number;
    setTitle(bot, name);
    update(top,
      heading({
        game: round.rules.game,
        above: el("a", { href: address(["ladders", name], { round: asked }) },
          name, round.isEarlier && `, round ${shown}`),
        title: bot,
        below: current && [ENTRIES[current.entry], " ", ...badgesOf(current)],
        actions: [
          el("nav", { class: "pager", "aria-label": "Rounds" }, roundLinks(round, ["ladders", name, "bots", bot])),
          current?.entry === "ENTRY_UPLOAD" && !round.isEarlier && takesChallenges(round.ladder) &&
            el("a", { class: "button", href: address(["ladders", name, "challenges"], { rival: bot }) }, "Challenge"),
        ],
      }),
      roundNotice(round),
      current && keyFigures(current, board.total, scale));
    update(records, report && current
      ? [
        historyPanel(report, current, scale),
        rivalsPanel(report, (rival) => botPage(name, rival, asked)),
        versionsPanel(round.ladder, report, scale),
      ]
      : panel("Rating", emptyState("No result counts in this round", WHY_UNRATED)));
    update(side, report && [seatsPanel(report), panel("Worst matches", matchList(report.worst, { bot }))]);
  }

  await poll(refresh, REPORT_REFRESH_MS);
  const recent = await recentMatches(() => ({ ladder: name, round: shown, bot }));
  fill(page, top, el("div", { class: "columns" }, el("div", { class: "stack" }, records, recent), side));
}
