// The front page: live matches, and the ladders.

import { address } from "../api/addresses.js";
import { rating, SCALES } from "../parts/format.js";
import { matchList } from "../parts/matches.js";
import { getGames, getLadders, getLeaderboard, getMatches, poll } from "../parts/queries.js";
import { closingBadge, isSealed } from "../parts/rounds.js";
import { update } from "../parts/update.js";
import { badge, emblem, emptyState, heading, panel, setTitle } from "../parts/widgets.js";
import { followLadder } from "../playback/watch.js";
import { el, fill } from "../viewer/dom.js";
import { count } from "../viewer/format.js";

/** @import { Game, Ladder, Leaderboard } from "../api/types.js" */
/** @import { Match } from "../viewer/types.js" */

const LISTED_MATCHES = 7;
const MOST_LIVE = 50;
const SEARCHED_MATCHES = 30;
const PODIUM = 3;
const LADDERS_REFRESH_MS = 10_000;
// How long a ladder stays featured after its last match.
const LINGER_MS = 15_000;
// How long a ladder is passed over once its replays turn out to be withheld, as in a closing round.
const PASS_OVER_MS = 60_000;

/** The front page's viewer. It changes ladder only when its own has fallen idle and another is playing. */
class FeaturedLadder {
  element = el("section", { class: "panel feature", "aria-label": "On screen" },
    emptyState("Nothing to watch yet", "The first match that is no secret will be shown here. ",
      el("a", { href: "/enter" }, "Enter a bot"), ", or pick a ladder below."));
  #ladder = "";
  #playedAt = 0;
  /** @type {string | undefined} The id of its newest finished match. */
  #newest;
  /** @type {Set<string>} */
  #withheld = new Set();
  /** @type {{destroy(): void} | undefined} */
  #viewer;

  /**
   * Each list has only what anyone may watch.
   * @param {Match[]} live
   * @param {Match[]} recent
   * @param {string[]} ranked The ladders on which somebody is ranked.
   */
  choose(live, recent, ranked) {
    const newestOn = () => recent.find(({ ladder }) => ladder === this.#ladder)?.id;
    // A quick match begins and ends between two looks.
    const hasPlayed = (newestOn() ?? this.#newest) !== this.#newest;
    if (live.some(({ ladder }) => ladder === this.#ladder)) this.#playedAt = Date.now();
    else if (this.#withheld.has(this.#ladder)) this.#playedAt = 0;
    else if (hasPlayed) this.#playedAt = Date.now();
    // The oldest live match is the least likely to be a very short one.
    const busiest = live.at(-1)?.ladder ?? [...recent.map(({ ladder }) => ladder), this.#ladder, ...ranked]
      .find((ladder) => ladder && !this.#withheld.has(ladder));
    if (busiest && busiest !== this.#ladder && Date.now() - this.#playedAt >= LINGER_MS) {
      if (this.#ladder || live.length > 0) this.#playedAt = Date.now();
      this.#follow(busiest);
    }
    this.#newest = newestOn();
  }

  /** @param {string} ladder */
  #follow(ladder) {
    this.#ladder = ladder;
    this.#viewer?.destroy();
    const viewer = followLadder(ladder, () => {
      this.#withheld.add(ladder);
      setTimeout(() => this.#withheld.delete(ladder), PASS_OVER_MS);
    });
    this.#viewer = viewer;
    const title = el("h2", {}, el("a", { href: address(["ladders", ladder]) }, ladder));
    fill(this.element, el("header", {}, title, viewer.link), viewer.element);
  }
}

/**
 * @param {Ladder} ladder
 * @param {Game} game
 * @param {Leaderboard} board
 */
function ladderCard(ladder, game, board) {
  return el("li", { class: "panel card", "data-key": ladder.name },
    el("header", {},
      emblem(game.name),
      el("div", {},
        el("h3", {}, el("a", { href: address(["ladders", ladder.name]) }, ladder.name)),
        el("p", { class: "note" }, game.summary))),
    board.total === 0
      ? el("p", { class: "podium note" }, "Nobody is ranked yet.")
      : el("ol", { class: "podium" }, board.entries.map((entry) => el("li",
        { class: entry.provisional && "provisional" },
        el("span", { class: "note" }, entry.rank),
        el("span", { class: "name" }, entry.bot),
        entry.provisional && badge("provisional"),
        el("b", {}, rating(entry.rating, SCALES[board.scale]))))),
    el("footer", { class: "note" },
      [count(board.total, "bot"), ladder.fixed_level ? "one fixed level" : count(ladder.seats, "seat")].join(" · "),
      closingBadge(ladder)));
}

/** @param {HTMLElement} page */
export async function show(page) {
  setTitle();
  const gameOf = await getGames();
  /** @type {{ladder: Ladder, board: Leaderboard}[]} */
  let watchable = [];
  const featured = new FeaturedLadder();
  const top = el("div");
  const latest = el("div");
  const cards = el("ul", { class: "cards" });

  async function refreshMatches() {
    const [live, recent] =
      await Promise.all([getMatches({ live: "true", limit: MOST_LIVE }), getMatches({ limit: SEARCHED_MATCHES })]);
    /** @param {Match} match */
    const isWatchable = (match) => watchable.some(({ ladder }) => ladder.name === match.ladder);
    featured.choose(live.filter(isWatchable), recent.filter(isWatchable),
      watchable.filter(({ board }) => board.total > 0).map(({ ladder }) => ladder.name));
    const running = live.length < MOST_LIVE ? count(live.length, "match is", "matches are") : "Many matches are";
    update(top, heading({
      title: "Live now",
      below: live.length > 0 ? `${running} being played.` : "No match is being played at this moment.",
    }));
    const ended = recent.filter(({ id }) => !live.some((match) => match.id === id));
    const listed = [...live, ...ended].slice(0, LISTED_MATCHES);
    update(latest, listed.length > 0
      ? matchList(listed, { withLadder: true })
      : emptyState("No match yet", "Ranked matches are listed here as they begin."));
  }

  async function refreshLadders() {
    const all = await Promise.all((await getLadders()).map(async (ladder) =>
      ({ ladder, board: await getLeaderboard(ladder.name, { limit: PODIUM }) })));
    watchable = all.filter(({ ladder }) => !isSealed(ladder));
    update(cards, all.map(({ ladder, board }) => ladderCard(ladder, gameOf(ladder), board)));
  }

  await poll(refreshLadders, LADDERS_REFRESH_MS);
  await poll(refreshMatches);
  fill(page,
    top,
    el("div", { class: "columns even-heights" }, featured.element, panel("Latest matches", latest)),
    el("h2", { id: "ladders", class: "section-title" }, "Ladders"),
    cards);
}
