// The visitor's uploads: a list, and one of them in full.

import { address, api, botPage } from "../api/addresses.js";
import { ApiError, get, post } from "../api/requests.js";
import { el, fill } from "../viewer/dom.js";
import { count, enumWords, number, scoreOf, sentence } from "../viewer/format.js";
import { absoluteTime, messageOf, rating, SCALES } from "./format.js";
import { logByFrame } from "./logs.js";
import { outcomeBadge } from "./matches.js";
import { getLadders, getLeaderboard, getMatches, poll, runWithErrorBanner } from "./queries.js";
import { update } from "./update.js";
import { badge, emptyState, figures, note, panel, timeLabel } from "./widgets.js";

/** @import { Ladder, Leaderboard, Submission } from "../api/types.js" */
/** @import { Match, SeatResult } from "../viewer/types.js" */

const LISTED = 50;
const SEARCHED_MATCHES = 50;

/** @type {Record<string, [tone: Parameters<typeof badge>[1], step: number, meaning: string]>} */
const STATES = {
  STATE_QUEUED: ["accent", 0, "It is waiting for its turn to be built."],
  STATE_BUILDING: ["accent", 1, "It is being built, and then tried in an unranked match."],
  STATE_FAILED: ["bad", 1, "It did not build, or could not play. The version before it, if any, stays ranked."],
  STATE_ACTIVE: ["good", 2, "It is built, and plays whenever the ladder needs a match of it."],
  STATE_REPLACED: ["", 3, "Another version plays in its place."],
  STATE_WITHDRAWN: ["", 3, "The organiser has withdrawn this bot."],
};

/** @param {Submission} submission */
function stateBadge({ state, on_trial: onTrial }) {
  return badge(onTrial ? "on trial" : enumWords(state), STATES[state][0]);
}

/**
 * Explains when and why this upload enters the closing round.
 * @param {Submission} entry
 * @param {Ladder} ladder
 */
function entryNote({ picked }, { closing_round: closing, closed, closes }) {
  if (closing) return "It is your entry in the closing round.";
  const time = closes ? `at ${absoluteTime(closes)}` : "when the organiser closes the ladder";
  return `It will enter the closing round ${closed ? "once the last uploads have been tried" : time}, ` +
    `as ${picked ? "you have picked it" : "your best-ranked bot"}.`;
}

/**
 * @param {Submission} submission
 * @param {Ladder} ladder
 * @returns {[label: string, path: string][]} The owner's possible actions, each with the path to post to.
 */
function actionsFor({ id, bot, state, picked }, { name, closed, fixed_level: isFixed }) {
  if (closed) return [];
  if (state === "STATE_REPLACED") return [["Go back to this version", api(["submissions", id, "restore"])]];
  if (state !== "STATE_ACTIVE" || isFixed) return [];
  return picked
    ? [["Enter my best-ranked bot instead", api(["ladders", name, "pick"])]]
    : [["Pick it for the closing round", api(["ladders", name, "pick"], { bot })]];
}

/**
 * @param {Submission} submission
 * @param {Ladder | undefined} ladderInfo The submission's ladder, if it still exists.
 * @param {Leaderboard | undefined} board Given if the submission has a standing.
 * @param {(path: string) => void} act
 */
function progressOf(submission, ladderInfo, board, act) {
  const { standing, ladder, bot } = submission;
  const [tone, step, meaning] = STATES[submission.state];
  const scale = board && SCALES[board.scale];
  return [
    el("header", {}, el("h2", {}, `${bot} on ${ladder}`), stateBadge(submission)),
    note(`Version ${submission.id} · ${submission.language} · ${absoluteTime(submission.created)}`),
    step < 3 && el("ol", { class: `track ${tone}`, "aria-hidden": "true" },
      ["Queued", "Building", "Playing"].map((name, index) => el("li", { class: index <= step && "reached" }, name))),
    el("p", { role: "status" }, meaning, submission.note && ` ${sentence(submission.note)}`),
    ladderInfo && submission.enters && el("p", {}, entryNote(submission, ladderInfo)),
    standing && scale && figures([
      ["Rank", standing.rank || "none", standing.rank > 0 && `of ${number(board.total)}`],
      [scale.title, rating(standing.rating, scale), standing.provisional && "provisional"],
      ["Matches", number(submission.matches)],
    ]),
    el("div", { class: "actions" },
      standing && el("a", { class: "button", href: address(["ladders", ladder]) }, "Leaderboard"),
      standing && el("a", { class: "button", href: botPage(ladder, bot) }, "The bot's page"),
      ladderInfo && actionsFor(submission, ladderInfo).map(([label, path]) =>
        el("button", { "data-key": path, onclick: () => act(path) }, label))),
    step > 0 && submission.state !== "STATE_BUILDING" && el("h3", {}, "Build log"),
    step > 0 && submission.state !== "STATE_BUILDING" && (submission.build_log.trim()
      ? el("pre", { class: "log", tabindex: 0 }, submission.build_log)
      : note("The build printed nothing.")),
  ];
}

