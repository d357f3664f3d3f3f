// A ladder's matches beside its standings, for a screen that nobody tends.

import { el, fill, update } from "../dom.js";
import { address } from "../parts/addresses.js";
import { closingProgress, stageBadge } from "../parts/closing.js";
import { count } from "../parts/format.js";
import { getGames, getLadder, getLeaderboard, keepFresh } from "../parts/queries.js";
import { drawStandings } from "../parts/standings.js";
import { heading, panel, setTitle } from "../parts/widgets.js";
import { followLadder } from "../viewer/viewer.js";

const ROWS = 12;
const PAGE_MS = 10_000;

/**
 * The leaders, and in every other turn the next page of the rest, so that all get to see their names.
 * @param {number} turn From 0.
 * @param {number} total
 */
function offsetAt(turn, total) {
  const laterPages = Math.ceil(total / ROWS) - 1;
  return turn % 2 === 0 || laterPages < 1 ? 0 : ROWS * (1 + (((turn - 1) / 2) % laterPages));
}

function keepScreenAwake() {
  // Browsers offer this only with TLS or on loopback, and may refuse.
  const request = () => navigator.wakeLock?.request().catch(() => {});
  request();
  document.addEventListener("visibilitychange", request);
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 */
export async function show(page, names) {
  const [{ name }, games] = await Promise.all([getLadder(names.ladder), getGames()]);
  setTitle("Projector", name);
  const [top, closing, standings] = [el("div"), el("div"), el("div")];
  const tally = el("p", { class: "note" });
  const began = performance.now();
  let total = 0;

  async function refresh() {
    const offset = offsetAt(Math.floor((performance.now() - began) / PAGE_MS), total);
    const [ladder, board] = await Promise.all([getLadder(name), getLeaderboard(name, { offset, limit: ROWS })]);
    total = board.total;
    const href = address(["ladders", name]);
    update(top, heading({
      game: ladder.game,
      title: name,
      below: [games[ladder.game].summary, " ", stageBadge(ladder)],
      actions: [el("p", { class: "invitation" }, el("span", { class: "note" }, ladder.closed ? "Follow at" : "Join at"),
        el("a", { href }, location.host + href))],
    }));
    update(closing, closingProgress(ladder));
    update(tally, count(total, "bot"));
    if (offset === 0 || board.entries.length > 0) drawStandings(standings, ladder, board);
  }

  await keepFresh(refresh);
  document.documentElement.classList.add("projector");
  fill(page, top, el("div", { class: "columns" },
    el("div", { class: "panel feature" }, followLadder(name).element),
    panel(["Standings", tally], closing, standings)));
  keepScreenAwake();
}
