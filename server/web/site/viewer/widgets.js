// Small parts that the viewer's panels share.

import { el } from "../dom.js";

/**
 * Leaves a node alone if it already says `text`, so that nothing is laid out
 * again and a selection survives.
 * @param {Node} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * A button that a click does not focus, so that Space and Enter keep their
 * meaning in the viewer.
 * @param {Record<string, string>} attributes
 * @param {() => void} onclick
 * @param {...(Node | string)} children
 */
export function button(attributes, onclick, ...children) {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onclick);
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}

/**
 * Hears the keys that are not meant for a field, a button or the browser.
 * @param {AbortSignal} signal
 * @param {(key: string, event: KeyboardEvent) => boolean} onKey Gets letters in
 *     lower case, and says whether the key was its own.
 */
export function listenForKeys(signal, onKey) {
  /** @param {KeyboardEvent} event */
  const hear = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const activates = event.key === " " || event.key === "Enter";
    const owners = `input:not([type=range]), select, textarea${activates ? ", a, button, summary" : ""}`;
    if (event.target instanceof Element && event.target.closest(owners)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (onKey(key, event)) event.preventDefault();
  };
  document.addEventListener("keydown", hear, { signal });
}

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };

/** @param {string} key As `listenForKeys` names it. */
export function keyCap(key) {
  return el("kbd", {}, KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}
