// An organiser's own renderer: a page in a sandboxed frame, which is told what to show.

import { el } from "../dom.js";

export class FramedPage {
  element;
  #isLoaded = false;
  /** @type {Record<string, unknown> | undefined} */
  #message;

  /** @param {string} address */
  constructor(address) {
    // Without allow-same-origin it has an origin of its own, and so none of the site's storage.
    this.element = el("iframe", { sandbox: "allow-scripts", src: address, title: "The board", tabindex: -1 });
    this.element.addEventListener("load", () => {
      this.#isLoaded = true;
      this.#post();
    });
  }

  /** @param {Record<string, unknown>} message Sent once the page has loaded, unless it is the same as the last. */
  show(message) {
    if (Object.entries(message).every(([name, value]) => this.#message?.[name] === value)) return;
    this.#message = message;
    this.#post();
  }

  #post() {
    // A sandboxed page has no origin that could be named here.
    if (this.#isLoaded && this.#message) this.element.contentWindow?.postMessage(this.#message, "*");
  }
}
