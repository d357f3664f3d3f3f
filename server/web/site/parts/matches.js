// Lists of matches.

import { address } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { count, enumWords, hasScore, number, scoreOf } from "../viewer/format.js";
import { getMatches, poll, runWithErrorBanner } from "./queries.js";
import { update } from "./update.js";
import { badge, emblem, emptyState, panel, timeLabel } from "./widgets.js";

/** @import { Match, SeatResult } from "../viewer/types.js" */

const FIRST_MATCHES = 8;
const MOST_MATCHES = 200;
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
  const isHighlighted = bot ? seat.bot === bot : seat.rank <= 1;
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
 * A panel of recent matches that refreshes itself, with a filter by outcome.
 * @param {{ladder: string, bot?: string}} subject
 */
export async function recentMatches(subject) {
  let limit = FIRST_MATCHES;
  const list = el("div");
  const more = el("button", { class: "more", onclick: showMore }, "Show more");
  const filter = el("select", { "aria-label": "Outcome", onchange: () => runWithErrorBanner(refresh) },
    el("option", { value: "" }, "any outcome"),
    OUTCOMES.map((name) => el("option", { value: `OUTCOME_${name}` }, enumWords(`OUTCOME_${name}`))));

  function showMore() {
    limit = Math.min(limit * 3, MOST_MATCHES);
    runWithErrorBanner(refresh);
  }

  async function refresh() {
    const asked = { outcome: filter.value, limit: limit + 1 };
    const matches = await getMatches({ ...subject, ...asked });
    if (asked.outcome !== filter.value || asked.limit !== limit + 1) return;
    more.hidden = matches.length <= limit || limit === MOST_MATCHES;
    if (matches.length > 0) update(list, matchList(matches.slice(0, limit), subject));
    else if (filter.value) update(list, emptyState("No such match", "None has ended that way."));
    else update(list, emptyState("No match yet", "Each ranked match is listed here as it ends."));
  }

  await poll(refresh);
  return panel(["Recent matches", filter], list, more);
}
