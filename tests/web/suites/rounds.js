// A page says which round and state it shows. These ladders change and close, so they have a server of their own.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe } from "node:test";

import { Arena } from "../arena.js";
import { assertInSight, hurryUntil, panel, shows, viewerIs, visit } from "../visit.js";
import { QUITTER, saveToken } from "./entering.js";

const arena = new Arena("arena.toml");
let token;

function configure(frogs) {
  const ladder = (name, rest) =>
    `[[ladder]]\nname = "${name}"\ngame = "leapfrog"\nclock = "600s,600s,600s,600s"\n${rest}\n`;
  writeFileSync(join(arena.folder, "arena.toml"), "house_matches = 0\n" +
    ladder("cup", `options = { left = ${frogs} }\nclosing_matches = 1`) +
    ladder("sealed", "seed = 1") +
    ladder("late", "closes = 2099-01-01T12:00:00Z"));
}

/** The cup's first round has other options, and another winner. */
async function start() {
  configure(2);
  await arena.start();
  await arena.play("cup", "pioneer", "solver");
  await arena.pause();
  configure(4);
  await arena.start();
  token = await arena.run("token");
  writeFileSync(join(arena.folder, "bot.py"), QUITTER.text);
  await arena.run("submit", "cup", "--name", "finalist", "bot.py");
  await arena.run("admin", "close", "cup", "--wait");
}

async function showAnEarlierRound(page) {
  await page.goto("/ladders/cup?round=1");
  await shows(page, "This is round 1, which is over.");
  assert.doesNotMatch(await page.locator("main").innerText(), /standings are final|finalist/);
  await shows(panel(page, "Recent matches"), "pioneer");
  assert.match(await panel(page, "Rules").innerText(), /start on the left\.\s+2\n/);

  await page.goto("/ladders/cup/bots/pioneer");
  await shows(page, "No result counts in this round");
  await shows(page, "Round 3 of 3");
  assert.doesNotMatch(await page.locator("main").innerText(), /Plays /);
}

async function keepAClosedLadder(page) {
  await saveToken(page, token, arena);
  await page.goto("/enter?ladder=cup");
  await shows(panel(page, "Upload"), "The ladder cup has closed");
  assert.equal(await page.getByLabel("Ladder").inputValue(), "cup");
  assert.ok(await page.getByRole("button", { name: "Upload" }).isDisabled());
  await shows(panel(page, "This upload"), "it plays no more");
}

async function replayForItsOwner(page) {
  const { id } = await arena.play("sealed", "secretive", "solver");
  await saveToken(page, token, arena);
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "replay");
}

async function closeUnderAForm(page) {
  await page.clock.install();
  // Its trial never ends, and holds up the closing round.
  await arena.upload(token, "late", "sleeper", "import time\ntime.sleep(600)\n");
  await saveToken(page, token, arena);
  await page.goto("/enter?ladder=late");
  await shows(panel(page, "Upload"), /It closes .* 2099/);
  await arena.run("admin", "close", "late");
  await hurryUntil(page, page.getByRole("button", { name: "Upload", disabled: true }));
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("/ladders/late/projector");
  await assertInSight(page.getByText("Waiting for the closing round."));
}

export function rounds() {
  describe("with ladders that change and close", () => {
    const site = () => arena.site;
    before(start);
    after(() => arena.stop());
    visit("shows an earlier round as it was, and a bot that has no result", showAnEarlierRound,
      { site, refused: /status of 404/ });
    visit("keeps a closed ladder in the upload form, with the reason", keepAClosedLadder, { site });
    visit("replays a run on a sealed level for its owner", replayForItsOwner, { site });
    visit("gives a deadline, and then explains the wait for the closing round", closeUnderAForm, { site });
  });
}
