// Matches, live and replayed.
import assert from "node:assert/strict";

import { BETTER, WRONG } from "../../../sdk/viewer/paint.js";
import { arena, boardHas, panel, picture, shows, viewerIs, visit } from "../visit.js";

const timeline = (page) => page.getByRole("slider", { name: "Timeline" });

async function pictureAt(page, frame) {
  await timeline(page).fill(String(frame));
  await viewerIs(page, "replay", frame);
  return picture(page);
}

/** The score on the card of the first seat, or of par. */
const scoreOf = (page, card) => page.locator(".viewer-score").nth(card).innerText();

async function watchLive(page, browserName) {
  const name = `turner-${browserName}`;
  const bot = await arena.puppet("live", name);
  await page.goto("/");
  await shows(page, "1 match is being played.");
  await panel(page, "Latest matches").getByRole("link", { name }).click();
  await page.waitForURL(`/matches/${bot.id}`);
  await viewerIs(page, "live", 0);
  const first = await picture(page);
  for (const frame of [1, 2, 3]) {
    await bot.answer({ maze: { action: "LEFT" } });
    await viewerIs(page, "live", frame);
  }
  assert.notEqual(await picture(page), first);
  await shows(page, /^thought \d/);
  assert.doesNotMatch(await panel(page, "This match").innerText(), /Seed|Par/);

  await bot.answer({ resign: { reason: "too dizzy" } });
  await viewerIs(page, "replay");
  await shows(page.locator(".viewer"), /lost: .*too dizzy/);
  await shows(panel(page, "This match"), (await bot.result()).seed);
  // A score of 0 would be the best there is.
  assert.equal(await page.locator(".viewer-score").first().textContent(), "");
  await shows(panel(page, "Result"), /^none$/);
}

async function scrub(page, game, builtin) {
  const { id, frames, seats } = await arena.play(game, "scrubbed", builtin);
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "replay");
  const middle = Math.floor(frames / 2);
  const pictures = [await pictureAt(page, 0), await pictureAt(page, middle), await pictureAt(page, frames)];
  assert.equal(new Set(pictures).size, 3);
  assert.equal(await scoreOf(page, 0), seats[0].score.toLocaleString("en"));
  assert.equal(await page.locator(".viewer-ending:visible").count(), seats.length);

  await page.mouse.click(...await middleOf(timeline(page)));
  const clicked = Number(await timeline(page).inputValue());
  assert.ok(Math.abs(clicked - middle) <= 1 + frames / 100, `${clicked} of ${frames}`);
  await viewerIs(page, "replay", clicked);
}

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function steerByKeyboard(page) {
  const { id, frames } = await arena.play("frogger", "steered", "cautious");
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "replay");
  await page.keyboard.press("ArrowRight");
  const steps = [["Home", 0], ["ArrowRight", 1], ["Shift+ArrowRight", 11], ["ArrowLeft", 10], ["End", frames]];
  for (const [key, frame] of [...steps, ["Home", 0]]) {
    await page.keyboard.press(key);
    await viewerIs(page, "replay", frame);
  }
  for (const key of "++++") await page.keyboard.press(key);
  assert.equal(await page.getByLabel("Speed").inputValue(), "16");

  // The menu of speeds has the focus now, but does not take the keys.
  await page.getByLabel("Speed").focus();
  await page.keyboard.press("ArrowRight");
  await viewerIs(page, "replay", 1);
  assert.equal(await page.getByLabel("Speed").inputValue(), "16");
  await page.keyboard.press("Space");
  await viewerIs(page, "replay", frames);
}

async function compareWithPar(page) {
  const { id, frames, seats } = await arena.play("frogger", "slow", "cautious", "--practice", "--seed", "1");
  const best = JSON.parse(await arena.run("solve", "frogger", "--seed", "1", "--set", "length=120", "--json"));
  await page.goto(`/matches/${id}`);
  await shows(page, "Par (optimal)");
  const behind = await pictureAt(page, frames);
  assert.deepEqual([await scoreOf(page, 0), await scoreOf(page, 1)], [`${seats[0].score}`, `${best.score}`]);
  await page.keyboard.press("g");
  await shows(page, "Follow the match");
  assert.notEqual(await picture(page), behind);
  await page.keyboard.press("g");

  const { mistakes, ...replay } = await (await page.request.get(`/ui/matches/${id}/replay`)).json();
  assert.equal(mistakes.reduce((sum, { lost }) => sum + lost, 0), best.score - seats[0].score);
  assert.equal(await page.locator(".viewer-mark").count(), mistakes.length);
  await page.keyboard.press("Home");
  for (const { frame, best_before: before, best_after: after } of mistakes.slice(0, 2)) {
    await page.keyboard.press("n");
    await viewerIs(page, "replay", frame);
    await shows(page, `from ${before} to ${after}`);
    await shows(page, /^Frame \d+: (waiting|going \w+) \(red\) .* (Waiting|Going \w+) \(green\) was better/);
    assert.ok(await boardHas(page, WRONG) && await boardHas(page, BETTER));
  }

  await page.route("**/replay", (route) => route.fulfill({ json: { ...replay, mistakes, par_views: [] } }));
  await page.reload();
  assert.notEqual(await pictureAt(page, frames), behind, "the ghost was not drawn");
}

async function keepTheSecret(page) {
  const { id } = await arena.play("weekly", "early", "solver");
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "ended");
  await shows(page.locator(".viewer"), /closes/);
  await shows(panel(page, "Result"), "finished");
  assert.ok(await page.locator("canvas").isHidden());

  await page.getByRole("link", { name: "early" }).click();
  await shows(panel(page, "Worst matches"), "8 frames");
  assert.doesNotMatch(await panel(page, "Worst matches").innerText(), /par/);
  assert.equal(await panel(page, "Versions").getByRole("link").innerText(), "Result");
}

async function project(page) {
  await page.goto("/ladders/hall/projector");
  await shows(page, "Waiting for a match…");
  const bot = await arena.puppet("hall", "performer");
  await viewerIs(page, "live", 0);
  for (const stone of [1, 3, 2]) await bot.answer({ leapfrog: { stone } });
  await viewerIs(page, "replay", 3);
  await shows(panel(page, "Standings"), "performer");
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));

  await arena.pause();
  await shows(page, "The server cannot be reached.");
  await arena.start();
  await arena.play("hall", "latecomer", "solver");
  await shows(page.locator(".viewer"), "latecomer");
  await shows(panel(page, "Standings"), "latecomer");
  await page.locator("#trouble:empty").waitFor({ state: "attached" });
}

export function watching() {
  visit("shows a live match move by move, and then its replay", watchLive, { alsoInFirefox: true });
  const bots = { frogger: "cautious", meanmax: "random" };
  for (const game of ["frogger", "leapfrog", "maze", "micromouse", "cluclu", "meanmax"]) {
    visit(`scrubs a replay of ${game}`, (page) => scrub(page, game, bots[game] ?? "solver"));
  }
  visit("steps, jumps and plays a replay by keyboard", steerByKeyboard, { alsoInFirefox: true });
  visit("shows par as a ghost, and marks where score was thrown away", compareWithPar);
  visit("says why a match on an open fixed level has no replay", keepTheSecret);
  visit("runs a projector by itself, through a restart of the server", project, { refused: /net::ERR_|503/ });
}
