// The site in a browser. All suites share one server and one Chromium, which are slow to start.
import { after, before, describe } from "node:test";

import { entering } from "./suites/entering.js";
import { markup } from "./suites/markup.js";
import { ownGames } from "./suites/own_games.js";
import { pages } from "./suites/pages.js";
import { playing } from "./suites/playing.js";
import { proxy } from "./suites/proxy.js";
import { watching } from "./suites/watching.js";
import { start, stop } from "./visit.js";

describe("the site", () => {
  before(start);
  after(stop);
  for (const addTests of [watching, playing, pages, entering, markup, proxy, ownGames]) addTests();
});
