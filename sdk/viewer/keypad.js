// On-screen buttons for a game's keys. They label the keys, and replace the keyboard on a phone.

import { el } from "./dom.js";
import { button, keyCap } from "./keyboard.js";

/** @import { Key } from "./types.js" */

export class Keypad {
  #buttons;

  /**
   * @param {Key<unknown>[]} keys
   * @param {(key: string) => void} onPress
   */
  constructor(keys, onPress) {
    this.#buttons = keys.map(({ key, name, place }) => {
      const attributes = { class: `viewer-key viewer-${place ?? "loose"}`, "aria-label": name };
      return button(attributes, () => onPress(key), keyCap(key), el("span", {}, name));
    });
    /** @param {string | undefined} pad */
    const buttonsOf = (pad) => this.#buttons.filter((_, index) => keys[index].pad === pad);
    const pads = [...new Set(keys.flatMap(({ pad }) => pad ?? []))].map((pad) =>
      el("div", { class: "viewer-cross", role: "group", "aria-label": pad },
        el("span", { class: "viewer-cross-title" }, pad), buttonsOf(pad)));
    const otherKeys = el("div", { class: "viewer-keys" }, ...buttonsOf(undefined));
    this.element = el("div", { class: "viewer-keypad" }, ...pads, otherKeys);
  }

  /** @param {Key<unknown>[]} keys The constructor's keys, with their current moves and choices. */
  update(keys) {
    keys.forEach(({ move, choice }, index) => {
      this.#buttons[index].toggleAttribute("disabled", move === undefined && choice === undefined);
    });
  }
}
