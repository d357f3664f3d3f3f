// Changes elements in place.

import { el } from "../viewer/dom.js";

/** @import { Child } from "../viewer/dom.js" */

/**
 * Makes `old` look like `wanted`.
 * @param {Node} old
 * @param {Node} wanted
 */
function copyOnto(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    // The content-security policy blocks the style attribute, but not the style property.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value ?? "";
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  update(old, [...wanted.childNodes]);
}

/**
 * Like `fill`, but reuses existing nodes, which keeps the focus, the selection and any click in progress.
 * A reused node keeps its old listeners, so give a `data-key` to an element that represents a particular item.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function update(element, ...children) {
  /** @param {Node} node */
  const kindOf = (node) => `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ""}`;
  const spare = [...element.childNodes];
  const nodes = [...el("div", {}, ...children).childNodes].map((wanted) => {
    const index = spare.findIndex((old) => kindOf(old) === kindOf(wanted));
    if (index < 0) return wanted;
    const [old] = spare.splice(index, 1);
    copyOnto(old, wanted);
    return old;
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, index) => {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  });
}
