// What the pages say of a tournament, apart from its bracket.

import { botPage, tournamentPage } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { count, number } from "../viewer/format.js";
import { heatCard } from "./bracket.js";
import { badge, notice, panel, table, timeLabel } from "./widgets.js";

/** @import { Heat, Stage, Tournament } from "../api/types.js" */
/** @import { Look } from "./bracket.js" */

/** @type {Record<string, string>} */
export const FORMATS = {
  FORMAT_KNOCKOUT: "Knock-out",
  FORMAT_DOUBLE_KNOCKOUT: "Double knock-out",
  FORMAT_ROUND_ROBIN: "Round robin",
  FORMAT_SWISS: "Swiss",
};

/** @param {Tournament} tournament */
export function hasBracket({ format }) {
  return format.endsWith("KNOCKOUT");
}

/** @param {Tournament} tournament */
export function termsOf({ format, best_of: levels, entries }) {
  return `${FORMATS[format]}${entries.length > 0 ? ` of ${count(entries.length, "bot")}` : ""}, best of ${levels}`;
}

/** @param {Tournament} tournament */
export function tournamentBadge({ finished, staged }) {
  return finished ? badge("finished", "good") : badge(staged ? "staged" : "under way", "accent");
}

/**
 * @param {Tournament} tournament
 * @returns {{stage: Stage, heat: Heat}[]} In the order in which they are shown.
 */
export function heatsOf({ stages }) {
  return stages.flatMap((stage) => stage.heats.map((heat) => ({ stage, heat })));
}

/** @param {Tournament} tournament */
export function matchesOf(tournament) {
  return heatsOf(tournament).flatMap(({ heat }) => heat.match_ids);
}

/** @param {{stage: Stage, heat: Heat}} meeting */
export function nameOfHeat({ stage, heat }) {
  return `${stage.name}: ${heat.players.map(({ bot }) => bot).join(" vs ")}`;
}

/**
 * Says who has won, or which heat of a staged tournament is next.
 * @param {Tournament} tournament
 */
export function tournamentNotice(tournament) {
  const { finished, staged, entries } = tournament;
  if (finished) {
    /** @param {number} place */
    const at = (place) => entries.filter(({ rank }) => rank === place).map(({ bot }) => bot).join(" and ");
    return notice("good", `${at(1)} has won.`, at(2) && `Second: ${at(2)}.`);
  }
  const next = staged && heatsOf(tournament).find(({ heat }) => !heat.decided);
  return next ? notice("accent", "Next.", nameOfHeat(next)) : null;
}

/**
 * @param {Tournament} tournament
 * @param {{offset?: number, limit?: number}} [part] By default all of them.
 */
export function placesTable(tournament, { offset = 0, limit = Infinity } = {}) {
  const { ladder, entries } = tournament;
  const title = hasBracket(tournament) ? "Heats won" : "Points";
  return table("standings", [["#", "rank"], ["Bot"], [title, "figure rating"], ["Matches", "figure"]],
    entries.slice(offset, offset + limit).map(({ bot, rank, rating, matches }) => ({
      key: bot,
      cells: [
        rank > 0 && el("span", { class: `place-${rank}` }, rank),
        el("div", { class: "named" }, el("a", { href: botPage(ladder, bot) }, bot)),
        number(Number(rating.toFixed(2))),
        number(matches),
      ],
    })));
}

/**
 * @param {Stage} stage
 * @param {Look} look
 */
export function stageHeats({ heats }, look) {
  return el("ol", { class: "heats" }, heats.map((heat) => el("li", {}, heatCard(heat, look))));
}

/**
 * @param {Tournament[]} tournaments
 * @returns {HTMLElement | null} Null if there are none.
 */
export function tournamentsPanel(tournaments) {
  if (tournaments.length === 0) return null;
  return panel("Tournaments", el("ul", { class: "rows" }, tournaments.map((tournament) =>
    el("li", { "data-key": tournament.name }, el("a", { href: tournamentPage(tournament) },
      el("span", { class: "row-text" },
        el("span", { class: "entrant stands" },
          el("span", { class: "name" }, tournament.name), " ", tournamentBadge(tournament)),
        el("span", { class: "note" }, termsOf(tournament))),
      timeLabel(tournament.created))))));
}
