// The site in a browser. All suites share their servers and browsers, which are slow to start.
import { after, before, describe } from "node:test";

import { accounts } from "./suites/accounts.js";
import { addresses } from "./suites/addresses.js";
import { connections } from "./suites/connections.js";
import { course } from "./suites/course.js";
import { entering } from "./suites/entering.js";
import { inView } from "./suites/in_view.js";
import { markup } from "./suites/markup.js";
import { ownGames } from "./suites/own_games.js";
import { pages } from "./suites/pages.js";
import { playing } from "./suites/playing.js";
import { proxy } from "./suites/proxy.js";
import { rounds } from "./suites/rounds.js";
import { watching } from "./suites/watching.js";
import { words } from "./suites/words.js";
import { writtenPages } from "./suites/written_pages.js";
import { start, stop } from "./visit.js";

describe("the site", () => {
  before(start);
  after(stop);
  const suites = [
    watching, playing, pages, entering, markup, addresses, rounds, connections, accounts, inView, words,
    proxy, ownGames, writtenPages, course,
  ];
  for (const addTests of suites) addTests();
});
