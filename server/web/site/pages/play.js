// A practice match with the visitor in the seat.

import { el, fill } from "../dom.js";
import { address } from "../parts/addresses.js";
import { getLadder } from "../parts/queries.js";
import { RULES } from "../parts/rules.js";
import { heading, panel, setTitle } from "../parts/widgets.js";
import { playYourself } from "../viewer/play.js";

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const ladder = await getLadder(names.ladder);
  setTitle("Play it yourself", ladder.name);
  const viewer = await playYourself(ladder, query.get("seed") ?? undefined);
  fill(page,
    heading({
      game: ladder.game,
      above: el("a", { href: address(["ladders", ladder.name]) }, ladder.name),
      title: "Play it yourself",
      below: "The same referee as the bots have, but no clock and no ranking.",
    }),
    el("div", { class: "panel" }, viewer),
    panel("Rules", el("div", { class: "prose" },
      RULES[ladder.game]?.(ladder.options).map((rule) => el("p", {}, rule)))));
}
