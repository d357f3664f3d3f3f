// A tournament: its bracket or table, its matches and its places.

import { address, numberIn, thisPage, tournamentPage } from "../api/addresses.js";
import { bracket } from "../parts/bracket.js";
import { absoluteTime } from "../parts/format.js";
import { getLadder, getTournament, poll } from "../parts/queries.js";
import {
  hasBracket, placesTable, stageHeats, termsOf, tournamentBadge, tournamentNotice,
} from "../parts/tournaments.js";
import { update } from "../parts/update.js";
import { heading, note, panel, setTitle } from "../parts/widgets.js";
import { el } from "../viewer/dom.js";

/** @import { Ladder, Tournament } from "../api/types.js" */

// With more heats than this, a table's stages are shown one at a time.
const MOST_HEATS = 120;

/** @param {Tournament} tournament */
function legend({ staged, finished }) {
  return note("A bot's seed is before its name. Its points come after it: one for each rival beaten in a match, " +
    "and half for a tie.", staged && !finished && " Each result is secret until the organiser shows it.");
}

/**
 * @param {Tournament} tournament A round robin or a Swiss one.
 * @param {number} asked A stage, from 1; by default the newest.
 */
function heatsPanel(tournament, asked) {
  const { stages, showing } = tournament;
  const isPaged = stages.flatMap(({ heats }) => heats).length > MOST_HEATS;
  const at = Math.min(asked || stages.length, stages.length);
  const pager = el("nav", { class: "pager", "aria-label": "Stages" },
    at > 1 && el("a", { href: thisPage({ stage: at - 1 }) }, "Earlier"),
    el("strong", {}, `Stage ${at} of ${stages.length}`),
    at < stages.length && el("a", { href: thisPage({ stage: at + 1 }) }, "Later"));
  return panel(["Heats", isPaged ? pager : note("newest first")],
    (isPaged ? [stages[at - 1]] : stages.toReversed()).flatMap((stage) =>
      [el("h3", {}, stage.name), stageHeats(stage, { withLinks: true, latest: showing })]),
    legend(tournament));
}

/**
 * @param {Tournament} tournament
 * @param {Ladder} ladder
 * @param {number} stage
 */
function results(tournament, ladder, stage) {
  const { finished, showing } = tournament;
  const places = panel(finished ? "Places" : "Table", placesTable(tournament));
  if (!hasBracket(tournament)) return el("div", { class: "columns side-first" }, places, heatsPanel(tournament, stage));
  return [
    panel("Bracket", bracket(tournament, ladder.seats, { withLinks: true, latest: showing }), legend(tournament)),
    finished && places,
  ];
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const ladder = await getLadder(names.ladder);
  await poll(async () => {
    const tournament = await getTournament(ladder.name, names.name);
    setTitle(tournament.name, ladder.name);
    update(page,
      heading({
        game: ladder.game,
        above: el("a", { href: address(["ladders", ladder.name]) }, ladder.name),
        title: tournament.name,
        below: [`${termsOf(tournament)}, begun ${absoluteTime(tournament.created)} `, tournamentBadge(tournament)],
        actions: [el("a", { class: "button", href: tournamentPage(tournament, "projector") }, "Projector")],
      }),
      tournamentNotice(tournament),
      results(tournament, ladder, numberIn(query, "stage")));
  });
}
