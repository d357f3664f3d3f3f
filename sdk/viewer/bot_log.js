// What one seat's bot logged, by frame: its words, and the shapes that it drew.

import { readShapes } from "./shapes.js";

/** @import { Shape } from "./shapes.js" */
/** @import { LogEntry } from "./types.js" */

const DRAWING = /^\[DRAW\](.*)\n?/gm;

// A terminal's sequences: colours and cursor moves, titles and links, and the short ones.
// eslint-disable-next-line no-control-regex
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;

/** @param {string} text */
export function withoutEscapes(text) {
  return text.replace(ESCAPES, "");
}

/** @param {string} json One shape, or a list of them. */
function parseShapes(json) {
  try {
    return [JSON.parse(json)].flat();
  } catch {
    return undefined;
  }
}

/** @param {string} text An entry's. A drawing that cannot be read stays in it, so that its author sees why. */
export function wordsOf(text) {
  return withoutEscapes(text.replace(DRAWING, (line, json) => (parseShapes(json) ? "" : line))).trimEnd();
}

export class BotLog {
  #entries;
  /** The shapes that have an id, and those of the last entry, after #applied entries. @type {Map<unknown, Shape>} */
  #kept = new Map();
  /** @type {Shape[]} */
  #passing = [];
  #applied = 0;

  /** @param {LogEntry[]} entries One seat's, in order. */
  constructor(entries) {
    this.#entries = entries;
    this.seat = entries[0].seat;
    this.draws = entries.some(({ text }) => text.includes("[DRAW]"));
  }

  /**
   * @param {number} frame
   * @returns {LogEntry | undefined} The last up to that frame that has words.
   */
  entryUpTo(frame) {
    return this.#entries.findLast((entry) => entry.frame <= frame && /^(?!\[DRAW\].*[}\]]\s*$)./m.test(entry.text));
  }

  /**
   * @param {number} frame
   * @returns {Shape[]} Those of that frame. One with an id stays until another has that id.
   */
  shapesAt(frame) {
    if (this.#entries[this.#applied - 1]?.frame > frame) {
      this.#kept.clear();
      this.#applied = 0;
    }
    while (this.#entries[this.#applied]?.frame <= frame) this.#apply(this.#entries[this.#applied++]);
    // Texts come last, so that no fill hides them.
    const kept = [...this.#kept.values()].sort((a, b) => Number(a.kind === "text") - Number(b.kind === "text"));
    return this.#entries[this.#applied - 1]?.frame === frame ? [...kept, ...this.#passing] : kept;
  }

  /** @param {LogEntry} entry */
  #apply({ text }) {
    this.#passing = [];
    for (const given of [...text.matchAll(DRAWING)].flatMap(([, json]) => parseShapes(json) ?? [])) {
      const [shape] = readShapes([{ color: `seat${this.seat}`, ...given }]);
      if (given?.id === undefined) this.#passing.push(...(shape ? [shape] : []));
      else if (shape) this.#kept.set(given.id, shape);
      else this.#kept.delete(given.id);
    }
  }
}
