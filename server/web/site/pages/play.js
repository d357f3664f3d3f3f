// The page on which the visitor plays a practice match.

import { address } from "../api/addresses.js";
import { getGames, getLadder } from "../parts/queries.js";
import { rulesOf } from "../parts/rules.js";
import { heading, panel, setTitle } from "../parts/widgets.js";
import { playYourself } from "../playback/play.js";
import { el, fill } from "../viewer/dom.js";

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const [ladder, gameOf] = await Promise.all([getLadder(names.ladder), getGames()]);
  setTitle("Play it yourself", ladder.name);
  const viewer = await playYourself(ladder, query.get("seed") ?? undefined, query.get("generator") ?? undefined);
  fill(page,
    heading({
      game: ladder.game,
      above: el("a", { href: address(["ladders", ladder.name]) }, ladder.name),
      title: "Play it yourself",
      below: "The same referee as the bots have, but no clock and no ranking.",
    }),
    el("div", { class: "panel" }, viewer),
    panel("Rules", el("div", { class: "prose" },
      rulesOf(ladder, gameOf(ladder)))));
}
