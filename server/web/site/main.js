// Shows the page for the current address. Every link is a full page load, so pages need no clean-up.

import { hasStatus, saveOwnerKey } from "./api/requests.js";
import { messageOf } from "./parts/format.js";
import { keepPlace } from "./parts/scrolling.js";
import { setTitle } from "./parts/widgets.js";
import { el, fill } from "./viewer/dom.js";

/** @typedef {{show(page: HTMLElement, names: Record<string, string>, query: URLSearchParams): Promise<void>}} Page */

/** @type {[RegExp, () => Promise<Page>][]} */
const ROUTES = [
  [/^$/, () => import("./pages/home.js")],
  [/^\/enter$/, () => import("./pages/enter.js")],
  [/^\/organiser$/, () => import("./pages/organiser.js")],
  [/^\/ladders\/(?<ladder>[^/]+)$/, () => import("./pages/ladder.js")],
  [/^\/ladders\/(?<ladder>[^/]+)\/play$/, () => import("./pages/play.js")],
  [/^\/ladders\/(?<ladder>[^/]+)\/projector$/, () => import("./pages/projector.js")],
  [/^\/ladders\/(?<ladder>[^/]+)\/challenges$/, () => import("./pages/challenges.js")],
  [/^\/ladders\/(?<ladder>[^/]+)\/tournaments\/(?<name>[^/]+)$/, () => import("./pages/tournament.js")],
  [/^\/ladders\/(?<ladder>[^/]+)\/tournaments\/(?<name>[^/]+)\/projector$/,
    () => import("./pages/tournament_projector.js")],
  [/^\/ladders\/(?<ladder>[^/]+)\/bots\/(?<bot>[^/]+)$/, () => import("./pages/bot.js")],
  [/^\/matches\/(?<match>[^/]+)$/, () => import("./pages/match.js")],
];

/** @param {HTMLElement} page */
async function route(page) {
  for (const [pattern, load] of ROUTES) {
    const found = pattern.exec(location.pathname.replace(/\/$/, ""));
    if (!found) continue;
    const names = Object.entries(found.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
    await (await load()).show(page, Object.fromEntries(names), new URLSearchParams(location.search));
    keepPlace();
    return;
  }
  throw new Error("There is no page at this address.");
}

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
saveOwnerKey();
route(page).catch(async (error) => {
  if (!hasStatus(error, 401)) throw error;
  await (await import("./pages/sign_in.js")).show(page);
}).catch((error) => {
  setTitle("Nothing to show");
  fill(page, el("div", { class: "dead-end" },
    el("img", { src: "/site/emblems/maze.svg", alt: "", width: 88, height: 88 }),
    el("h1", {}, "Nothing to show"),
    el("p", { role: "alert" }, messageOf(error)),
    el("div", { class: "actions" },
      el("a", { class: "button primary", href: "/" }, "See what is live"),
      el("button", { onclick: () => location.reload() }, "Try again"))));
});
