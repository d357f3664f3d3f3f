// Charts of ratings.

import { el, svg } from "../viewer/dom.js";
import { count, number } from "../viewer/format.js";
import { absoluteTime, interval, rating } from "./format.js";

/** @import { Rating, Snapshot } from "../api/types.js" */
/** @import { Scale } from "./format.js" */

/** A chart's axis, whose ends and ticks are round numbers. */
export class Axis {
  /**
   * @param {number[]} values The values that the axis must cover; at least one.
   * @param {number} steps The rough number of steps between its ends.
   */
  constructor(values, steps) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const rough = Math.max((most - least) / steps, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    this.from = Math.floor(least / step) * step;
    this.to = Math.max(Math.ceil(most / step) * step, this.from + step);
    this.ticks = Array.from({ length: (this.to - this.from) / step + 1 }, (_, index) => this.from + index * step);
  }

  /**
   * @param {number} value
   * @returns {number} The value's position on the axis, from 0 to 100.
   */
  percent(value) {
    return Math.min(Math.max((100 * (value - this.from)) / (this.to - this.from), 0), 100);
  }
}

/**
 * @param {HTMLElement} element
 * @param {number} left In percent, as is `right`.
 * @param {number} [right]
 */
function place(element, left, right) {
  element.style.left = `${left}%`;
  if (right !== undefined) element.style.width = `${right - left}%`;
  return element;
}

/**
 * The axis for a column of intervals. The very wide intervals of provisional entries are cut off.
 * @param {(Rating & {provisional: boolean})[]} entries
 */
export function intervalAxis(entries) {
  const settled = entries.filter((entry) => !entry.provisional);
  const ends = (settled.length > 0 ? settled : entries).flatMap(({ low, high }) => [low, high]);
  return new Axis([...ends, ...entries.map((entry) => entry.rating)], 4);
}

/** @param {Axis} axis */
export function intervalHeader(axis) {
  const labels = axis.ticks.map((tick) => place(el("span", {}, tick), axis.percent(tick)));
  return [
    el("span", { class: "unseen" }, "95% interval"),
    el("div", { class: "ruler", "aria-hidden": "true" }, labels),
  ];
}

/**
 * @param {Rating} entry
 * @param {Axis} axis
 * @param {Scale} scale
 */
export function intervalBar(entry, axis, scale) {
  const words = interval(entry, scale);
  return el("div", { class: "interval", role: "img", "aria-label": words, title: words },
    axis.ticks.map((tick) => place(el("i"), axis.percent(tick))),
    place(el("span", { class: "interval-range" }), axis.percent(entry.low), axis.percent(entry.high)),
    place(el("span", { class: "interval-dot" }), axis.percent(entry.rating)));
}

/**
 * A stacked bar. Screen readers skip it, because it repeats the numbers beside it.
 * @param {[tone: string, size: number][]} shares
 */
export function shareBar(shares) {
  return el("div", { class: "shares", "aria-hidden": "true" }, shares.map(([tone, size]) => {
    const share = el("span", { class: tone, hidden: size === 0 });
    share.style.flexGrow = String(size);
    return share;
  }));
}

/**
 * Plots the rating and its interval against the number of matches played.
 * @param {(Rating & Partial<Snapshot>)[]} history Oldest first; at least two.
 * @param {Scale} scale
 */
export function historyChart(history, scale) {
  const last = history[history.length - 1];
  const xAxis = new Axis([history[0].matches, last.matches], 5);
  const yAxis = new Axis([...history.map((point) => point.rating), ...history.slice(history.length >> 2).flatMap(
    ({ low, high }) => [low, high])], 5);
  /** @param {number} value */
  const y = (value) => 100 - yAxis.percent(value);
  /** @param {"rating" | "low" | "high"} field */
  const trace = (field) => history.map((point) => `${xAxis.percent(point.matches)},${y(point[field])}`);
  /** @param {Rating & Partial<Snapshot>} point */
  const describe = (point) => `${rating(point.rating, scale)} (${interval(point, scale)}) after ` +
    count(point.matches, "match", "matches") + (point.time ? `, ${absoluteTime(point.time)}` : "");

  const summary = `From ${describe(history[0])}, to ${describe(last)}`;
  return el("figure", { class: "chart" },
    svg("svg", { role: "img", "aria-label": summary },
      yAxis.ticks.flatMap((tick) => [
        svg("line", { x1: 0, x2: "100%", y1: `${y(tick)}%`, y2: `${y(tick)}%` }),
        svg("text", { x: -10, y: `${y(tick)}%`, dy: "0.35em", "text-anchor": "end" }, tick + scale.unit),
      ]),
      xAxis.ticks.map((tick) =>
        svg("text", { x: `${xAxis.percent(tick)}%`, y: "100%", dy: "1.6em", "text-anchor": "middle" }, number(tick))),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: [...trace("high"), ...trace("low").reverse()].join(" ") }),
        svg("polyline", { points: trace("rating").join(" ") })),
      history.map((point) => svg("circle", { cx: `${xAxis.percent(point.matches)}%`, cy: `${y(point.rating)}%`, r: 3 },
        svg("title", {}, describe(point))))),
    el("figcaption", { class: "note" }, "Matches played"));
}
