// What the pages for a projector share.

import { el } from "../viewer/dom.js";

/** Makes the page fill the screen, and keeps the screen awake. */
export function becomeProjector() {
  document.documentElement.classList.add("projector");
  // Browsers offer a wake lock only with TLS or on loopback, and may refuse.
  const request = () => navigator.wakeLock?.request().catch(() => {});
  request();
  document.addEventListener("visibilitychange", request);
}

/**
 * An address for the audience to type.
 * @param {string} lead
 * @param {string} href
 */
export function invitation(lead, href) {
  return el("p", { class: "invitation" }, el("span", { class: "note" }, lead), el("a", { href }, location.host + href));
}
