// A ladder's matches beside its standings, for an unattended display.

import { address } from "../api/addresses.js";
import { SCALES } from "../parts/format.js";
import { becomeProjector, invitation } from "../parts/projection.js";
import { getGames, getLadder, getLeaderboard, getRound, poll } from "../parts/queries.js";
import { closingBadge, roundNotice } from "../parts/rounds.js";
import { drawStandings, orderOf } from "../parts/standings.js";
import { update } from "../parts/update.js";
import { heading, note, panel, setTitle } from "../parts/widgets.js";
import { followLadder } from "../playback/watch.js";
import { el, fill } from "../viewer/dom.js";
import { count } from "../viewer/format.js";

const ROWS = 12;
const PAGE_MS = 10_000;

/**
 * The leaderboard's offset. The first page alternates with each later page in turn, so that every bot is shown.
 * @param {number} turn From 0.
 * @param {number} total
 */
function offsetAt(turn, total) {
  const laterPages = Math.ceil(total / ROWS) - 1;
  return turn % 2 === 0 || laterPages < 1 ? 0 : ROWS * (1 + (((turn - 1) / 2) % laterPages));
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 */
export async function show(page, names) {
  const [{ name }, gameOf] = await Promise.all([getLadder(names.ladder), getGames()]);
  setTitle("Projector", name);
  const [top, closing, standings] = [el("div"), el("div"), el("div", { class: "rows-that-fit" })];
  const [tally, order] = [note(), note()];
  const began = performance.now();
  let total = 0;

  async function refresh() {
    const offset = offsetAt(Math.floor((performance.now() - began) / PAGE_MS), total);
    const round = await getRound(name);
    const { ladder } = round;
    const board = await getLeaderboard(name, { round: round.number, offset, limit: ROWS });
    total = board.total;
    update(top, heading({
      game: ladder.game,
      title: name,
      below: [gameOf(ladder).summary, " ", closingBadge(ladder)],
      actions: [invitation(ladder.closed ? "Follow at" : "Join at", address(["ladders", name]))],
    }));
    update(closing, roundNotice(round));
    update(tally, ladder.round > 1 && `Round ${ladder.round} · `, count(total, "bot"));
    update(order, total > 0 && orderOf(round, SCALES[board.scale]));
    if (offset === 0 || board.entries.length > 0) drawStandings(standings, ladder, board);
  }

  await poll(refresh);
  becomeProjector();
  fill(page, top, el("div", { class: "columns" },
    el("div", { class: "panel feature" }, followLadder(name).element),
    panel(["Standings", tally], closing, standings, order)));
}
