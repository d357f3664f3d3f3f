// Keyboard shortcuts, and buttons that do not take the keyboard's focus.

import { el } from "./dom.js";

// Elements with a use of their own for most keys. The menu of speeds makes do with ↑, ↓ and Enter.
const KEY_CONSUMERS = 'input:not([type=range]), select:not(.viewer-speed), textarea, [tabindex="0"]';

/**
 * A button that a click does not focus, so that Space and Enter still reach the viewer.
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
 * Listens for key presses, except those meant for a field, a log, a button or the browser.
 * @param {(key: string, event: KeyboardEvent) => boolean} onKey Gets letters in lower case. True if it used the key.
 */
export function listenForKeys(onKey) {
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const activates = event.key === " " || event.key === "Enter";
    const keyConsumers = activates ? `${KEY_CONSUMERS}, a, button, summary` : KEY_CONSUMERS;
    if (event.target instanceof Element && event.target.closest(keyConsumers)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (onKey(key, event)) event.preventDefault();
  };
  document.addEventListener("keydown", onKeyDown);
}

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };

/** @param {string} key A key's name, as `listenForKeys` reports it. */
export function keyCap(key) {
  return el("kbd", {}, KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
}
