// The front page: live matches, and the ladders.

import { address } from "../api/addresses.js";
import { closingBadge } from "../parts/closing.js";
import { rating, SCALES } from "../parts/format.js";
import { matchList } from "../parts/matches.js";
import { getGames, getLadders, getLeaderboard, getMatches, poll } from "../parts/queries.js";
import { update } from "../parts/update.js";
import { badge, emblem, emptyState, heading, panel, setTitle } from "../parts/widgets.js";
import { followLadder } from "../playback/watch.js";
import { el, fill } from "../viewer/dom.js";
import { count } from "../viewer/format.js";

/** @import { Game, Ladder, Leaderboard } from "../api/types.js" */
/** @import { Match } from "../viewer/types.js" */

const LISTED_MATCHES = 7;
const MOST_LIVE = 50;
const PODIUM = 3;
const LADDERS_REFRESH_MS = 10_000;
// How long a ladder stays featured after its last live match.
const LINGER_MS = 15_000;

/** The front page's viewer. It changes ladder only when its own has no live match and another has one. */
class FeaturedLadder {
  element = el("section", { class: "panel feature", "aria-label": "On screen" },
    emptyState("The arena is quiet", "The first match will be shown here. ", el("a", { href: "/enter" }, "Enter a bot"),
      ", or pick a ladder below."));
  #ladder = "";
  #liveAt = 0;
  /** @type {{destroy(): void} | undefined} */
  #viewer;

  /**
   * @param {Match[]} live
   * @param {Match[]} recent Only matches of ladders that still exist.
   */
  choose(live, recent) {
    if (live.some(({ ladder }) => ladder === this.#ladder)) this.#liveAt = Date.now();
    // The oldest live match is the least likely to be a very short one.
    const match = live.at(-1) ?? (this.#ladder ? undefined : recent.at(0));
    if (!match || Date.now() - this.#liveAt < LINGER_MS) return;
    this.#ladder = match.ladder;
    if (live.length > 0) this.#liveAt = Date.now();
    this.#viewer?.destroy();
    const viewer = followLadder(match.ladder);
    this.#viewer = viewer;
    const title = el("h2", {}, el("a", { href: address(["ladders", match.ladder]) }, match.ladder));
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
  const [gameOf, ladders] = await Promise.all([getGames(), getLadders()]);
  const featured = new FeaturedLadder();
  const top = el("div");
  const latest = el("div");
  const cards = el("ul", { class: "cards" });

  async function refreshMatches() {
    const [live, recent] =
      await Promise.all([getMatches({ live: "true", limit: MOST_LIVE }), getMatches({ limit: LISTED_MATCHES })]);
    featured.choose(live, recent.filter((match) => ladders.some(({ name }) => name === match.ladder)));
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
    update(cards, await Promise.all((await getLadders()).map(async (ladder) =>
      ladderCard(ladder, gameOf(ladder), await getLeaderboard(ladder.name, { limit: PODIUM })))));
  }

  await Promise.all([poll(refreshMatches), poll(refreshLadders, LADDERS_REFRESH_MS)]);
  fill(page,
    top,
    el("div", { class: "columns even-heights" }, featured.element, panel("Latest matches", latest)),
    el("h2", { id: "ladders", class: "section-title" }, "Ladders"),
    cards);
}
