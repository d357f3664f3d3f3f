// A menu of an upload's matches, with the selected match's standard error.

import { address } from "../api/addresses.js";
import { el, fill } from "../viewer/dom.js";
import { enumWords, hasScore, number, scoreOf, sentence } from "../viewer/format.js";
import { messageOf } from "./format.js";
import { getLog, logByFrame } from "./logs.js";
import { outcomeBadge } from "./matches.js";
import { update } from "./update.js";
import { note, panel } from "./widgets.js";

/** @import { Submission } from "../api/types.js" */
/** @import { Match, SeatResult } from "../viewer/types.js" */

export class LogPanel {
  #token;
  #isOnFixedLevel = false;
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
   * @param {Match[]} matches The submission's matches, newest first.
   * @param {boolean} isOnFixedLevel
   */
  setMatches(submission, matches, isOnFixedLevel) {
    this.#isOnFixedLevel = isOnFixedLevel;
    const picked = this.#played.get(this.#picker.value);
    const played = matches.flatMap((match) =>
      match.seats.filter(({ version }) => version === submission.id).slice(0, 1).map((seat) => ({ match, seat })));
    const kept = picked?.seat.version === submission.id ? picked : undefined;
    this.#played = new Map([...played, ...(kept ? [kept] : [])].map((each) => [each.match.id, each]));
    this.element.hidden = this.#played.size === 0;
    update(this.#picker, [...this.#played.values()].map(({ match, seat }) =>
      el("option", { value: match.id, "data-key": match.id },
        enumWords(seat.outcome), hasScore(match, seat) && `, score ${number(scoreOf(seat))}`, ` · ${match.id}`)));
    const first = kept ?? played.find(({ seat }) => seat.outcome !== "OUTCOME_FINISHED") ?? played.at(0);
    if (!first || (kept && this.#picker.value === first.match.id)) return;
    this.#picker.value = first.match.id;
    this.#read();
  }

  async #read() {
    const picked = this.#played.get(this.#picker.value);
    if (!picked) return;
    const { match, seat } = picked;
    // A closing round withholds a record along with its seed, and pruning takes a record along with its logs.
    let hasReplay = match.seed !== undefined || this.#isOnFixedLevel;
    const log = await getLog(match, this.#token).then((entries) => logByFrame(match, entries), (error) => {
      hasReplay = false;
      return note(messageOf(error));
    });
    if (this.#picker.value !== match.id) return;
    fill(this.#body,
      el("p", {}, outcomeBadge(seat), ` Frame ${number(seat.frame)}. `, seat.reason && `${sentence(seat.reason)} `,
        el("a", { href: address(["matches", match.id]) }, hasReplay ? "Watch this match" : "Open this match")),
      log);
  }
}
