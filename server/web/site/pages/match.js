// One match: live or replayed, with its result.

import { address, api, botPage, playPage } from "../api/addresses.js";
import { SavedAccount } from "../parts/account.js";
import { absoluteTime, messageOf } from "../parts/format.js";
import { getLog, logByFrame } from "../parts/logs.js";
import { outcomeBadge } from "../parts/matches.js";
import { getGames, getLadders } from "../parts/queries.js";
import { isSealed, roundParameter } from "../parts/rounds.js";
import { optionsInForce } from "../parts/rules.js";
import { update } from "../parts/update.js";
import { copyable, emptyState, facts, heading, note, panel, setTitle, table } from "../parts/widgets.js";
import { isPlayable } from "../playback/renderers.js";
import { showMatch } from "../playback/watch.js";
import { el, fill } from "../viewer/dom.js";
import { hasScore, isVoid, number, scoreOf, sentence } from "../viewer/format.js";

/** @import { Ladder } from "../api/types.js" */
/** @import { Account } from "../parts/account.js" */
/** @import { MatchData } from "../viewer/match_data.js" */
/** @import { Match, SeatResult } from "../viewer/types.js" */

/**
 * @param {Match} match
 * @param {Ladder} ladder
 * @returns {string | undefined} The address of a practice match on the same level, if the ladder can give one.
 */
function sameLevel(match, ladder) {
  if (ladder.fixed_level && match.round === ladder.round) return playPage(ladder.name);
  const isSameGame = match.game === ladder.game && (match.game_version || undefined) === ladder.own_game?.version;
  if (!isSameGame || match.seed === undefined) return undefined;
  return playPage(ladder.name, { seed: match.seed, options: optionsInForce(match) });
}

/**
 * @param {Match} match
 * @param {Ladder | undefined} ladder Undefined if the server no longer runs it.
 * @param {boolean} playable
 */
function matchHeading(match, ladder, playable) {
  const kind = match.round > 0 ? "Ranked match" : "Unranked match";
  const time = match.ended ? absoluteTime(match.ended) : isVoid(match) ? "lost with its server" : "being played now";
  const round = ladder ? roundParameter(ladder, match.round) : 0;
  const href = ladder && playable ? sameLevel(match, ladder) : undefined;
  return heading({
    game: match.game,
    above: ladder
      ? el("a", { href: address(["ladders", ladder.name], { round }) }, ladder.name, round > 0 && `, round ${round}`)
      : match.ladder,
    title: match.seats.flatMap(({ bot }, seat) => [seat > 0 && el("span", { class: "versus" }, " vs "), bot]),
    below: `${kind}, ${time}`,
    actions: [href && el("a", { class: "button", href }, "Play this level yourself")],
  });
}

/** @param {SeatResult} seat */
function detailsOf({ details = {} }) {
  const short = Object.entries(details).filter(([, value]) => typeof value !== "object").sort();
  return short.map(([name, value]) => `${name.replaceAll("_", " ")}: ${value}`).join(" · ");
}

/**
 * @param {Match} match
 * @param {Ladder | undefined} ladder
 */
function resultPanel(match, ladder) {
  if (isVoid(match)) {
    return panel("Result", emptyState("This match is void",
      `${sentence(match.seats[0].reason)} It has no scores and no places, and counts for nobody.`));
  }
  if (!match.ended) return panel("Result", emptyState("Still being played", "The result appears here at the end."));
  const round = ladder && roundParameter(ladder, match.round);
  const rows = match.seats.map((seat, index) => ({ seat, index })).sort((a, b) => a.seat.rank - b.seat.rank);
  return panel("Result", table("result", [["#", "rank"], ["Bot"], ["Score", "figure"]], rows.map(({ seat, index }) => ({
    key: String(index),
    cells: [
      el("span", { class: `seat-${index}` }, seat.rank),
      [
        el("div", { class: "named" },
          ladder && match.round > 0
            ? el("a", { href: botPage(ladder.name, seat.bot, round) }, seat.bot)
            : el("strong", {}, seat.bot),
          el("code", { class: "note" }, seat.version),
          outcomeBadge(seat)),
        seat.reason ? el("p", {}, `Frame ${number(seat.frame)}. `, sentence(seat.reason)) : null,
        note(detailsOf(seat)),
      ],
      el("strong", {}, hasScore(match, seat) ? number(scoreOf(seat)) : "none"),
    ],
  }))));
}

/**
 * @param {Match} match
 * @param {Ladder | undefined} ladder
 */
function levelPanel(match, ladder) {
  const { par, ended } = match;
  const isInClosingRound = ladder?.closing_round?.frozen === false && match.round === ladder.round;
  const hasRecord = Boolean(ended) && !isInClosingRound && !(ladder && isSealed(ladder));
  return panel("This match",
    facts([
      ["Par", par && `${number(scoreOf(par))}${par.optimal ? ", proven optimal" : ""}`],
      ["Frames", ended && number(match.frames)],
      ["Round", match.round > 0 && match.round],
      ["Seed", match.seed],
      ...Object.entries({ ...match.tags, ...optionsInForce(match) }).sort().map(([name, value]) =>
        /** @type {[string, string]} */ ([name, String(value)])),
    ]),
    hasRecord ? [
      copyable(`arena replay ${match.id}`),
      el("a", { class: "button", href: api(["matches", match.id, "record"]), download: true }, "Download the record"),
    ] : null);
}

/**
 * @param {MatchData} matchData Of a finished match. It gets the log too.
 * @param {Account | null} account
 * @returns {Promise<HTMLElement | null>} Null unless the visitor owns one of its bots.
 */
async function logPanel(matchData, account) {
  if (!account) return null;
  const { match } = matchData;
  // A name that has only practised is not among the account's, and is known by its log.
  const isOwn = match.seats.some(({ bot }) => account.bots.includes(bot));
  const log = await getLog(match, account.token).then((entries) => {
    matchData.applyLog(entries);
    return (isOwn || entries.length > 0) && logByFrame(match, entries);
  }, (error) => isOwn && note(messageOf(error)));
  return log ? panel(["Standard error", note("only you see this")], log) : null;
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 */
export async function show(page, names) {
  const [ladders, gameOf, account] = await Promise.all(
    [getLadders({ with_retired: "true" }), getGames(), SavedAccount.open().then((saved) => saved.read())]);
  const [top, result, level] = [el("div"), el("div"), el("div")];
  const results = el("div", { class: "stack" }, result);

  /** @param {MatchData} matchData */
  async function draw(matchData) {
    const { match } = matchData;
    const ladder = ladders.find(({ name }) => name === match.ladder);
    setTitle(match.seats.map(({ bot }) => bot).join(" vs "), match.ladder);
    update(result, resultPanel(match, ladder));
    update(level, levelPanel(match, ladder));
    update(top, matchHeading(match, ladder, ladder ? await isPlayable(ladder, gameOf(ladder)) : false));
    if (match.ended) fill(results, result, await logPanel(matchData, account));
  }

  const viewer = await showMatch(names.match, account?.token, draw);
  fill(page, top, el("div", { class: "panel stage" }, viewer), el("div", { class: "columns" }, results, level));
}
