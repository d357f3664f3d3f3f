// The form that starts a challenge.

import { api } from "../api/addresses.js";
import { post } from "../api/requests.js";
import { el } from "../viewer/dom.js";
import { field, form } from "./forms.js";
import { update } from "./update.js";
import { note } from "./widgets.js";

/** @import { Challenge, Standing } from "../api/types.js" */

const MOST_RIVALS = 7;
const MOST_MATCHES = 100;
const MOST_LISTED = 50;

export class ChallengeForm {
  #bot = el("select", { id: "bot", onchange: () => this.#draw() });
  #search = el("input", { id: "search", type: "search", autocomplete: "off", oninput: () => this.#draw() });
  #choices = el("div", { class: "choices", role: "group", "aria-label": "Rivals" });
  #tally = el("p", { class: "note", role: "status" });
  #matches = el("input", { id: "matches", type: "number", min: 1, max: MOST_MATCHES });
  /** @type {Set<string>} */
  #picked = new Set();
  /** @type {string[]} */
  #own = [];
  /** @type {Standing[]} */
  #uploads = [];
  #suggested;

  /**
   * @param {string} ladder
   * @param {string} token
   * @param {string | null} suggested A bot to start with: as the challenger if it is the visitor's, or as a rival.
   * @param {(challenge: Challenge) => Promise<void>} onStarted
   */
  constructor(ladder, token, suggested, onStarted) {
    this.#suggested = suggested;
    if (suggested) this.#picked.add(suggested);
    this.element = form([
      field("Your upload", this.#bot),
      field("Find a rival", this.#search),
      this.#choices,
      this.#tally,
      field("Matches", this.#matches, "Left empty, your bot plays once from each seat."),
    ], el("button", { class: "primary" }, "Start the challenge"), async () => {
      const rivals = this.#rivals;
      if (rivals.length === 0 || rivals.length > MOST_RIVALS) throw new Error(`Pick 1 to ${MOST_RIVALS} rivals.`);
      const query = { bot: this.#bot.value, rivals: rivals.join(","), matches: this.#matches.value };
      await onStarted(await post(api(["ladders", ladder, "challenges"], query), {}, { token }));
    });
  }

  /**
   * @param {string[]} own The names of the visitor's uploads that can play.
   * @param {Standing[]} uploads Those on the leaderboard.
   */
  setBots(own, uploads) {
    const first = this.#own.length === 0 && own.find((name) => name === this.#suggested);
    [this.#own, this.#uploads] = [own, uploads];
    update(this.#bot, own.map((name) => el("option", { "data-key": name }, name)));
    if (first) {
      this.#bot.value = first;
      this.#picked.delete(first);
    }
    this.#draw();
  }

  get #rivals() {
    return [...this.#picked].filter((name) => name !== this.#bot.value);
  }

  #draw() {
    const ranks = new Map(this.#uploads.map(({ bot, rank }) => [bot, rank]));
    const typed = this.#search.value.trim();
    const known = [...new Set([...ranks.keys(), ...this.#own, ...this.#picked])];
    const found = known.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
    // An upload that has no result yet is on no leaderboard, and can be challenged all the same.
    const offered = (found.length === 0 && typed ? [typed] : found).filter((name) => name !== this.#bot.value);
    update(this.#choices,
      offered.filter((name, index) => index < MOST_LISTED || this.#picked.has(name)).map((name) =>
        el("label", { "data-key": name },
          el("input", { type: "checkbox", checked: this.#picked.has(name), onchange: () => this.#toggle(name) }),
          el("span", { class: "name" }, name),
          el("span", { class: "note" }, ranks.has(name) ? `rank ${ranks.get(name)}` : "not ranked"))),
      offered.length === 0 && note("No other upload is ranked. Type a rival's name above."),
      offered.length > MOST_LISTED && note("Type a name to find the others."));
    const rivals = this.#rivals;
    update(this.#tally, rivals.length > 0 ? `Against ${rivals.join(", ")}.` : `Pick up to ${MOST_RIVALS} rivals.`);
  }

  /** @param {string} name */
  #toggle(name) {
    if (!this.#picked.delete(name)) this.#picked.add(name);
    this.#draw();
  }
}