/** A panel with a menu of a submission's matches, and the selected match's standard error. */
class LogPanel {
  #token;
  /** @type {Map<string, {match: Match, seat: SeatResult}>} By the match's id. */
  #played = new Map();
  #picker = el("select", { "aria-label": "Match", onchange: () => this.#read() });
  #body = el("div", { class: "stack" });
  element = panel(["Standard error", this.#picker], this.#body);

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
  }

  /**
   * @param {Submission} submission
   * @param {Match[]} matches The matches of the submission's bot, newest first.
   */
  setMatches(submission, matches) {
    const picked = this.#played.get(this.#picker.value);
    const played = matches.flatMap((match) =>
      match.seats.filter(({ version }) => version === submission.id).slice(0, 1).map((seat) => ({ match, seat })));
    const kept = picked?.seat.version === submission.id ? picked : undefined;
    this.#played = new Map([...played, ...(kept ? [kept] : [])].map((each) => [each.match.id, each]));
    this.element.hidden = this.#played.size === 0;
    update(this.#picker, [...this.#played.values()].map(({ match, seat }) =>
      el("option", { value: match.id, "data-key": match.id },
        `${enumWords(seat.outcome)}, score ${number(scoreOf(seat))} · ${match.id}`)));
    const first = kept ?? played.find(({ seat }) => seat.outcome !== "OUTCOME_FINISHED") ?? played.at(0);
    if (!first || (kept && this.#picker.value === first.match.id)) return;
    this.#picker.value = first.match.id;
    this.#read();
  }

  async #read() {
    const picked = this.#played.get(this.#picker.value);
    if (!picked) return;
    const { match, seat } = picked;
    const log = await logByFrame(match, this.#token).catch((error) => note(messageOf(error)));
    if (this.#picker.value !== match.id) return;
    fill(this.#body,
      el("p", {}, outcomeBadge(seat), ` Frame ${number(seat.frame)}. `, seat.reason && `${sentence(seat.reason)} `,
        el("a", { href: address(["matches", match.id]) }, "Watch this match")),
      log);
  }
}

export class Submissions {
  /** @type {Submission[]} The newest uploads. */
  all = [];
  /** @type {Submission | undefined} */
  shown;
  element;

  #token;
  /** Why the last action was refused. */
  #refusal = el("p", { class: "refusal", role: "alert" });
  #selected;
  #logPanel;
  #detail = el("section", { class: "panel", "aria-label": "This upload" });
  #list = el("ul", { class: "rows" });
  #listPanel = panel("Your uploads", this.#list);

  /**
   * @param {string} token
   * @param {string | null} selected The id of the upload to show; by default the newest.
   */
  constructor(token, selected) {
    this.#token = token;
    this.#selected = selected;
    this.#logPanel = new LogPanel(token);
    this.element = el("div", { class: "stack" }, this.#detail, this.#refusal, this.#logPanel.element, this.#listPanel);
  }

  /** Loads the uploads, and keeps refreshing them. */
  follow() {
    return poll(this.#refresh);
  }

  /** @param {string} id */
  async select(id) {
    this.#selected = id;
    history.replaceState(null, "", address(["enter"], { submission: id }));
    await runWithErrorBanner(this.#refresh);
    this.#detail.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} path */
  #act = async (path) => {
    fill(this.#refusal);
    await post(path, {}, { token: this.#token }).catch((error) => fill(this.#refusal, messageOf(error)));
    await runWithErrorBanner(this.#refresh);
  };

  #refresh = async () => {
    const selected = this.#selected;
    const token = this.#token;
    /** @type {{submissions: Submission[]}} */
    const { submissions } = await get(api(["submissions"], { limit: LISTED }), { token });
    const id = selected ?? submissions.at(0)?.id;
    /** @type {Submission | undefined} */
    const shown = id && await get(api(["submissions", id]), { token }).catch((error) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      throw new Error("That upload does not exist, or belongs to another account.");
    });
    const ladder = (await getLadders({ with_retired: "true" })).find(({ name }) => name === shown?.ladder);
    const [board, matches] = shown ? await Promise.all([
      shown.standing && getLeaderboard(shown.ladder, { limit: 1 }),
      getMatches({ ladder: ladder?.name, bot: shown.bot, limit: SEARCHED_MATCHES }),
    ]) : [];
    if (selected !== this.#selected) return;
    this.all = submissions;
    this.shown = shown;
    this.#listPanel.hidden = submissions.length === 0;
    update(this.#list, submissions.map((submission) => this.#row(submission)));
    if (shown && matches) {
      update(this.#detail, progressOf(shown, ladder, board, this.#act));
      this.#logPanel.setMatches(shown, matches);
    } else {
      update(this.#detail, emptyState("No upload yet", "Its build, its rank and its logs will be shown here."));
      this.#logPanel.element.hidden = true;
    }
  };

  /** @param {Submission} submission */
  #row(submission) {
    const { id, bot, ladder, language, matches } = submission;
    return el("li", { "data-key": id },
      el("a", { href: address(["enter"], { submission: id }), "aria-current": id === this.shown?.id && "true" },
        el("span", { class: "row-text" },
          el("span", { class: "entrant stands" }, el("span", { class: "name" }, bot), " ", stateBadge(submission), " ",
            submission.enters && badge("your entry", "accent")),
          el("span", { class: "note" }, [ladder, language, count(matches, "match", "matches")].join(" · "))),
        timeLabel(submission.created)));
  }
}
