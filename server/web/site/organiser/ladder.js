// The organiser's view of one ladder: its tournaments, its entries, its matches and the decisions so far.

import { address, api } from "../api/addresses.js";
import { correctionsPanel } from "../parts/corrections.js";
import { absoluteTime, rating, SCALES } from "../parts/format.js";
import { findLadder } from "../parts/queries.js";
import { stateBadge } from "../parts/submissions.js";
import { update } from "../parts/update.js";
import { badge, emptyState, note, notice, panel } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";
import { hasScore, isVoid, number, scoreOf, sentence } from "../viewer/format.js";
import { callForAll, follow, read, readLadders } from "./calls.js";
import { actionButton } from "./dialog.js";
import { close, endExtension, extend, replay, rerun, upload, voidMatch, withdraw } from "./ladder_actions.js";
import { accountLink, SearchedList, sheet, viewPage } from "./lists.js";
import { ladderBadges } from "./overview.js";
import { tournamentsPanel } from "./tournaments.js";
import { uploadLink } from "./uploads.js";

/** @import { Ladder, LadderEntry } from "../api/types.js" */
/** @import { Match } from "../viewer/types.js" */

// All entries are fetched each time.
const ENTRIES_REFRESH_MS = 15_000;
const RECENT_MATCHES = 10;
const ENTRY_COLUMNS = ["Account", "Upload", "State", "Uploaded", "Rank", "Rating", "Extension"];

/** @param {Ladder} ladder */
function ladderPanel(ladder) {
  const { name, closes, retired, stuck } = ladder;
  const isOpen = !ladder.closed || Boolean(ladder.extended_until);
  return panel([name, el("span", {}, ladderBadges(ladder))],
    el("p", {}, `${ladder.game}, round ${ladder.round}. `, closes && `The deadline is ${absoluteTime(closes)}. `,
      el("a", { href: address(["ladders", name]) }, "Its public page"), " · ",
      el("a", { href: viewPage("uploads", { ladder: name }) }, "All its uploads")),
    stuck ? notice("bad", "It is stuck.", sentence(stuck)) : null,
    !retired && el("div", { class: "actions" },
      isOpen && closes && actionButton("Extend a deadline", () => extend({ ladders: [name] })),
      actionButton("Upload for an account", () => upload({ ladders: [name] })),
      actionButton("Withdraw a bot", () => withdraw(name)),
      actionButton("Bring a bot back", () => withdraw(name, { undo: true })),
      actionButton("Void a match", voidMatch),
      actionButton("Rerun a match", rerun),
      ladder.closing_round && actionButton("Replay a part", () => replay(name)),
      isOpen && actionButton("Close the ladder", () => close(name))));
}

/**
 * @param {LadderEntry} entry
 * @param {Ladder} ladder
 */
function entryRow({ label, submission, counts, standing, extended_until: until }, ladder) {
  const isExtended = until && ladder.extended_until && Date.parse(until) > Date.now();
  return {
    key: label,
    cells: [
      accountLink(label),
      submission ? uploadLink(submission) : standing && `${standing.bot}, not uploaded`,
      submission && [stateBadge(submission, ladder), " ", !counts && badge("does not count", "bad")],
      submission && absoluteTime(submission.created),
      standing?.rank || null,
      standing && rating(standing.rating, SCALES[ladder.scale]),
      until && [absoluteTime(until), " ",
        isExtended && actionButton("End", () => endExtension(ladder.name, label), `the extension of ${label}`)],
    ],
  };
}

/** @param {Match[]} matches */
function matchesPanel(matches) {
  const rows = matches.map((match) => ({
    key: match.id,
    cells: [
      el("a", { href: address(["matches", match.id]) }, match.seats.map((seat) =>
        (hasScore(match, seat) ? `${seat.bot} ${number(scoreOf(seat))}` : seat.bot)).join(", ")),
      match.ended && absoluteTime(match.ended),
      isVoid(match) ? badge("void") : el("div", { class: "actions" },
        actionButton("Void", () => voidMatch(match.id), match.id),
        actionButton("Rerun", () => rerun(match.id), match.id)),
    ],
  }));
  return panel(["Recent matches", note("For an older one, give its address to the buttons at the top.")],
    rows.length > 0
      ? sheet("Recent matches", [["Match"], ["Ended"], ["Dispute"]], rows)
      : emptyState("There are none yet"));
}

/**
 * @param {HTMLElement} holder
 * @param {URLSearchParams} query
 */
export async function show(holder, query) {
  let ladder = findLadder(await readLadders(), query.get("ladder") ?? "");
  const { name } = ladder;
  const [top, bottom] = [1, 2].map(() => el("div", { class: "stack" }));
  const entries = new SearchedList("Entries", (/** @type {LadderEntry} */ entry) => entryRow(entry, ladder));
  await follow(async () => {
    ladder = findLadder(await readLadders(), name);
    update(top, ladderPanel(ladder), await tournamentsPanel(ladder));
    const { matches } = await read(api(["matches"], { ladder: name, limit: RECENT_MATCHES }));
    const { corrections } = await read(api(["ladders", name, "leaderboard"], { limit: 1 }));
    update(bottom, matchesPanel(matches), correctionsPanel(corrections));
  });
  await follow(async () => {
    /** @type {LadderEntry[]} */
    const all = await callForAll("ListEntries", "entries", { ladder: name });
    /** @param {LadderEntry} entry */
    const placeOf = ({ standing }) => standing?.rank || Number.MAX_SAFE_INTEGER;
    entries.set(ENTRY_COLUMNS.map((title) => [title]), all.sort((a, b) => placeOf(a) - placeOf(b)),
      ({ label, submission, standing }) => [label, submission?.bot, standing?.bot]);
  }, ENTRIES_REFRESH_MS);
  fill(holder, top, entries.element, bottom);
}
