// An organiser's own renderer: a page in a sandboxed frame, which is told what to show.

import { el } from "../dom.js";

// A page whose views build on each other posts "history", and is then told of them all.
addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find(({ contentWindow }) => contentWindow === source);
  if (data === "history") frame?.dispatchEvent(new Event("history"));
});

export class FramedPage {
  element;
  #isLoaded = false;
  #wantsHistory = false;
  #onChange;
  /** @type {Record<string, unknown> | undefined} */
  #sent;

  /**
   * @param {string} address
   * @param {() => void} onChange Called when the page needs `show` again.
   */
  constructor(address, onChange) {
    // Without allow-same-origin it has an origin of its own, and so none of the site's storage.
    this.element = el("iframe", { sandbox: "allow-scripts", src: address, title: "The board", tabindex: -1 });
    this.#onChange = onChange;
    this.element.addEventListener("load", () => {
      this.#isLoaded = true;
      this.#resend();
    });
    this.element.addEventListener("history", () => {
      this.#wantsHistory = true;
      this.#resend();
    }, { once: true });
  }

  /**
   * @param {Record<string, unknown>} message Sent if the page has loaded, unless it has nothing new.
   * @param {() => unknown[]} takeHistory The views that the page has not been told of.
   */
  show(message, takeHistory) {
    const page = this.element.contentWindow;
    if (!this.#isLoaded || !page) return;
    const history = this.#wantsHistory ? takeHistory() : undefined;
    if (!history?.length && Object.entries(message).every(([name, value]) => this.#sent?.[name] === value)) return;
    this.#sent = message;
    // A sandboxed page has no origin that could be named here.
    page.postMessage({ ...message, history }, "*");
  }

  #resend() {
    this.#sent = undefined;
    this.#onChange();
  }
}
