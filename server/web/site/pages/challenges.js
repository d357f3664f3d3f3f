// The visitor's challenges on a ladder: unranked matches against uploads of their choice.

import { address, api, showAddress, thisPage } from "../api/addresses.js";
import { get, hasStatus } from "../api/requests.js";
import { SavedAccount } from "../parts/account.js";
import { newTokenPanel, signInPanels } from "../parts/account_panels.js";
import { ChallengeForm } from "../parts/challenge_form.js";
import { absoluteTime } from "../parts/format.js";
import { takesChallenges, takesUploads } from "../parts/joining.js";
import { matchList } from "../parts/matches.js";
import { getLadder, getLeaderboard, poll, runWithErrorBanner } from "../parts/queries.js";
import { update } from "../parts/update.js";
import { badge, emptyState, heading, note, notice, panel, setTitle, table, timeLabel } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";
import { count, hasScore, number, scoreOf, sentence } from "../viewer/format.js";

/** @import { Challenge, Ladder, Submission } from "../api/types.js" */

const BOTS_REFRESH_MS = 10_000;
const MOST_UPLOADS = 1000;
const MOST_RANKED = 5000;

/** @param {Challenge} challenge */
function titleOf({ bots: [own, ...rivals] }) {
  return `${own} vs ${rivals.join(", ")}`;
}

/** @param {Challenge} challenge */
function stateBadge({ planned, played, stuck }) {
  if (played === planned) return badge("finished", "good");
  return stuck ? badge("stuck", "bad") : badge(`${number(played)} of ${number(planned)}`, "accent");
}

/** @param {Challenge} challenge With at least one match. */
function totals({ bots, matches }) {
  const isSolo = matches[0].seats.length === 1;
  const seats = matches.flatMap((match) => match.seats.map((seat) => ({ match, seat })));
  return table("", [["Bot"], ["Played", "figure"], [isSolo ? "Finished" : "First", "figure"], ["Mean score", "figure"]],
    bots.map((bot) => {
      const taken = seats.filter(({ seat }) => seat.bot === bot);
      const scores = taken.filter(({ match, seat }) => hasScore(match, seat)).map(({ seat }) => scoreOf(seat));
      const good = taken.filter(({ seat }) => (isSolo ? seat.outcome === "OUTCOME_FINISHED" : seat.rank === 1));
      const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
      return {
        key: bot,
        cells: [el("span", { class: "name" }, bot), taken.length, good.length,
          scores.length > 0 ? number(Number(mean.toFixed(1))) : "none"],
      };
    }));
}

/** @param {Challenge} challenge */
function progressOf(challenge) {
  const { planned, played, stuck, matches, bots } = challenge;
  return [
    el("header", {}, el("h2", { class: "name" }, titleOf(challenge)), stateBadge(challenge)),
    el("p", { role: "status" }, `${number(played)} of ${count(planned, "match", "matches")} played.`),
    played < planned && el("progress", { max: planned, value: played, "aria-label": "Matches played" }),
    stuck ? notice("bad", "It cannot get on.", sentence(stuck)) : null,
    matches.length > 0 && totals(challenge),
    matches.length > 0 && matchList(matches, { bot: bots[0] }),
    note(`Begun ${absoluteTime(challenge.created)}.`),
  ];
}

/**
 * @param {Challenge[]} challenges
 * @param {string | undefined} shown
 */
function listPanel(challenges, shown) {
  return panel("Your challenges", el("ul", { class: "rows" }, challenges.map((challenge) =>
    el("li", { "data-key": challenge.id },
      el("a", { href: thisPage({ challenge: challenge.id }), "aria-current": challenge.id === shown && "true" },
        el("span", { class: "row-text" }, el("span", { class: "entrant stands" },
          el("span", { class: "name" }, titleOf(challenge)), " ", stateBadge(challenge))),
        timeLabel(challenge.created))))));
}

/**
 * @param {HTMLElement} holder Gets the challenge that the address names, or else the newest, and the list.
 * @param {string} ladder
 * @param {string} token
 */
async function drawChallenges(holder, ladder, token) {
  const { search } = location;
  /** @type {{challenges: Challenge[]}} */
  const { challenges } = await get(api(["ladders", ladder, "challenges"]), { token });
  const id = new URLSearchParams(search).get("challenge") || challenges.at(0)?.id;
  /** @type {Challenge | undefined} */
  const shown = id && await get(api(["challenges", id]), { token }).catch((error) => {
    if (!hasStatus(error, 404)) throw error;
  });
  if (search !== location.search) return;
  const missing = id
    ? emptyState("Not one of your challenges", "Only the account that started a challenge can see it.")
    : emptyState("No challenge yet", "Its matches will be shown here.");
  update(holder,
    el("section", { class: "panel", "aria-label": "This challenge" }, shown ? progressOf(shown) : missing),
    challenges.length > 0 && listPanel(challenges, id));
}

/**
 * @param {Ladder} ladder
 * @param {string} token
 * @param {string | null} rival
 * @param {(challenge: Challenge) => Promise<void>} onStarted
 */
async function startPanel(ladder, token, rival, onStarted) {
  const { name } = ladder;
  if (!takesChallenges(ladder)) return panel("New challenge", emptyState(`${name} takes no challenges`));
  const form = new ChallengeForm(name, token, rival, onStarted);
  const noUpload = emptyState("You have no upload that can play here",
    takesUploads(ladder) && el("a", { href: address(["enter"], { ladder: name }) }, "Enter a bot first."));
  await poll(async () => {
    /** @type {{submissions: Submission[]}} */
    const { submissions } = await get(api(["submissions"], { ladder: name, limit: MOST_UPLOADS }), { token });
    const { entries } = await getLeaderboard(name, { limit: MOST_RANKED });
    const own = submissions.filter(({ state }) => state === "STATE_ACTIVE")
      .sort((a, b) => Number(b.enters) - Number(a.enters));
    form.setBots(own.map(({ bot }) => bot), entries.filter(({ entry }) => entry === "ENTRY_UPLOAD"));
    form.element.hidden = own.length === 0;
    noUpload.hidden = own.length > 0;
  }, BOTS_REFRESH_MS);
  return panel("New challenge", form.element, noUpload);
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const [ladder, saved] = await Promise.all([getLadder(names.ladder), SavedAccount.open()]);
  const { name } = ladder;
  setTitle("Challenges", name);
  const top = heading({
    game: ladder.game,
    above: el("a", { href: address(["ladders", name]) }, name),
    title: "Challenges",
    below: "Play your upload against others. These matches do not count for the standings.",
  });
  const account = await saved.read();
  if (!account) return fill(page, top, signInPanels(saved));

  const challenges = el("div", { class: "stack" });
  const refresh = () => drawChallenges(challenges, name, account.token);
  await poll(refresh);
  const start = await startPanel(ladder, account.token, query.get("rival"), async ({ id }) => {
    showAddress(thisPage({ challenge: id }));
    await runWithErrorBanner(refresh);
    challenges.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  fill(page, top, account.isNew && newTokenPanel(saved, account),
    el("div", { class: "columns side-first" }, start, challenges));
}
