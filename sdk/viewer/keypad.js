// On-screen buttons for a game's keys. They label the keys, and replace the keyboard on a phone.

import { el } from "./dom.js";
import { button, keyCap } from "./keyboard.js";

/** @import { Key } from "./types.js" */

export class Keypad {
  #buttons;

  /**
   * @param {Key<unknown>[]} keys
   * @param {(key: string) => void} onPress
   * @param {HTMLElement} extra A further button, which goes beside the keys that are in no pad.
   */
  constructor(keys, onPress, extra) {
    this.#buttons = keys.map(({ key, name, place }) => {
      const attributes = { class: `viewer-key viewer-${place ?? "loose"}`, "aria-label": name };
      return button(attributes, () => onPress(key), keyCap(key), el("span", {}, name));
    });
    /** @param {string | undefined} pad */
    const buttonsOf = (pad) => this.#buttons.filter((_, index) => keys[index].pad === pad);
    const colours = new Map(keys.flatMap(({ pad, colour }) => (pad ? [[pad, colour]] : [])));
    const pads = [...colours].map(([pad, colour]) => {
      const cross = el("div", { class: "viewer-cross", role: "group", "aria-label": pad },
        el("span", { class: "viewer-cross-title" }, pad), buttonsOf(pad));
      if (colour) cross.style.setProperty("--pad", colour);
      return cross;
    });
    const otherKeys = el("div", { class: "viewer-keys" }, buttonsOf(undefined), extra);
    this.element = el("div", { class: "viewer-keypad" }, ...pads, otherKeys);
  }

  /** @param {Key<unknown>[]} keys The constructor's keys, with their current moves and choices. */
  update(keys) {
    keys.forEach(({ move, choice, isChosen }, index) => {
      this.#buttons[index].toggleAttribute("disabled", move === undefined && choice === undefined);
      if (isChosen !== undefined) this.#buttons[index].setAttribute("aria-pressed", String(isChosen));
    });
  }

  /** Until the next `update`. */
  disable() {
    for (const each of this.#buttons) each.disabled = true;
  }
}
