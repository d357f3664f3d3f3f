// A tournament on a projector. A staged one plays each match that the organiser shows, and then its result.

import { tournamentPage } from "../api/addresses.js";
import { bracket } from "../parts/bracket.js";
import { becomeProjector, invitation } from "../parts/projection.js";
import { getLadder, getTournament, poll } from "../parts/queries.js";
import { hasBracket, placesTable, stageHeats, termsOf, tournamentNotice } from "../parts/tournaments.js";
import { update } from "../parts/update.js";
import { heading, panel, setTitle } from "../parts/widgets.js";
import { Showings } from "../playback/showings.js";
import { el, fill } from "../viewer/dom.js";

/** @import { Heat, Ladder, Stage, Tournament } from "../api/types.js" */

const FOLLOW_MS = 1000;
const ROWS = 12;
const PAGE_MS = 10_000;
// The letters of a bracket are between these sizes, in rem.
const [SMALLEST, LARGEST, SIZE_STEP] = [0.55, 1.6, 0.05];
const MOST_PAST_HEATS = 8;
const MOST_PAST_STAGES = 8;

/**
 * @param {Tournament} tournament
 * @returns {Stage} The one with the match that was shown last, or else the newest.
 */
function currentStage({ stages, showing }) {
  /** @param {Heat} heat */
  const isShowing = (heat) => heat.match_ids.includes(showing[showing.length - 1]);
  return stages.find(({ heats }) => heats.some(isShowing)) ?? stages[stages.length - 1];
}

/**
 * @param {Tournament} tournament
 * @param {Ladder} ladder
 */
function results(tournament, ladder) {
  const { stages, entries, finished, showing: latest } = tournament;
  const current = currentStage(tournament);
  if (hasBracket(tournament)) {
    /** @param {Stage} stage One that is over makes room, if it is large or long ago. */
    const isLeftOut = (stage) => stage !== current && stage.heats.every(({ decided }) => decided) &&
      (stage.heats.length > MOST_PAST_HEATS || stages.indexOf(stage) < stages.length - MOST_PAST_STAGES);
    return panel("Bracket", el("div", { class: "fitted" }, bracket(tournament, ladder.seats, { latest, isLeftOut })));
  }
  const offset = ROWS * (Math.floor(performance.now() / PAGE_MS) % Math.ceil(entries.length / ROWS));
  return el("div", { class: "columns" },
    panel(current.name, el("div", { class: "fitted" }, stageHeats(current, { latest }))),
    panel(finished ? "Places" : "Table",
      el("div", { class: "rows-that-fit" }, placesTable(tournament, { offset, limit: ROWS }))));
}

/** @param {HTMLElement} holder Its heats get the largest letters that fit. If none do, it scrolls to the action. */
function fit(holder) {
  const box = holder.querySelector(".fitted");
  if (!box) return;
  const overflows = () => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  for (let size = LARGEST; size >= SMALLEST; size -= SIZE_STEP) {
    holder.style.setProperty("--fitted", `${size}rem`);
    if (!overflows()) return;
  }
  (box.querySelector(".latest") ?? box.querySelector(".open"))?.scrollIntoView({ block: "center", inline: "center" });
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 */
export async function show(page, names) {
  const ladder = await getLadder(names.ladder);
  const first = await getTournament(ladder.name, names.name);
  const board = el("div", { class: "stack tournament-board" });
  const showings = new Showings(first, ladder.seats, (tournament) => {
    const before = board.textContent;
    update(board, tournament && [tournamentNotice(tournament), results(tournament, ladder)]);
    if (board.textContent !== before) fit(board);
  });
  setTitle("Projector", first.name, ladder.name);
  becomeProjector();
  addEventListener("resize", () => fit(board));
  fill(page, heading({
    game: ladder.game,
    title: first.name,
    below: `${ladder.name} · ${termsOf(first)}`,
    actions: [invitation("Follow at", tournamentPage(first))],
  }), showings.element, board);
  await poll(async () => showings.follow(await getTournament(ladder.name, first.name)), FOLLOW_MS);
}
