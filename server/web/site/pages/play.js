// The page on which the visitor plays a practice match.

import { address, playPage } from "../api/addresses.js";
import { getGames, getLadder } from "../parts/queries.js";
import { rulesOf } from "../parts/rules.js";
import { update } from "../parts/update.js";
import { copyable, facts, heading, note, panel, setTitle } from "../parts/widgets.js";
import { playYourself } from "../playback/play.js";
import { el, fill } from "../viewer/dom.js";

/** @import { Game } from "../api/types.js" */
/** @import { Level } from "../playback/practice.js" */

/**
 * @param {URLSearchParams} query Whatever else a shared link has picked up is ignored.
 * @param {Game} game
 * @returns {Level}
 */
function levelIn(query, game) {
  const options = [...query].filter(([key]) => key !== "seed" && game.options.some(({ name }) => name === key));
  return { seed: query.get("seed") || undefined, options: Object.fromEntries(options) };
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} names
 * @param {URLSearchParams} query
 */
export async function show(page, names, query) {
  const [ladder, gameOf] = await Promise.all([getLadder(names.ladder), getGames()]);
  const game = gameOf(ladder);
  setTitle("Play it yourself", ladder.name);
  const [top, rules, sharing] = [el("div"), el("div", { class: "prose" }), el("div", { class: "stack" })];

  /** @param {Level} level */
  function draw(level) {
    const { seed, options = {} } = level;
    update(top, heading({
      game: ladder.game,
      above: [el("a", { href: address(["ladders", ladder.name]) }, ladder.name), seed && ` · seed ${seed}`],
      title: "Play it yourself",
    }));
    update(rules, rulesOf({ options: { ...ladder.options, ...options }, fixed_level: !seed }, game));
    update(sharing,
      note("Whoever opens this link gets the same level."),
      copyable(location.origin + playPage(ladder.name, level), "the link to this level"),
      facts([["Seed", seed], ...Object.entries(options)]));
  }

  const asked = levelIn(query, game);
  draw(asked);
  fill(page, top,
    el("div", { class: "panel stage" }, await playYourself(ladder, asked, draw)),
    el("div", { class: "columns" },
      panel(["Rules", note("The bots' referee, but no clock and no ranking")], rules),
      panel("This level", sharing)));
}
