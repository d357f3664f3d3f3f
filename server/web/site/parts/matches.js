// Lists of matches.

import { address, numberIn, showAddress, thisPage } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { count, enumWords, hasScore, isVoid, number, scoreOf } from "../viewer/format.js";
import { poll, runWithErrorBanner, searchMatches } from "./queries.js";
import { update } from "./update.js";
import { badge, emblem, emptyState, panel, timeLabel } from "./widgets.js";

/** @import { Match, SeatResult } from "../viewer/types.js" */

const FIRST_MATCHES = 8;
// The most that one request gives. Beyond it, a link leads to older matches.
const MOST_MATCHES = 1000;
// A list is refreshed after this long for each of its rows.
const REFRESH_MS_PER_ROW = 20;
const OUTCOMES = ["FINISHED", "LOST", "ILLEGAL_MOVE", "TIMEOUT", "CRASHED", "OUT_OF_MEMORY", "DISCONNECTED", "VOID"];

/** @param {SeatResult} seat */
export function outcomeBadge({ outcome }) {
  return badge(enumWords(outcome), outcome === "OUTCOME_FINISHED" ? "good" : outcome === "OUTCOME_VOID" ? "" : "bad");
}

/**
 * @param {Match} match
 * @param {SeatResult} seat
 * @param {string} [bot] The bot to highlight; by default the winner.
 */
function seatSummary(match, seat, bot) {
  const isHighlighted = bot ? seat.bot === bot : seat.rank <= 1 && !isVoid(match);
  const isOver = Boolean(match.ended);
  return el("span", { class: isHighlighted ? "entrant stands" : "entrant" },
    el("span", { class: "name" }, seat.bot), " ",
    isOver && hasScore(match, seat) && el("b", {}, number(scoreOf(seat))), " ",
    isOver && seat.outcome !== "OUTCOME_FINISHED" && outcomeBadge(seat));
}

/**
 * @param {Match[]} matches
 * @param {{bot?: string, withLadder?: boolean}} [options]
 */
export function matchList(matches, { bot, withLadder } = {}) {
  return el("ul", { class: "rows" }, matches.map((match) => {
    const details = [
      withLadder && match.ladder,
      match.par && `par ${number(scoreOf(match.par))}`,
      !withLadder && count(match.frames, "frame"),
    ];
    return el("li", { "data-key": match.id },
      el("a", { href: address(["matches", match.id]) },
        withLadder && emblem(match.game),
        el("span", { class: "row-text" },
          el("span", { class: "entrants" },
            match.seats.toSorted((a, b) => a.rank - b.rank).map((seat) => seatSummary(match, seat, bot))),
          el("span", { class: "note" }, details.filter(Boolean).join(" · "))),
        match.ended ? timeLabel(match.ended) : badge("live", "live")));
  }));
}

/**
 * A panel of a round's matches that refreshes itself. Its filter, its length and its start are kept in the address.
 * @param {() => {ladder: string, round: number, bot?: string}} getSubject
 */
export async function recentMatches(getSubject) {
  const query = new URLSearchParams(location.search);
  let limit = Math.min(numberIn(query, "matches") || FIRST_MATCHES, MOST_MATCHES);
  let before = /^\d+$/.exec(query.get("before") ?? "")?.[0];
  let dueAt = 0;
  let requests = 0;
  const list = el("div");
  const pager = el("nav", { class: "pager", "aria-label": "Pages of matches" });
  const more = el("button", { class: "more", onclick: showMore }, "Show more");
  const filter = el("select", { "aria-label": "Outcome", onchange: changeFilter },
    el("option", { value: "" }, "any outcome"),
    OUTCOMES.map((name) => el("option",
      { value: `OUTCOME_${name}`, selected: name === query.get("outcome")?.toUpperCase() },
      enumWords(`OUTCOME_${name}`))));

  function changeFilter() {
    before = undefined;
    change({ outcome: filter.value.replace("OUTCOME_", "").toLowerCase(), before });
  }

  function showMore() {
    limit = Math.min(limit * 3, MOST_MATCHES);
    change({ matches: limit });
  }

  /** @param {Parameters<typeof thisPage>[0]} changes */
  function change(changes) {
    showAddress(thisPage(changes));
    dueAt = 0;
    runWithErrorBanner(refresh);
  }

  async function refresh() {
    if (performance.now() < dueAt) return;
    const request = ++requests;
    const { ladder, ...subject } = getSubject();
    const { matches, next_page_token: next } =
      await searchMatches(ladder, { ...subject, outcome: filter.value, limit, page_token: before });
    if (request !== requests) return;
    dueAt = performance.now() + matches.length * REFRESH_MS_PER_ROW;
    more.hidden = !next || limit === MOST_MATCHES;
    update(pager,
      before && el("a", { href: thisPage({ before: "" }) }, "Newest matches"),
      next !== "" && more.hidden && el("a", { href: thisPage({ before: next }) }, "Older matches"));
    if (matches.length > 0) update(list, matchList(matches, subject));
    else if (filter.value) update(list, emptyState("No such match", "None has ended that way in this round."));
    else update(list, emptyState("No match in this round", "Each ranked match is listed here as it ends."));
  }

  await poll(refresh);
  return panel(["Recent matches", filter], list, more, pager);
}
