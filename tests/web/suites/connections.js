// A lost connection is shown, and mended.
import assert from "node:assert/strict";

import { arena, hurryUntil, panel, shows, viewerIs, visit } from "../visit.js";
import { begin } from "./playing.js";

async function outliveACrash(page) {
  await page.clock.install();
  const bot = await arena.puppet("live", "stranded");
  const [projector, player] = [await page.context().newPage(), await page.context().newPage()];
  await Promise.all(
    [page.goto(`/matches/${bot.id}`), projector.goto("/ladders/live/projector"), begin(player, "maze", 1)]);
  for (const each of [page, projector]) await viewerIs(each, "live", 0);

  await arena.pause("SIGKILL");
  try {
    for (const each of [page, projector]) await shows(each.locator(".viewer"), "The connection to the server is lost");
  } finally {
    await arena.start();
  }
  await player.keyboard.press("ArrowLeft");
  await shows(player, "void: the server no longer has this run");
  assert.equal(await player.getByRole("link", { name: "Watch the replay" }).count(), 0);

  await hurryUntil(page, panel(page, "Result").getByText("This match is void"));
  assert.equal(await page.locator(".viewer-score").textContent(), "");
  await hurryUntil(projector, projector.locator(".viewer", { hasNotText: "stranded" }));
}

async function loseAnAnswer(page) {
  await page.clock.install();
  await begin(page, "race", 1);
  await page.route("**/practice/move", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.keyboard.press("ArrowLeft");
  await hurryUntil(page, page.locator('.viewer[data-state="playing"][data-frame="1"]'));

  // This request hangs, while more keys are pressed.
  const held = new Promise((resolve) => page.route("**/practice/move", resolve, { times: 1 }));
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  for (let presses = 0; presses < 3; ++presses) await page.keyboard.press("ArrowLeft");
  const route = await held;
  await page.clock.runFor(1500);
  await shows(page, "Waiting for the server…");
  await page.keyboard.press("ArrowLeft");
  await route.continue();
  await page.clock.resume();
  await page.getByRole("button", { name: "Give up" }).click();
  await viewerIs(page, "ended");
  await shows(page, /^2 steps.*, 2 restarts left$/);
}

export function connections() {
  const refused = /net::ERR_|status of 40[49]/;
  visit("says that the server has crashed, and that its matches are void", outliveACrash, { refused });
  visit("plays a move once though its answer is lost, and none blind", loseAnAnswer, { refused });
}
