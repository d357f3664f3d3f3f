// Keeps the visitor's place through a reload or Back. The browser cannot, as it looks before the page is built.

const KEY_PREFIX = "botarena.place.v1.";
// A viewer takes its height once its match has loaded, so a place is held for this long.
const HOLD_MS = 5000;

/** @typedef {{panel: string, top: number}} Place A panel's name, and the distance of its top from the window's. */

function panels() {
  return [...document.querySelectorAll("main section[aria-label], main .cards")];
}

/** @param {Element} panel */
function nameOf(panel) {
  return panel.getAttribute("aria-label") ?? "";
}

/** @param {Element} panel */
function areaInSight(panel) {
  const { top, bottom, width } = panel.getBoundingClientRect();
  return width * (Math.min(bottom, innerHeight) - Math.max(top, 0));
}

function save() {
  const key = KEY_PREFIX + location.href;
  const [panel] = panels().sort((a, b) => areaInSight(b) - areaInSight(a));
  if (!panel || scrollY === 0) sessionStorage.removeItem(key);
  else sessionStorage.setItem(key, JSON.stringify({ panel: nameOf(panel), top: panel.getBoundingClientRect().top }));
}

/** @param {Place} place Held until the visitor moves. */
function hold({ panel: name, top }) {
  const panel = panels().find((each) => nameOf(each) === name);
  if (!panel) return;
  const observer = new ResizeObserver(() => scrollBy(0, panel.getBoundingClientRect().top - top));
  const release = () => observer.disconnect();
  observer.observe(document.body);
  setTimeout(release, HOLD_MS);
  for (const event of ["keydown", "pointerdown", "wheel"]) addEventListener(event, release, { passive: true });
}

/** Call it once the page is built. It goes to the place that the visitor left, or else to the address's anchor. */
export function keepPlace() {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", save);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const saved = arrival?.type !== "navigate" && sessionStorage.getItem(KEY_PREFIX + location.href);
  if (saved) hold(JSON.parse(saved));
  else if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
