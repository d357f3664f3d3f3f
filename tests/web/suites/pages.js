// Ladders, bots and the way between them.
import assert from "node:assert/strict";

import { arena, hurryUntil, panel, shows, visit } from "../visit.js";

async function followTheLeaderboard(page) {
  await arena.play("frogger", "careful", "cautious", "--matches", "10");
  await page.goto("/ladders/frogger");
  const board = panel(page, "Leaderboard");
  const rowOf = (bot) => board.getByRole("row").filter({ hasText: bot });
  await rowOf("careful").waitFor();
  await arena.play("frogger", "perfect", "solver", "--matches", "10");
  await board.locator("tbody tr:first-child", { hasText: /perfect\s*100\.0%\s*10$/ }).waitFor();
  const { entries } = JSON.parse(await arena.run("leaderboard", "frogger", "--json"));
  const { low, high } = entries.find(({ bot }) => bot === "perfect");
  await rowOf("perfect").getByRole("img", { name: `${low.toFixed(1)} to ${high.toFixed(1)}%` }).waitFor();
  await shows(panel(page, "How to join"), /^arena login 127\.0\.0\.1:\d+$/);
  await shows(panel(page, "How to join"), /It may be in c, c\+\+, python \(with numpy/);

  await page.getByLabel("Outcome").selectOption("OUTCOME_TIMEOUT");
  await shows(page, "No such match");
}

async function readABot(page) {
  await arena.play("meanmax", "rover", "random", "--bot-version", "first");
  await arena.play("meanmax", "rover", "steady", "--bot-version", "second", "--matches", "3");
  await page.goto("/ladders/meanmax");
  await panel(page, "Leaderboard").getByRole("link", { name: "rover" }).click();
  for (const version of ["first", "second"]) await shows(panel(page, "Versions"), version);
  await shows(panel(page, "Head to head"), "builtin:");
  await panel(page, "Rating over time").waitFor();
  await panel(page, "Worst matches").getByRole("link").first().click();
  await shows(panel(page, "Result"), "rover");
}

async function readASoloBot(page) {
  await arena.play("frogger", "wanderer", "solver", "--bot-version", "old");
  await arena.play("frogger", "wanderer", "cautious", "--bot-version", "new", "--matches", "12");
  await page.goto("/ladders/frogger/bots/Wanderer");
  // A match counts when its par is known.
  await shows(page.locator(".figures"), /^12$/);
  await panel(page, "Versions").getByRole("row", { name: /^new ranked / }).waitFor();
  await panel(page, "Versions").getByRole("row", { name: /^old provisional 100\.0%/ }).waitFor();

  const { matches } = await (await page.request.get("/api/v1/matches?bot=wanderer&limit=12")).json();
  const percents = matches.map(({ seats: [seat], par }) => (100 * seat.score) / par.score);
  const links = await panel(page, "Worst matches").getByRole("link").evaluateAll((all) => all.map((a) => a.pathname));
  const listed = links.map((path) => percents[matches.findIndex(({ id }) => path.endsWith(id))]);
  assert.deepEqual(listed, [...percents].sort((a, b) => a - b).slice(0, 10));

  const points = await panel(page, "Rating over time").locator("circle title").allTextContents();
  assert.ok(points.length >= 10, points.join("\n"));
  for (const point of points) {
    const played = percents.slice(-Number(/after (\d+)/.exec(point)[1]));
    const mean = played.reduce((sum, percent) => sum + percent) / played.length;
    assert.ok(Math.abs(parseFloat(point) - mean) < 0.1, `${point}, but the mean was ${mean}`);
  }
  const printed = await arena.run("leaderboard", "frogger", "--bot", "wanderer");
  assert.ok(links[0].endsWith(printed.split("\n")[1].split(" ")[0]), printed);
}

/** Answers the front page's two lists with a real match, moved to the ladders that `laddersOf` names. */
async function listOnTheFrontPage(page, laddersOf) {
  const { id } = await arena.play("maze", "featured", "solver");
  const match = await (await page.request.get(`/api/v1/matches/${id}`)).json();
  await page.route(({ pathname, searchParams }) => pathname === "/api/v1/matches" && !searchParams.has("ladder"),
    (route) => {
      const ladders = laddersOf({ live: route.request().url().includes("live=") });
      return route.fulfill({ json: { matches: ladders.map((ladder) => ({ ...match, id: ladder, ladder })) } });
    });
  await page.goto("/");
}

const featured = (page) => panel(page, "On screen").getByRole("heading", { level: 2 }).innerText();

async function skipALadderThatIsGone(page) {
  await listOnTheFrontPage(page, ({ live }) => (live ? [] : ["retired", "maze"]));
  assert.equal(await featured(page), "maze");
}

async function lingerOnALadder(page) {
  await page.clock.setFixedTime(Date.now());
  let asked = 0;
  await listOnTheFrontPage(page, ({ live }) => (!live ? [] : ++asked === 1 ? ["maze"] : ["frogger", "leapfrog"]));
  await shows(page, "2 matches are being played.");
  assert.equal(await featured(page), "maze");
}

async function moveOnFromAnIdleLadder(page) {
  await page.clock.install();
  // Only the sealed ladder's matches are slow enough to be seen running.
  let newest = "maze";
  await listOnTheFrontPage(page, ({ live }) => (live ? ["weekly"] : ["weekly", newest]));
  assert.equal(await featured(page), "maze");
  const screen = panel(page, "On screen");
  const { id } = await arena.play("race", "racer", "solver");
  const match = await (await page.request.get(`/api/v1/matches/${id}`)).json();
  newest = "race";
  const held = new Promise((resolve) => page.route(`**/${id}/replay`, resolve));
  await page.clock.fastForward(15_000);
  await hurryUntil(page, screen.getByRole("heading", { name: "race" }));

  // Its replay turns out to be withheld, as in a closing round.
  await (await held).fulfill({ json: { match, withheld: "it is secret" } });
  await hurryUntil(page, screen.getByRole("heading", { name: /^(?!race|weekly)/ }));
}

async function fitAPhone(page) {
  const name = "W".repeat(40);
  const { id } = await arena.play("meanmax", name, "random");
  await page.setViewportSize({ width: 360, height: 700 });
  const ladder = "/ladders/meanmax";
  const paths = ["/", ladder, `${ladder}/bots/${name}`, `${ladder}/projector`, `/matches/${id}`, "/enter"];
  for (const path of [...paths, "/ladders/cluclu/play"]) {
    await page.goto(path);
    await (path.includes("/bots/") || path === "/enter" ? page.locator("h1") : page.locator("canvas")).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
}

async function explainDeadEnds(page) {
  const causes = {
    "/ladders/chess": /no ladder "chess". There are: frogger, /,
    "/matches/nothing": /no finished match "nothing"/,
    "/ladders/meanmax/play": /Only bots can play/,
    "/ladders/maze/play?seed=many": /seed is a whole number/,
  };
  for (const [path, cause] of Object.entries(causes)) {
    await page.goto(path);
    await shows(page, cause);
  }
}

export function pages() {
  visit("keeps a leaderboard and its intervals fresh", followTheLeaderboard);
  visit("gives a bot's versions, rivals and worst matches", readABot);
  visit("retraces a one-seat bot's rating, and lists its worst matches first", readASoloBot);
  visit("puts no ladder that is gone on the front page's screen", skipALadderThatIsGone);
  visit("keeps a ladder on the front page's screen after a short match", lingerOnALadder);
  visit("puts no sealed ladder on the front page's screen, and leaves an idle one", moveOnFromAnIdleLadder);
  visit("fits every page on a phone, even with the longest name", fitAPhone);
  visit("says why an address leads nowhere", explainDeadEnds, { refused: /status of 40[04]/ });
}
