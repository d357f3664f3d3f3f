// A card for each seat, and one for par: score, think time and how it ended.

import { el, setText } from "./dom.js";
import { enumWords, hasScore, number, scoreIn, scoreOf } from "./format.js";

/** @import { MatchData } from "./match_data.js" */
/** @import { AnyRenderer, SeatResult } from "./types.js" */

const PLACES = ["1st", "2nd", "3rd"];

/** @param {number} ms */
function formatThinkTime(ms) {
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms.toFixed(ms >= 100 ? 0 : ms >= 10 ? 1 : 2)} ms`;
}

class Card {
  #score = el("span", { class: "viewer-score" });
  #facts = el("span", { class: "viewer-facts" });
  #think = el("span", { class: "viewer-think" });
  #ending = el("span", { class: "viewer-ending" });

  /**
   * @param {string} name
   * @param {string} colour
   */
  constructor(name, colour) {
    const title = el("span", { class: "viewer-name" }, name);
    const parts = [title, this.#score, this.#facts, this.#think, this.#ending];
    this.element = el("li", { class: "viewer-seat" }, ...parts);
    this.element.style.setProperty("--seat", colour);
  }

  /** @param {{score?: number, facts: string, think?: string, ending?: string, bad?: boolean}} state */
  update({ score, facts, think = "", ending = "", bad = false }) {
    setText(this.#score, score === undefined ? "" : number(score));
    setText(this.#facts, facts);
    setText(this.#think, think);
    setText(this.#ending, ending);
    this.#ending.classList.toggle("viewer-bad", bad);
  }
}

/**
 * @param {SeatResult} seat
 * @param {boolean} withRank Whether to include the seat's rank.
 */
function describeEnding({ outcome, reason, rank }, withRank) {
  const place = withRank && rank > 0 ? `${PLACES[rank - 1] ?? `${rank}th`}, ` : "";
  return `${place}${enumWords(outcome)}${reason && `: ${reason}`}`;
}

export class SeatCards {
  #matchData;
  #renderer;
  #cards;
  #parCard;
  #longestThinkMs;

  /**
   * Make new cards whenever the match's result or replay arrives.
   * @param {MatchData} matchData
   * @param {AnyRenderer} renderer
   */
  constructor(matchData, renderer) {
    const { match, run, par, running } = matchData;
    this.#matchData = matchData;
    this.#renderer = renderer;
    this.#cards = match.seats.map(({ bot }, seat) => new Card(bot, `var(--seat-${seat})`));
    this.#longestThinkMs = match.seats.map((_, seat) => (running ? 0 : run.longestThinkMs(seat)));
    if (par.length > 0) this.#parCard = new Card(match.par?.optimal ? "Par (optimal)" : "Par", "var(--ghost)");
    const cards = this.#parCard ? [...this.#cards, this.#parCard] : this.#cards;
    this.element = el("ul", { class: "viewer-seats" }, ...cards.map((card) => card.element));
  }

  /** @param {number} frame */
  update(frame) {
    const { match, run, par, running, field } = this.#matchData;
    const view = run.length > 0 ? run.viewAt(frame) : undefined;
    const over = !running && frame >= run.last;
    match.seats.forEach((seat, index) => {
      const ended = seat.outcome !== "OUTCOME_UNSPECIFIED" && (over || frame >= seat.frame);
      const finalScore = hasScore(match, seat) ? scoreOf(seat) : undefined;
      this.#cards[index].update({
        score: over ? finalScore : view && scoreIn(view, index),
        facts: view ? this.#renderer.describe(view[field], index) : "",
        think: this.#describeThinking(index, view?.think_ms[index] ?? 0),
        ending: ended ? describeEnding(seat, over && match.seats.length > 1) : "",
        bad: seat.outcome !== "OUTCOME_FINISHED",
      });
    });
    if (!this.#parCard) return;
    const parView = par.viewAt(frame);
    this.#parCard.update({
      score: scoreIn(parView, 0),
      facts: this.#renderer.describe(parView[field], 0),
      think: `ends with ${number(scoreIn(par.viewAt(par.last), 0))} in frame ${number(par.last)}`,
    });
  }

  /**
   * @param {number} seat
   * @param {number} ms
   */
  #describeThinking(seat, ms) {
    const longestThinkMs = this.#longestThinkMs[seat];
    if (longestThinkMs === 0) return ms > 0 ? `thought ${formatThinkTime(ms)}` : "";
    return `thought ${formatThinkTime(ms)}, max ${formatThinkTime(longestThinkMs)}`;
  }
}
