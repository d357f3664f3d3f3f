// A ladder: its standings, its matches, its rules and how to join.

import { address, botPage, numberIn } from "../api/addresses.js";
import { get } from "../api/requests.js";
import { closingBadge, closingProgress } from "../parts/closing.js";
import { absoluteTime, duration, SCALES } from "../parts/format.js";
import { joiningSteps, takesUploads } from "../parts/joining.js";
import { recentMatches } from "../parts/matches.js";
import { getGames, getLadder, getLeaderboard, poll } from "../parts/queries.js";
import { rulesOf } from "../parts/rules.js";
import { drawStandings, ratingsTable } from "../parts/standings.js";
import { update } from "../parts/update.js";
import { facts, heading, note, panel, setTitle } from "../parts/widgets.js";
import { isPlayable } from "../playback/renderers.js";
import { followLadder } from "../playback/watch.js";
import { el, fill } from "../viewer/dom.js";
import { count, number, sentence } from "../viewer/format.js";

/** @import { Clock, Game, Ladder, Leaderboard } from "../api/types.js" */

const PAGE_SIZE = 50;

/**
 * @param {Ladder} ladder
 * @param {Game} game
 * @param {boolean} playable
 */
function ladderHeading(ladder, game, playable) {
  const { name } = ladder;
  return heading({
    game: game.name,
    title: name,
    below: [game.summary, " ", closingBadge(ladder)],
    actions: [
      takesUploads(ladder) && el("a", { class: "button primary", href: address(["enter"], { ladder: name }) },
        "Enter a bot"),
      playable && el("a", { class: "button", href: address(["ladders", name, "play"]) }, "Play it yourself"),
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
 * @param {Ladder} ladder
 * @param {Game} game
 */
function rulesPanel(ladder, game) {
  return panel("Rules",
    rulesOf(ladder, game),
    facts([
      ["Better score", game.higher_is_better ? "higher" : "lower"],
      ["Level", ladder.fixed_level ? "the same for all" : "new for each match"],
      ["Closing time", ladder.closes && absoluteTime(ladder.closes)],
    ]),
    el("h3", {}, "Clock"),
    clockFacts(ladder.clock),
    game.options.length > 0 && el("h3", {}, "Options"),
    facts(game.options.map(({ name, help }) => [[name, help ? note(sentence(help)) : null], ladder.options[name]])));
}

/**
 * @param {Ladder} ladder
 * @param {number} shown
 */
function roundLinks(ladder, shown) {
  if (ladder.round === 1) return null;
  /** @param {number} round */
  const href = (round) => address(["ladders", ladder.name], { round: round === ladder.round ? 0 : round });
  return [
    shown > 1 && el("a", { href: href(shown - 1) }, "Earlier"),
    el("strong", {}, `Round ${shown} of ${ladder.round}`),
    shown < ladder.round && el("a", { href: href(shown + 1) }, "Later"),
  ];
}

/**
 * @param {Ladder} ladder
 * @param {Leaderboard} board
 * @param {{round: number, offset: number}} place
 */
function boardFooter(ladder, board, { round, offset }) {
  if (board.total === 0) return null;
  const { explanation, hasInterval } = SCALES[board.scale];
  const end = offset + board.entries.length;
  /** @param {number} from */
  const href = (from) => address(["ladders", ladder.name], { round, offset: from });
  return [
    board.total > board.entries.length && el("nav", { class: "pager", "aria-label": "Pages of the leaderboard" },
      offset > 0 && el("a", { href: href(Math.max(offset - PAGE_SIZE, 0)) }, "Previous"),
      el("strong", {}, `${number(offset + 1)} to ${number(end)} of ${count(board.total, "bot")}`),
      end < board.total && el("a", { href: href(end) }, "Next")),
    note(explanation, hasInterval && (ladder.closing_round && board.round === ladder.round
      ? " A bar is its 95% interval."
      : " A bar is its 95% interval, and bots are ordered by the bar's worse end. " +
        "Under 10 matches a bot is provisional. The house's bots are baselines.")),
    board.unplaced.length > 0 &&
      el("h3", {}, `Connected bots of accounts with no upload, as of round ${board.round - 1}`),
    board.unplaced.length > 0 && ratingsTable(board.unplaced, SCALES[board.scale], [["Bot"]],
      ({ bot }) => [el("a", { href: botPage(ladder.name, bot, board.round - 1) }, bot)]),
  ];
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const [first, gameOf, { server }] =
    await Promise.all([getLadder(names.ladder), getGames(), get("/ui/join")]);
  const { name, retired } = first;
  setTitle(name);
  const playable = await isPlayable(first, gameOf(first));
  const place = { round: numberIn(query, "round"), offset: numberIn(query, "offset") };
  const [top, standings, footer, side] = ["stack", "", "stack", "stack"].map((kind) => el("div", { class: kind }));
  const rounds = el("nav", { class: "pager", "aria-label": "Rounds" });

  async function refresh() {
    const [ladder, board] = await Promise.all([getLadder(name), getLeaderboard(name, { ...place, limit: PAGE_SIZE })]);
    const game = gameOf(ladder);
    update(top, ladderHeading(ladder, game, playable), closingProgress(ladder));
    update(rounds, roundLinks(ladder, board.round));
    drawStandings(standings, ladder, board);
    update(footer, boardFooter(ladder, board, place));
    update(side, rulesPanel(ladder, game), panel("How to join", joiningSteps(ladder, game, server)));
  }

  const [recent] = await Promise.all([recentMatches({ ladder: name }), poll(refresh)]);
  const viewer = retired ? null : followLadder(name);
  fill(page, top, el("div", { class: "columns" },
    el("div", { class: "stack" },
      panel(["Leaderboard", rounds], standings, footer),
      viewer && panel(["On screen", viewer.link], viewer.element), recent),
    side));
}
