// Small pieces that several pages share.

import { el } from "../viewer/dom.js";
import { absoluteTime, relativeTime } from "./format.js";

/** @import { Child } from "../viewer/dom.js" */

const COPIED_MS = 1500;

/** @param {...string} parts The most specific first. */
export function setTitle(...parts) {
  document.title = [...parts, "Bot Arena"].join(" · ");
}

/** @param {string} game */
export function emblem(game) {
  return el("img", { class: "emblem", src: `/site/emblems/${game}.svg`, alt: "" });
}

/**
 * The top of a page.
 * @param {{game?: string, above?: Child | Child[], title: Child | Child[], below?: Child | Child[],
 *   actions?: Child[]}} parts
 */
export function heading({ game, above, title, below, actions }) {
  return el("header", { class: "heading" },
    game ? emblem(game) : null,
    el("div", { class: "heading-text" },
      above ? el("p", { class: "above" }, above) : null,
      el("h1", {}, title),
      below ? el("p", { class: "below" }, below) : null),
    actions && el("div", { class: "actions" }, actions));
}

/**
 * @param {string | [string, Child]} title The title, or the title and an element beside it.
 * @param {...(Child | Child[])} children
 */
export function panel(title, ...children) {
  const [name, beside] = typeof title === "string" ? [title] : title;
  return el("section", { class: "panel", "aria-label": name },
    el("header", {}, el("h2", {}, name), beside), ...children);
}

/**
 * @param {string} text
 * @param {"" | "good" | "bad" | "accent" | "live"} [tone]
 */
export function badge(text, tone = "") {
  return el("span", { class: `badge ${tone}` }, text);
}

/** @param {...(Child | Child[])} children */
export function note(...children) {
  return el("p", { class: "note" }, ...children);
}

/**
 * A box that says what state a page is in.
 * @param {"" | "good" | "bad" | "accent"} tone
 * @param {string} lead
 * @param {Child | Child[]} text
 * @param {...Child} more Goes beside or below the text.
 */
export function notice(tone, lead, text, ...more) {
  return el("div", { class: `notice ${tone}` },
    el("p", { role: "status" }, el("strong", {}, lead), " ", text), ...more);
}

/**
 * A placeholder for a list or panel that has no content yet.
 * @param {string} title
 * @param {...Child} advice
 */
export function emptyState(title, ...advice) {
  return el("div", { class: "empty" }, el("strong", {}, title), note(...advice));
}

/** @param {string} time */
export function timeLabel(time) {
  return el("time", { datetime: time, title: absoluteTime(time) }, relativeTime(time));
}

/** @param {[term: Child | Child[], value: Child | Child[]][]} pairs A pair with no value is left out. */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return el("dl", { class: "facts" },
    given.map(([term, value]) => el("div", {}, el("dt", {}, term), el("dd", {}, value))));
}

/** @param {[label: string, value: Child, remark?: Child][]} items */
export function figures(items) {
  return el("dl", { class: "figures" }, items.map(([label, value, remark]) =>
    el("div", {}, el("dt", {}, label), el("dd", {}, el("strong", {}, value), remark))));
}

/** @typedef {[title: Child | Child[], className?: string]} Column */

/**
 * @param {string} className
 * @param {Column[]} columns
 * @param {{key: string, className?: string, cells: (Child | Child[])[]}[]} rows
 */
export function table(className, columns, rows) {
  return el("table", { class: className },
    el("thead", {}, el("tr", {}, columns.map(([title, kind]) => el("th", { scope: "col", class: kind }, title)))),
    el("tbody", {}, rows.map(({ key, className, cells }) => el("tr", { "data-key": key, class: className },
      columns.map(([, kind], index) => el("td", { class: kind }, cells[index]))))));
}

/**
 * Text with a button that copies it.
 * @param {string} text
 * @param {string} [what] For the button's label.
 */
export function copyable(text, what = text) {
  // A line would otherwise break after a flag's dashes.
  const code = el("code", {}, text.split(" ").flatMap((word, index) => [index > 0 && " ", el("span", {}, word)]));
  const button = el("button", { type: "button", "aria-label": `Copy ${what}`, onclick: copy }, "Copy");
  function copy() {
    getSelection()?.selectAllChildren(code);
    // Unlike navigator.clipboard, this works without TLS, as on a classroom's network.
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  }
  return el("div", { class: "copyable", "data-key": text }, code, button);
}
