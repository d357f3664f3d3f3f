// The keyboard, and buttons that do not get in its way.

import { el } from "../dom.js";

/**
 * A button that a click does not focus, so that Space and Enter keep their
 * meaning in the viewer.
 * @param {Record<string, string>} attributes
 * @param {() => void} onclick
 * @param {...(Node | string)} children
 */
export function button(attributes, onclick, ...children) {
  /** @param {MouseEvent} event */
  const onmousedown = (event) => event.preventDefault();
  return el("button", { type: "button", ...attributes, onclick, onmousedown }, ...children);
}

/**
 * Hears the keys that are not meant for a field, a button or the browser.
 * @param {(key: string, event: KeyboardEvent) => boolean} onKey Gets letters in
 *     lower case, and says whether the key was its own.
 */
export function listenForKeys(onKey) {
  /** @param {KeyboardEvent} event */
  const hear = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const activates = event.key === " " || event.key === "Enter";
    const owners = `input:not([type=range]), select, textarea${activates ? ", a, button, summary" : ""}`;
    if (event.target instanceof Element && event.target.closest(owners)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (onKey(key, event)) event.preventDefault();
  };
  document.addEventListener("keydown", hear);
}

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };

/** @param {string} key As `listenForKeys` names it. */
export function keyCap(key) {
  return el("kbd", {}, KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}
