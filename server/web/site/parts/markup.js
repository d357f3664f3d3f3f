// Makes a page's elements from an organiser's HTML. Only text, lists, tables, links and images come through.

import { el } from "../viewer/dom.js";

/** @import { Child } from "../viewer/dom.js" */

const KEPT = new Set(("p br hr div span em strong b i del sub sup code pre kbd var blockquote ul ol li dl dt dd " +
  "table thead tbody tr th td").split(" "));
const DROPPED = new Set(["script", "style", "template", "title", "svg", "iframe"]);

/**
 * @param {Node} node
 * @param {(path: string) => string} addressOf
 * @returns {Child[]}
 */
function rebuild(node, addressOf) {
  if (node instanceof Text) return [node.data];
  if (!(node instanceof Element) || DROPPED.has(node.localName)) return [];
  const tag = node.localName;
  const children = [...node.childNodes].flatMap((child) => rebuild(child, addressOf));
  const target = node.getAttribute(tag === "img" ? "src" : "href") ?? "";
  if (tag === "a" && /^https?:\/\//i.test(target)) return [el("a", { href: target, rel: "noreferrer" }, children)];
  if (tag === "img") {
    const alt = node.getAttribute("alt") ?? "";
    return [/^[^:/][^:]*$/.test(target) ? el("img", { src: addressOf(target), alt }) : alt];
  }
  if (/^h[1-6]$/.test(tag)) return [el("h3", {}, children)];
  return KEPT.has(tag) ? [el(/** @type {"p"} */ (tag), {}, children)] : children;
}

/**
 * @param {string} html
 * @param {(path: string) => string} addressOf Of an image that it names by a relative path.
 */
export function fromHtml(html, addressOf) {
  // A parsed document runs no script and loads nothing.
  const { body } = new DOMParser().parseFromString(html.replace(/\sstyle\s*=/gi, " data-style="), "text/html");
  return el("div", { class: "markup" }, rebuild(body, addressOf));
}
