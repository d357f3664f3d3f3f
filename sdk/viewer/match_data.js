// One match's result, views and mistakes, filled from its live stream and then from its replay.

import { BotLog } from "./bot_log.js";
import { sentence } from "./format.js";
import { ViewBuffer } from "./view_buffer.js";

/** @import { LiveUpdate, LogEntry, Match, Mistake, Replay } from "./types.js" */

export const MOST_LIVE_VIEWS = 6000;
const PAR_WITHHELD = "The best play is not shown until the ladder closes.";

export class MatchData {
  /** @type {Match} */
  match;
  running = true;
  run = new ViewBuffer([], MOST_LIVE_VIEWS);
  par = new ViewBuffer([]);
  /** @type {Mistake[]} */
  mistakes = [];
  /** @type {BotLog[]} Those that the visitor may see. */
  logs = [];
  /** Tells the visitor which views are withheld, and why. */
  remark = "";
  /** Why a running match's views are not arriving; empty while they are. */
  trouble = "";
  /** @type {number | undefined} How many frames a running match will have, if that is known. */
  plannedFrames;
  onChange = () => {};

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  /** The member of each view, frame and move that is the game's own. */
  get field() {
    return this.match.game_version ? "text" : this.match.game;
  }

  /** @param {LiveUpdate} update */
  applyUpdate({ views = [], ended }) {
    for (const view of views) this.run.add(view);
    if (ended) {
      this.match = ended;
      this.running = false;
    }
    this.onChange();
  }

  /** @param {LogEntry[]} entries By seat, and then by frame. */
  applyLog(entries) {
    const bySeat = this.match.seats.map((_, index) => entries.filter(({ seat }) => seat === index));
    this.logs = bySeat.filter((own) => own.length > 0).map((own) => new BotLog(own));
    this.onChange();
  }

  /** @param {string} trouble */
  setTrouble(trouble) {
    this.trouble = trouble;
    this.onChange();
  }

  /** @param {string} reason Ends a match that the server no longer knows, as void. */
  abandon(reason) {
    const ending = { outcome: "OUTCOME_VOID", reason, frame: this.run.last };
    this.applyUpdate({ ended: { ...this.match, seats: this.match.seats.map((seat) => ({ ...seat, ...ending })) } });
  }

  /** @param {Replay} replay If it has no views, the live views are kept. */
  applyReplay(replay) {
    this.match = replay.match ?? this.match;
    this.running = false;
    if (replay.views?.length) this.run = new ViewBuffer(replay.views);
    this.par = new ViewBuffer(replay.par_views ?? []);
    this.mistakes = replay.mistakes ?? [];
    this.remark = replay.withheld ? sentence(replay.withheld) : replay.par_withheld ? PAR_WITHHELD : "";
    this.onChange();
  }
}
