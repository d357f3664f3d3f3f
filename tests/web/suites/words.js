// Words and marks for people.
import assert from "node:assert/strict";

import { WRONG } from "../../../sdk/viewer/paint.js";
import { boardHas, panel, shows, viewerIs, visit } from "../visit.js";
import { begin, move } from "./playing.js";

async function tapAFrogAndGiveUp(page) {
  await begin(page, "leapfrog", 1);
  const { width, height } = await page.locator("canvas").boundingBox();
  // The third of seven stones, each an eighth of the board wide.
  await page.locator("canvas").click({ position: { x: 0.375 * width, y: 0.6 * height } });
  await viewerIs(page, "playing", 1);
  await page.getByRole("button", { name: "Give up" }).click();
  await shows(page, /^lost: the player gave up$/);
}

async function markTheWrongCell(page) {
  await begin(page, "maze", 1);
  assert.ok(!await boardHas(page, WRONG));
  await move(page, "Enter");
  await shows(page, "the map is wrong");
  // A reload shows the end at once, with no animation to wait for.
  await page.reload();
  await viewerIs(page, "ended", 1);
  await page.waitForFunction(() => document.querySelector("canvas").style.width);
  assert.ok(await boardHas(page, WRONG));
}

async function showThePadsChoices(page) {
  await begin(page, "cluclu", 4);
  const pads = [1, 2].map((player) => page.getByRole("group", { name: `Player ${player}` }));
  const colours = [];
  for (const pad of pads) {
    await pad.getByRole("button", { disabled: false }).first().click();
    colours.push(await pad.getByRole("button", { pressed: true }).evaluate((key) => getComputedStyle(key).borderColor));
  }
  assert.notEqual(colours[0], colours[1]);
}

async function explainALadder(page) {
  await page.goto("/ladders/seeded");
  await shows(panel(page, "How to join"), "the Debian package botarena");
  await shows(panel(page, "How to join"), "It asks for your token");
  assert.doesNotMatch(await panel(page, "Rules").innerText(), /start on the left/);
}

export function words() {
  visit("moves a frog that is tapped, and lets a person give up", tapAFrogAndGiveUp);
  visit("marks the first wrong cell of a map", markTheWrongCell);
  visit("gives each of Clu Clu Land's pads its colour and its choice", showThePadsChoices);
  visit("names the package and the token for joining, and no option that has no effect", explainALadder);
}
