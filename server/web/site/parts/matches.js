// Lists of matches.

import { el, update } from "../dom.js";
import { address } from "./addresses.js";
import { count, enumWords, hasScore, number } from "./format.js";
import { attempt, getMatches, keepFresh } from "./queries.js";
import { badge, emblem, empty, panel, when } from "./widgets.js";

/** @import { Match, SeatResult } from "../types.js" */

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
 * @param {string} [bot] The one to stand out. By default it is the winner.
 */
function seatSummary(match, seat, bot) {
  const stands = bot ? seat.bot === bot : seat.rank <= 1;
  const isOver = Boolean(match.ended);
  return el("span", { class: stands ? "entrant stands" : "entrant" },
    el("span", { class: "name" }, seat.bot), " ",
    isOver && hasScore(match, seat) && el("b", {}, number(seat.score)), " ",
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
      match.par && `par ${number(match.par.score)}`,
      !withLadder && count(match.frames, "frame"),
    ];
    return el("li", { "data-key": match.id },
      el("a", { href: address(["matches", match.id]) },
        withLadder && emblem(match.game),
        el("span", { class: "row-text" },
          el("span", { class: "entrants" },
            match.seats.toSorted((a, b) => a.rank - b.rank).map((seat) => seatSummary(match, seat, bot))),
          el("span", { class: "note" }, details.filter(Boolean).join(" · "))),
        match.ended ? when(match.ended) : badge("live", "live")));
  }));
}

/**
 * A panel that keeps itself fresh, with a filter by outcome.
 * @param {{ladder: string, bot?: string}} subject
 */
export async function recentMatches(subject) {
  let limit = FIRST_MATCHES;
  const list = el("div");
  const more = el("button", { class: "more", onclick: showMore }, "Show more");
  const filter = el("select", { "aria-label": "Outcome", onchange: () => attempt(refresh) },
    el("option", { value: "" }, "any outcome"),
    OUTCOMES.map((name) => el("option", { value: `OUTCOME_${name}` }, enumWords(`OUTCOME_${name}`))));

  function showMore() {
    limit = Math.min(limit * 3, MOST_MATCHES);
    attempt(refresh);
  }

  async function refresh() {
    const asked = { outcome: filter.value, limit: limit + 1 };
    const matches = await getMatches({ ...subject, ...asked });
    if (asked.outcome !== filter.value || asked.limit !== limit + 1) return;
    more.hidden = matches.length <= limit || limit === MOST_MATCHES;
    if (matches.length > 0) update(list, matchList(matches.slice(0, limit), subject));
    else if (filter.value) update(list, empty("No such match", "None has ended that way."));
    else update(list, empty("No match yet", "Each ranked match is listed here as it ends."));
  }

  await keepFresh(refresh);
  return panel(["Recent matches", filter], list, more);
}
