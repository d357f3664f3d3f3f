// The visitor's uploads: a list, and one of them in full.

import { address, api, botPage, showAddress } from "../api/addresses.js";
import { get, hasStatus, post } from "../api/requests.js";
import { withoutEscapes } from "../viewer/bot_log.js";
import { el, fill } from "../viewer/dom.js";
import { count, enumWords, number, sentence } from "../viewer/format.js";
import { absoluteTime, messageOf, rating, SCALES } from "./format.js";
import { LogPanel } from "./log_panel.js";
import { openAtEnd } from "./logs.js";
import { getLadders, getLeaderboard, poll, runWithErrorBanner, searchMatches } from "./queries.js";
import { update } from "./update.js";
import { badge, emptyState, figures, note, panel, timeLabel } from "./widgets.js";

/** @import { Ladder, Leaderboard, Submission } from "../api/types.js" */

const LISTED = 50;
const LOGGED_MATCHES = 50;

/** @typedef {[tone: Parameters<typeof badge>[1], step: number, meaning: string]} Stage */

/** @type {Record<string, Stage>} */
const STATES = {
  STATE_QUEUED: ["accent", 0, "It is waiting for its turn to be built."],
  STATE_BUILDING: ["accent", 1, "It is being built, and then tried in an unranked match."],
  STATE_FAILED: ["bad", 1, "It did not build, or could not play. The version before it, if any, stays ranked."],
  STATE_ACTIVE: ["good", 2, "It is built, and plays whenever the ladder needs a match of it."],
  STATE_REPLACED: ["", 3, "Another version plays in its place."],
  STATE_WITHDRAWN: ["", 3, "The organiser has withdrawn this bot."],
  STATE_STOPPED: ["", 3, "Its ladder has closed, and it plays no more."],
};

/**
 * @param {Submission} submission
 * @param {Ladder | undefined} ladder
 * @returns {string} A key of STATES. The server calls an upload active even when nothing is left for it to play.
 */
function stateOf({ state, enters }, ladder) {
  const hasMatchesAhead = ladder && (!ladder.closed || (enters && !ladder.retired && !ladder.closing_round?.frozen));
  return state === "STATE_ACTIVE" && !hasMatchesAhead ? "STATE_STOPPED" : state;
}

/**
 * @param {Submission} submission
 * @param {Ladder | undefined} ladder
 */
export function stateBadge(submission, ladder) {
  const state = stateOf(submission, ladder);
  return badge(submission.on_trial ? "on trial" : enumWords(state), STATES[state][0]);
}

/** @param {Submission} submission A compiler's first error matters most, but a failed trial's last words. */
export function buildLog({ id, state, note: trouble, build_log: text }) {
  if (!text.trim()) return note("The build printed nothing.");
  const log = el("pre", { class: "log", tabindex: 0, "data-key": id }, withoutEscapes(text));
  return state === "STATE_FAILED" && trouble ? openAtEnd(log) : log;
}

/**
 * Explains when and why this upload enters the closing round.
 * @param {Submission} entry
 * @param {Ladder} ladder
 */
function entryNote({ picked }, ladder) {
  const { closing_round: closing, extended_until: extension } = ladder;
  const [closed, closes] = extension ? [false, extension] : [ladder.closed, ladder.closes];
  if (closing) return `It ${closing.frozen ? "was" : "is"} your entry in the closing round.`;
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
  const [tone, step, meaning] = STATES[stateOf(submission, ladderInfo)];
  // The note on a closed ladder would only say so again.
  const remark = stateOf(submission, ladderInfo) === "STATE_STOPPED" && ladderInfo && !ladderInfo.retired
    ? ""
    : submission.note;
  const scale = board && SCALES[board.scale];
  return [
    el("header", {}, el("h2", {}, `${bot} on ${ladder}`), stateBadge(submission, ladderInfo)),
    note(`Version ${submission.id} · ${submission.language} · ${absoluteTime(submission.created)}`),
    step < 3 && el("ol", { class: `track ${tone}`, "aria-hidden": "true" },
      ["Queued", "Building", "Playing"].map((name, index) => el("li", { class: index <= step && "reached" }, name))),
    el("p", { role: "status" }, meaning, remark && ` ${sentence(remark)}`),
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
    step > 0 && submission.state !== "STATE_BUILDING" && buildLog(submission),
  ];
}

export class Submissions {
  /** @type {Submission[]} The newest uploads. */
  all = [];
  /** @type {Submission | undefined} */
  shown;
  /** @type {Ladder[]} */
  ladders = [];
  /** Called after each refresh. */
  onChange = () => {};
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
    showAddress(address(["enter"], { submission: id }));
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
      if (!hasStatus(error, 404)) throw error;
    });
    this.ladders = await getLadders({ with_retired: "true" });
    const ladder = shown && this.#ladderOf(shown);
    const [board, played] = shown && ladder ? await Promise.all([
      shown.standing && getLeaderboard(ladder.name, { limit: 1 }),
      searchMatches(ladder.name, { bot: shown.bot, version: shown.id, limit: LOGGED_MATCHES }),
    ]) : [];
    if (selected !== this.#selected) return;
    this.all = submissions;
    this.shown = shown;
    this.#listPanel.hidden = submissions.length === 0;
    update(this.#list, submissions.map((submission) => this.#row(submission)));
    if (shown) {
      update(this.#detail, progressOf(shown, ladder, board, this.#act));
      this.#logPanel.setMatches(shown, played?.matches ?? [], Boolean(ladder?.fixed_level));
    } else {
      update(this.#detail, id
        ? emptyState("Not one of your uploads", "You are signed in, but the upload in this link does not exist, " +
          "or belongs to another account.")
        : emptyState("No upload yet", "Its build, its rank and its logs will be shown here."));
      this.#logPanel.element.hidden = true;
    }
    this.onChange();
  };

  /** @param {Submission} submission */
  #ladderOf({ ladder }) {
    return this.ladders.find(({ name }) => name === ladder);
  }

  /** @param {Submission} submission */
  #row(submission) {
    const { id, bot, ladder, language, matches } = submission;
    return el("li", { "data-key": id },
      el("a", { href: address(["enter"], { submission: id }), "aria-current": id === this.shown?.id && "true" },
        el("span", { class: "row-text" },
          el("span", { class: "entrant stands" }, el("span", { class: "name" }, bot), " ",
            stateBadge(submission, this.#ladderOf(submission)), " ",
            submission.enters && badge("your entry", "accent")),
          el("span", { class: "note" }, [ladder, language, count(matches, "match", "matches")].join(" · "))),
        timeLabel(submission.created)));
  }
}
