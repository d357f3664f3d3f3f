// A ladder's tournaments: starting one, and showing a staged one's results. Nothing here gives a result away.

import { api, tournamentPage } from "../api/addresses.js";
import { field } from "../parts/forms.js";
import { FORMATS, heatsOf, matchesOf, nameOfHeat, termsOf, tournamentBadge } from "../parts/tournaments.js";
import { emptyState, note, notice, panel } from "../parts/widgets.js";
import { el } from "../viewer/dom.js";
import { count, sentence } from "../viewer/format.js";
import { call, read } from "./calls.js";
import { actionButton, input } from "./dialog.js";

/** @import { Ladder, Tournament } from "../api/types.js" */
/** @import { Question } from "./dialog.js" */

const EXTENTS = [
  ["EXTENT_MATCH", "the next match"],
  ["EXTENT_HEAT", "the heat"],
  ["EXTENT_STAGE", "the stage"],
  ["EXTENT_ALL", "everything"],
];

/**
 * @param {string} ladder
 * @returns {Question}
 */
function start(ladder) {
  const name = input("name");
  const format = el("select", { id: "format" },
    Object.entries(FORMATS).map(([value, words]) => el("option", { value }, words)));
  const top = input("top", { type: "number", min: 2, required: false });
  const levels = input("levels", { type: "number", min: 1, max: 99, value: 3 });
  const staged = el("input", { type: "checkbox" });
  return {
    title: `Start a tournament on ${ladder}`,
    text: "The ladder's entrants are seeded by their rank. A tournament cannot be stopped or deleted.",
    fields: [
      field("Name", name, "Letters, digits, '.', '_' and '-'."),
      field("Format", format),
      field("Entrants", top, "So many from the top of the leaderboard. Left empty, all take part."),
      field("Best of", levels, "The levels of a heat. Each is played from every seat."),
      el("label", {}, staged, " Staged: keep each result secret until I show it"),
    ],
    button: "Start",
    async send() {
      await call("StartTournament", {
        ladder, name: name.value.trim(), format: format.value, top: Number(top.value), best_of: Number(levels.value),
        staged: staged.checked,
      });
      return [];
    },
  };
}

/**
 * @param {Tournament} tournament
 * @param {string} extent
 * @param {string} words
 * @returns {Question}
 */
function showing({ ladder, name }, extent, words) {
  return {
    title: `Show ${words} of ${name}?`,
    text: "Everyone can then see the result, and the projector plays the replay. This cannot be undone.",
    button: "Show",
    isGrave: extent === "EXTENT_ALL",
    send: () => call("Show", { ladder, name, extent }).then(() => []),
  };
}

/** @param {Tournament} listed One that is not finished, as far as the public knows. */
async function progressOf(listed) {
  const { ladder, name, staged } = listed;
  /** @type {Tournament} */
  const whole = await call("GetTournament", { ladder, name });
  const stuck = whole.stuck ? notice("bad", "It is stuck.", sentence(whole.stuck)) : null;
  if (!staged) return [stuck, note(`${count(matchesOf(whole).length, "match", "matches")} played.`)];
  /** @type {Tournament} */
  const shown = await read(api(["ladders", ladder, "tournaments", name]));
  const next = heatsOf(shown).find(({ heat }) => !heat.decided);
  return [
    stuck,
    el("p", { role: "status" }, next && `Next is ${nameOfHeat(next)}, match ${next.heat.match_ids.length + 1}.`),
    note(`${count(matchesOf(shown).length, "match", "matches")} shown. `,
      whole.finished ? "All have been played." : "More are being played."),
    el("div", { class: "actions" }, EXTENTS.map(([extent, words]) =>
      actionButton(`Show ${words}`, () => showing(listed, extent, words), name))),
  ];
}

/** @param {Ladder} ladder */
export async function tournamentsPanel({ name, retired }) {
  /** @type {{tournaments: Tournament[]}} */
  const { tournaments } = await read(api(["ladders", name, "tournaments"]));
  const items = await Promise.all(tournaments.map(async (tournament) =>
    el("div", { class: "stack staged-item", "data-key": tournament.name },
      el("p", {}, el("a", { href: tournamentPage(tournament) }, el("strong", {}, tournament.name)), " ",
        tournamentBadge(tournament), " ", termsOf(tournament), " · ",
        el("a", { href: tournamentPage(tournament, "projector"), target: "_blank" }, "Projector")),
      tournament.finished ? null : await progressOf(tournament))));
  return panel(["Tournaments", !retired && actionButton("Start a tournament", () => start(name))],
    items.length > 0 ? items : emptyState("There are none yet"));
}
