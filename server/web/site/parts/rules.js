// Each built-in game's rules in short, and an own game's as its organiser wrote them.

import { gameFile } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { count } from "../viewer/format.js";
import { fromHtml } from "./markup.js";

/** @import { Game, Rules } from "../api/types.js" */

/** @type {Record<string, (options: Record<string, string>, isFixed: boolean) => string[]>} */
const RULES = {
  frogger: ({ sight, length }, isFixed) => [
    "Each frame the frog hops one cell or stays, while five lanes of traffic move. Touching a vehicle or leaving " +
      "the board ends the run with nothing.",
    "Each crossing scores a point. Touching a corner adds 2.5% for each, and never leaving the middle nine " +
      "columns adds 25%.",
    `The run is over when all the traffic has passed${isFixed ? "" : `, after ${count(Number(length), "frame")}`}.`,
    sight === "all" ? "The bot is given all the traffic at the start." : "The bot sees only what is on the board.",
  ],
  leapfrog: () => [
    "Two teams of frogs face each other on a row of stones, with one stone empty between them.",
    "A frog moves only forwards: onto the empty stone next to it, or over one frog of the other team.",
    "The run is finished when the teams have changed sides, and lost if no frog can move before that.",
  ],
  maze: ({ task }) => [
    "The robot senses only the four sides of its own cell. Each move to the next cell and each quarter turn " +
      "costs a step.",
    task === "race"
      ? "It must get from its corner to the goal. It may explore first and restart twice, and its shortest " +
        "attempt counts."
      : "It must hand in a map of the whole maze. A right map scores the steps taken, and a wrong one loses.",
  ],
  micromouse: () => [
    "Every 20 ms the bot sets the power of two wheels. It knows where it is, and has six range finders.",
    "It has three attempts to reach the middle of a maze that it has not seen. Touching a wall ends an attempt.",
    "The score is the time of the fastest attempt, in milliseconds.",
  ],
  cluclu: () => [
    "One bot steers two players, who never stop once they have set out. They turn only by swinging round a post, " +
      "and bounce back from walls and rubber.",
    "They must swing over holes, and must not run into each other.",
    "The score is the number of ticks until the last ingot is taken.",
  ],
  meanmax: ({ league }) => [
    "Three bots move at once in a round arena. Each steers a reaper, which harvests water while it is on a wreck.",
    ...[
      "A destroyer rams tankers, which turns them into wrecks.",
      "A doof earns rage by its speed, which pays for the destroyer's grenades.",
      "Rage also buys tar, which makes vehicles heavy, and oil, on which nothing brakes or harvests.",
    ].slice(0, Number(league)),
    "The match ends when a bot has 50 water, or after 200 turns. The most water wins.",
  ],
};

/** @type {Record<string, (options: Record<string, string>) => string[]>} The options that another sets aside. */
const IGNORED_OPTIONS = {
  leapfrog: ({ sizes }) => (sizes === "seeded" ? ["left", "right"] : []),
};

/**
 * @param {{game: string, game_version?: string, options: Record<string, string>}} played A match, or a round's rules.
 * @returns {Record<string, string>} Its options, without those that have no effect.
 */
export function optionsInForce({ game, game_version: isOwn, options }) {
  const ignored = (!isOwn && IGNORED_OPTIONS[game]?.(options)) || [];
  return Object.fromEntries(Object.entries(options).filter(([name]) => !ignored.includes(name)).sort());
}

/**
 * @param {Pick<Rules, "options" | "fixed_level">} rules
 * @param {Game} game
 * @returns {HTMLElement[]} Just the summary for a game that has no more.
 */
export function rulesOf({ options, fixed_level: isFixed }, { name, summary, own }) {
  if (own?.rules_html) {
    return [fromHtml(own.rules_html, (path) => gameFile(own.version, own.rules_path.replace(/[^/]*$/, () => path)))];
  }
  const paragraphs = own || !RULES[name] ? [summary] : RULES[name](options, isFixed);
  return paragraphs.map((rule) => el("p", {}, rule));
}
