// A ladder: its standings, its matches, its rules and how to join.

import { address, api, botPage, numberIn, playPage, showAddress, thisPage } from "../api/addresses.js";
import { get } from "../api/requests.js";
import { correctionsPanel } from "../parts/corrections.js";
import { absoluteTime, duration, SCALES } from "../parts/format.js";
import { joiningSteps, takesChallenges, takesUploads } from "../parts/joining.js";
import { recentMatches } from "../parts/matches.js";
import { getGameOf, getGames, getLadder, getLeaderboard, getRound, getTournaments, poll } from "../parts/queries.js";
import { closingBadge, roundLinks, roundNotice } from "../parts/rounds.js";
import { optionsInForce, rulesOf } from "../parts/rules.js";
import { drawStandings, orderOf, ratingsTable } from "../parts/standings.js";
import { tournamentsPanel } from "../parts/tournaments.js";
import { update } from "../parts/update.js";
import { badge, facts, heading, note, panel, setTitle } from "../parts/widgets.js";
import { isPlayable } from "../playback/renderers.js";
import { followLadder } from "../playback/watch.js";
import { el, fill } from "../viewer/dom.js";
import { count, number, sentence } from "../viewer/format.js";

/** @import { Clock, Game, Leaderboard, Round } from "../api/types.js" */

const PAGE_SIZE = 50;

/**
 * @param {Round} round
 * @param {Game} game
 * @param {boolean} playable
 */
function ladderHeading({ ladder, number: shown, isEarlier }, game, playable) {
  const { name } = ladder;
  return heading({
    game: game.name,
    title: name,
    below: [game.summary, " ", isEarlier ? badge(`round ${shown}`) : closingBadge(ladder),
      ladder.by_invitation && badge("by invitation")],
    actions: isEarlier ? [] : [
      takesUploads(ladder) && el("a", { class: "button primary", href: address(["enter"], { ladder: name }) },
        "Enter a bot"),
      playable && el("a", { class: "button", href: playPage(name) }, "Play it yourself"),
      takesChallenges(ladder) &&
        el("a", { class: "button", href: address(["ladders", name, "challenges"]) }, "Challenges"),
      el("a", { class: "button", href: address(["ladders", name, "projector"]) }, "Projector"),
    ],
  });
}

/** @param {Clock} [clock] */
function clockFacts(clock) {
  if (!clock || !Object.values(clock).some(Boolean)) return note("There is no time limit.");
  return facts([
    ["To get ready", duration(clock.ready_ms)],
    ["First frame", duration(clock.first_frame_ms)],
    ["Each later frame", duration(clock.frame_ms)],
    [["Bank", note("Pays for overruns. A bot is out when it is empty.")], duration(clock.bank_ms)],
  ]);
}

/**
 * @param {Round} round
 * @param {Game} game
 */
function rulesPanel({ ladder, isEarlier, rules }, game) {
  const options = optionsInForce(rules);
  return panel("Rules",
    rulesOf(rules, game),
    facts([
      ["Better score", game.higher_is_better ? "higher" : "lower"],
      ["Level", rules.fixed_level ? "the same for all" : "new for each match"],
      ["Closing time", !isEarlier && ladder.closes && absoluteTime(ladder.closes)],
    ]),
    el("h3", {}, "Clock"),
    clockFacts(rules.clock),
    game.options.length > 0 && el("h3", {}, "Options"),
    facts(game.options.map(({ name, help }) => [[name, help ? note(sentence(help)) : null], options[name]])));
}

/**
 * @param {Round} round
 * @param {Leaderboard} board
 * @param {number} offset
 */
function boardFooter(round, board, offset) {
  if (board.total === 0) return null;
  const { ladder } = round;
  const scale = SCALES[board.scale];
  const end = offset + board.entries.length;
  const hasHouse = board.entries.some(({ entry }) => entry === "ENTRY_HOUSE");
  return [
    board.total > board.entries.length && el("nav", { class: "pager", "aria-label": "Pages of the leaderboard" },
      offset > 0 && el("a", { href: thisPage({ offset: Math.max(offset - PAGE_SIZE, 0) }) }, "Previous"),
      el("strong", {}, `${number(offset + 1)} to ${number(end)} of ${count(board.total, "bot")}`),
      end < board.total && el("a", { href: thisPage({ offset: end }) }, "Next")),
    note(scale.explanation, " ", orderOf(round, scale), hasHouse && " The house's bots are baselines."),
    board.unplaced.length > 0 &&
      el("h3", {}, `Connected bots of accounts with no upload, as of round ${board.round - 1}`),
    board.unplaced.length > 0 && ratingsTable(ladder, board.unplaced, scale, [["Bot"]],
      ({ bot }) => [el("a", { href: botPage(ladder.name, bot, board.round - 1) }, bot)]),
  ];
}

/**
 * The page of the leaderboard that the address names. An offset past the end is moved to the last page.
 * @param {Round} round
 * @returns {Promise<{board: Leaderboard, offset: number}>}
 */
async function getBoardPage(round) {
  const offset = numberIn(new URLSearchParams(location.search), "offset");
  const board = await getLeaderboard(round.ladder.name, { round: round.number, offset, limit: PAGE_SIZE });
  if (offset === 0 || offset < board.total) return { board, offset };
  showAddress(thisPage({ offset: PAGE_SIZE * Math.max(Math.ceil(board.total / PAGE_SIZE) - 1, 0) }));
  return getBoardPage(round);
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const [first, gameOf, joining, info] =
    await Promise.all([getLadder(names.ladder), getGames(), get("/ui/join"), get(api(["info"]))]);
  const { name } = first;
  const playable = await isPlayable(first, gameOf(first));
  const [top, standings, footer, side] = ["stack", "", "stack", "stack"].map((kind) => el("div", { class: kind }));
  const events = el("div", { class: "stack" });
  const rounds = el("nav", { class: "pager", "aria-label": "Rounds" });
  const asked = numberIn(query, "round");
  let shown = asked;
  /** @type {Game | undefined} */
  let earlierGame;

  async function refresh() {
    const round = await getRound(name, asked);
    const { ladder, isEarlier } = round;
    const { board, offset } = await getBoardPage(round);
    // Only the first page has the log.
    const { corrections } = offset === 0 ? board : await getLeaderboard(name, { round: round.number, limit: 1 });
    const tournaments = await getTournaments(name);
    const game = isEarlier ? (earlierGame ??= await getGameOf(round.rules)) : gameOf(ladder);
    shown = round.number;
    setTitle(isEarlier ? `${name}, round ${shown}` : name);
    update(top, ladderHeading(round, game, playable), roundNotice(round));
    update(rounds, roundLinks(round, ["ladders", name]));
    drawStandings(standings, ladder, board);
    update(footer, boardFooter(round, board, offset));
    update(events, tournamentsPanel(tournaments), correctionsPanel(corrections));
    update(side, rulesPanel(round, game),
      !isEarlier && panel("How to join", joiningSteps(ladder, game, { ...joining, ...info })));
  }

  await poll(refresh);
  const recent = await recentMatches(() => ({ ladder: name, round: shown }));
  const viewer = first.retired || shown < first.round ? null : followLadder(name);
  fill(page, top, el("div", { class: "columns" },
    el("div", { class: "stack" },
      panel(["Leaderboard", rounds], standings, footer),
      viewer && panel(["On screen", viewer.link], viewer.element), recent),
    el("div", { class: "stack" }, events, side)));
}
