// The address holds the view.
import assert from "node:assert/strict";

import { arena, panel, shows, viewerIs, visit } from "../visit.js";
import { move } from "./playing.js";

async function keepAList(page) {
  await arena.play("crowded", "busy", "solver", "--matches", "220", "--parallel", "16");
  await page.goto("/ladders/crowded?offset=500");
  await shows(panel(page, "Leaderboard"), "busy");
  const list = panel(page, "Recent matches");
  await list.getByLabel("Outcome").selectOption("OUTCOME_FINISHED");
  for (const rows of [24, 72, 216, 220]) {
    await list.getByRole("button", { name: "Show more" }).click();
    await list.locator("li").nth(rows - 1).waitFor();
  }
  const row = list.locator("li").nth(100);
  await row.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { y } = await row.boundingBox();
  await row.click();
  await shows(page, "Ranked match");
  await page.goBack();
  await page.locator("canvas").waitFor();
  await page.waitForFunction(([element, top]) => Math.abs(element.getBoundingClientRect().top - top) < 2,
    [await row.elementHandle(), y]);
  assert.equal(await list.getByLabel("Outcome").inputValue(), "OUTCOME_FINISHED");
  assert.equal(await list.locator("li").count(), 220);

  // The server is made to give short pages, in place of a thousand matches.
  await page.route(/limit=1000/, (route) => route.continue({ url: route.request().url().replace("=1000", "=200") }));
  await page.goto("/ladders/crowded/bots/busy?matches=1000");
  await list.getByRole("link", { name: "Older matches" }).click();
  await list.getByRole("link", { name: "Newest matches" }).waitFor();
  assert.equal(await list.locator("li").count(), 20);
}

async function shareAndResume(page) {
  await page.goto("/ladders/frogger/play");
  await shows(page, "frame 0 of 200");
  const link = page.url();
  await shows(page.locator(".heading"), `seed ${new URL(link).searchParams.get("seed")}`);
  assert.equal(await panel(page, "This level").locator("code").innerText(), link);
  await page.keyboard.press("Space");
  await viewerIs(page, "playing", 1);
  await page.getByRole("link", { name: "Skip to the content" }).press("Enter");
  await page.waitForFunction(() => location.hash && history.state);
  await page.reload();
  await viewerIs(page, "playing", 1);

  await page.getByRole("button", { name: "Give up" }).click();
  const replay = await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
  await page.getByRole("button", { name: "New match" }).click();
  await viewerIs(page, "playing", 0);
  assert.notEqual(page.url(), link);

  // This page's link is made from the level that the server stored.
  await page.goto(replay);
  await page.getByRole("link", { name: "Play this level yourself" }).click();
  await shows(page, "frame 0 of 200");
  assert.equal(page.url(), link);
}

async function watchOwnRunOnAFixedLevel(page) {
  await page.goto("/ladders/weekly/play");
  await viewerIs(page, "playing", 0);
  await move(page, "Enter");
  await page.getByRole("button", { name: "Give up" }).click();
  await page.getByRole("link", { name: "Watch the replay", exact: true }).click();
  await page.waitForURL("/matches/*");
  await viewerIs(page, "replay");
}

export function addresses() {
  visit("keeps a list's filter, rows and place, and lists every match", keepAList);
  visit("names a level in the address, and resumes its run", shareAndResume, { alsoInFirefox: true });
  visit("replays a visitor's own run on a sealed level", watchOwnRunOnAFixedLevel);
}
