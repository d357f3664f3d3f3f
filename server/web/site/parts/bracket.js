// Draws a tournament's heats, and a knock-out's bracket.

import { address } from "../api/addresses.js";
import { el, svg } from "../viewer/dom.js";
import { number } from "../viewer/format.js";

/** @import { Heat, Player, Stage, Tournament } from "../api/types.js" */

/** @type {Record<number, string>} By the number of heats. */
const STAGE_NAMES = { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" };

/**
 * @typedef {object} Look
 * @property {boolean} [withLinks] Each heat links its matches.
 * @property {string[]} [latest] The heats of these matches stand out.
 */

/** @typedef {Heat & {vacancies?: number}} DrawnHeat One with vacancies still awaits players. */
/** @typedef {{name: string, heats: DrawnHeat[]}} Column */

/** @param {Heat} heat */
function winnersOf({ players }) {
  return players.filter(({ won }) => won);
}

/**
 * @param {Player} player
 * @param {DrawnHeat} heat
 */
function playerLine({ bot, seed, points, won }, { players, match_ids: matches }) {
  const hasPlayed = matches.length > 0;
  return el("li", { class: hasPlayed && (won ? "won" : players.some((other) => other.won) && "beaten") },
    el("span", { class: "seed", title: "Seed" }, seed),
    el("span", { class: "name" }, bot, hasPlayed && won && el("span", { class: "unseen" }, ", who won")),
    hasPlayed && el("b", {}, number(points)));
}

/**
 * @param {DrawnHeat} heat
 * @param {Look} look
 */
export function heatCard(heat, { withLinks, latest = [] }) {
  const { players, match_ids: matches, vacancies = 0 } = heat;
  const isBye = players.length === 1 && vacancies === 0;
  const names = players.map(({ bot }) => bot).join(" vs ");
  const state = isBye ? "bye" : vacancies > 0 ? "ahead" : heat.decided ? "decided" : "open";
  return el("div", { class: `heat ${state} ${matches.some((id) => latest.includes(id)) ? "latest" : ""}` },
    el("ul", {},
      players.map((player) => playerLine(player, heat)),
      Array.from({ length: isBye ? 1 : vacancies }, () => el("li", { class: "vacant" }, isBye ? "bye" : "to come"))),
    withLinks && matches.length > 0 && el("p", { class: "heat-matches" }, matches.length > 1 ? "Matches" : "Match",
      matches.map((id, index) =>
        el("a", { href: address(["matches", id]), "aria-label": `Match ${index + 1} of ${names}` }, index + 1))));
}

/**
 * The stages that have yet to be drawn, where pairs meet: each heat takes the winners of two neighbours.
 * @param {Column} last
 * @param {(heats: number, later: number) => string} nameOf `later` counts the stages after the last, from 1.
 */
function stagesAhead(last, nameOf) {
  /** @type {Column[]} */
  const ahead = [];
  for (let before = last.heats; before.length > 1; before = ahead[ahead.length - 1].heats) {
    const heats = Array.from({ length: Math.ceil(before.length / 2) }, (_, index) => {
      const players = before.slice(2 * index, 2 * index + 2).flatMap(winnersOf).map((it) => ({ ...it, won: false }));
      return { players, match_ids: [], decided: false, vacancies: 2 - players.length };
    });
    ahead.push({ name: nameOf(heats.length, ahead.length + 1), heats });
  }
  return ahead;
}

/**
 * The lines from each heat to those that its winners go to. A column's heats are spread evenly over its height.
 * @param {Column} from
 * @param {Column} to
 * @param {boolean} isHalving Whether neighbours are known to meet.
 */
function connectors(from, to, isHalving) {
  const next = new Map(to.heats.flatMap(({ players }, index) => players.map(({ seed }) => [seed, index])));
  const lines = from.heats.flatMap((heat, index) => {
    const targets = isHalving ? [Math.floor(index / 2)] : winnersOf(heat).map(({ seed }) => next.get(seed));
    return targets.flatMap((target) => (target === undefined ? [] : [
      `M0 ${(index + 0.5) / from.heats.length}H0.5V${(target + 0.5) / to.heats.length}H1`,
    ]));
  });
  return el("div", { class: "connectors" },
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { d: lines.join("") })));
}

/**
 * @param {string} label
 * @param {Column[]} columns
 * @param {boolean} isOfPairs Whether the winners of neighbours meet.
 * @param {Look} look
 */
function half(label, columns, isOfPairs, look) {
  return el("div", { class: "bracket", role: "group", "aria-label": label, tabindex: look.withLinks && 0 },
    columns.flatMap((column, index) => [
      index > 0 && connectors(columns[index - 1], column, isOfPairs),
      el("div", { class: "bracket-stage" }, el("h3", {}, column.name),
        el("ol", {}, column.heats.map((heat) => el("li", {}, heatCard(heat, look))))),
    ]));
}

/**
 * @param {Tournament} tournament A knock-out, or a double one.
 * @param {number} seats In a match.
 * @param {Look & {isLeftOut?: (stage: Stage) => boolean}} look
 */
export function bracket({ format, stages }, seats, { isLeftOut = () => false, ...look }) {
  const isDouble = format === "FORMAT_DOUBLE_KNOCKOUT";
  const [upper, lower] = [false, true].map((isLower) => stages.filter(({ losers }) => losers === isLower));
  const last = upper.at(-1);
  const ahead = last && seats <= 2 ? stagesAhead(last, (heats, later) =>
    (isDouble ? `Winners' round ${upper.length + later}` : STAGE_NAMES[heats] ?? `Round of ${2 * heats}`)) : [];
  const [winners, losers] = [upper, lower].map((all) => all.filter((stage) => !isLeftOut(stage)));
  return [
    half(isDouble ? "Winners' half" : "Bracket", [...winners, ...ahead], seats <= 2, look),
    losers.length > 0 && half("Losers' half", losers, false, look),
  ];
}
