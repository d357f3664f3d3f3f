// All that is known of one match, from its live stream and then its replay.

import { sentence } from "../parts/format.js";
import { Reel } from "./reel.js";

/** @import { Match } from "../types.js" */
/** @import { Mistake, News, Replay } from "./types.js" */

export const MOST_LIVE_VIEWS = 6000;
const PAR_WITHHELD = "The best play is not shown until the ladder closes.";

export class Footage {
  /** @type {Match} */
  match;
  running = true;
  run = new Reel([], MOST_LIVE_VIEWS);
  par = new Reel([]);
  /** @type {Mistake[]} */
  mistakes = [];
  /** Says what is missing, and why. */
  remark = "";
  onChange = () => {};

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
  }

  /** @param {News} news */
  takeNews({ views = [], ended }) {
    for (const view of views) this.run.add(view);
    if (ended) {
      this.match = ended;
      this.running = false;
    }
    this.onChange();
  }

  /** @param {Replay} replay Without views, those seen live are kept. */
  takeReplay(replay) {
    this.match = replay.match ?? this.match;
    this.running = false;
    if (replay.views?.length) this.run = new Reel(replay.views);
    this.par = new Reel(replay.par_views ?? []);
    this.mistakes = replay.mistakes ?? [];
    this.remark = replay.withheld ? sentence(replay.withheld) : replay.par_withheld ? PAR_WITHHELD : "";
    this.onChange();
  }
}
