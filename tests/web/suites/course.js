// Tournaments, challenges, disputes, deadlines and the organiser's page, on a course's server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe } from "node:test";

import {
  ACCOUNTS, act, arena, bidder, getPublic, labelOf, MARKUP, openAsOrganiser, openAsStudent, played, startCourse,
  until, writeConfig,
} from "../course.js";
import { hurryUntil, panel, shows, viewerIs, visit } from "../visit.js";
import { stageAFinal } from "./staged_final.js";

const fileOf = (bid) => ({ name: "bot.sh", mimeType: "text/plain", buffer: Buffer.from(bidder(bid)) });

/** Waits for an action's report, and closes it. */
async function reports(dialog, text) {
  await shows(dialog, text);
  await dialog.getByRole("button", { name: "Close", exact: true }).click();
}

async function drawOtherFormats(page) {
  await page.clock.install();
  const start = (name, format, top) => arena.admin("StartTournament", { ladder: "cup", name, format, top, best_of: 1 });
  await start("twice", "FORMAT_DOUBLE_KNOCKOUT", 3);
  await page.goto("/ladders/cup/tournaments/twice/projector");
  await hurryUntil(page, page.getByText(`${(await played("twice")).entries[0].bot} has won.`));
  await shows(page.getByRole("group", { name: "Winners' half" }), "Grand final");
  await shows(page.getByRole("group", { name: "Losers' half" }), "Losers' round 1");

  await start("league", "FORMAT_ROUND_ROBIN", 3);
  await page.goto("/ladders/cup/tournaments/league");
  const { entries, stages } = await played("league");
  await hurryUntil(page, panel(page, "Places"));
  assert.deepEqual(await panel(page, "Places").getByRole("link").allInnerTexts(), entries.map(({ bot }) => bot));
  assert.equal(await panel(page, "Heats").getByRole("link").count(),
    stages.flatMap(({ heats }) => heats).flatMap((heat) => heat.match_ids).length);
}

async function challenge(page) {
  await page.clock.install();
  await openAsStudent(page, "/ladders/cup/bots/bid-2", 1);
  await page.getByRole("link", { name: "Challenge" }).click();
  await page.getByLabel("Find a rival").fill("-13");
  await page.getByRole("checkbox", { name: "bid-13" }).check();
  await page.getByRole("button", { name: "Start the challenge" }).click();
  const shown = panel(page, "This challenge");
  await shows(shown, "bid-1 vs bid-2, bid-13");
  await hurryUntil(page, shown.getByText("4 of 4 matches played."));
  const link = page.url();
  await shown.getByRole("link").first().click();
  await shows(panel(page, "Standard error"), "bids 1");

  await openAsStudent(page, link, 20);
  await shows(page, "Not one of your challenges");
  await shows(page, "You have no upload that can play here");
}

async function manageAccounts(page) {
  await page.goto("/organiser?view=accounts");
  await page.getByLabel("Administrator's token").fill("guess");
  await page.keyboard.press("Enter");
  await shows(page.getByRole("alert"), "not the administrator's token");
  await page.getByLabel("Administrator's token").fill(arena.adminToken);
  await page.keyboard.press("Enter");
  await shows(page, "1 to 50 of 2,000");
  assert.deepEqual(await page.evaluate(() => [localStorage.length, document.cookie]), [0, ""]);
  await page.getByLabel("Search the accounts").fill("zoe");
  await page.waitForURL(/search=zoe$/);
  await shows(page.getByRole("row"), `Zoë ${MARKUP}`);
  await page.getByRole("link", { name: labelOf(ACCOUNTS) }).click();

  const dialog = await act(page, "Issue a token", "Issue a token");
  const headers = { Authorization: `Bearer ${await dialog.locator("code").innerText()}` };
  const status = async () => (await page.request.get("/api/v1/account", { headers })).status();
  await page.keyboard.press("Escape");
  // Enter alone must not destroy anything.
  await act(page, "Revoke its tokens");
  await page.keyboard.press("Enter");
  assert.equal(await status(), 200);
  await reports(await act(page, "Revoke its tokens", "Revoke"), "Revoked 2 tokens.");
  assert.equal(await status(), 401);
  await reports(await act(page, "Rename", "Rename", { "New label": MARKUP }), MARKUP);
  await panel(page, MARKUP).waitFor();
  await reports(await act(page, "Delete", "Delete the account"), "Deleted the account");
  await shows(page, "1 to 50 of 1,999");

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Administrator's token").waitFor();
}

async function settleDisputes(page) {
  await page.clock.install();
  const frozen = () => until(async () => (await getPublic("ladders")).ladders[0].closing_round.frozen);
  const { matches: [voided, rerun] } = await getPublic("matches?ladder=cup");
  await openAsOrganiser(page, "/organiser?view=ladder&ladder=cup");
  await reports(await act(page, `Void: ${voided.id}`, "Make it void", { Reason: MARKUP }), "was made void.");
  const fields = { Match: `${arena.site}/matches/${rerun.id}`, Reason: "a slow host" };
  await reports(await act(page, "Rerun a match", "Run it again", fields), "is run again");
  await frozen();
  await reports(await act(page, "Replay a part", "Replay them", { "Its name": "bid-3", Reason: "a bad disk" }),
    "of bid-3 again");
  await frozen();

  const dialog = await act(page, "Upload for an account", "", { "Account's label": labelOf(4), Reason: "by mail" });
  await dialog.getByLabel("File").setInputFiles(fileOf(9));
  await dialog.getByRole("button", { name: "Upload" }).click();
  await shows(dialog, "counts only once you enter it");
  await dialog.getByRole("link").click();
  await shows(panel(page, "Source"), `# ${MARKUP}`);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download as a zip").click()]);
  assert.match(readFileSync(await download.path(), "latin1"), /^PK[^]*bot\.sh/);
  await reports(await act(page, "Enter this version", "Enter it", { Reason: "in time" }), "in place of version");
  await frozen();
  await reports(await act(page, "Withdraw the bot", "Withdraw"), `bid-4, of ${labelOf(4)}, is withdrawn.`);
  await reports(await act(page, "Bring the bot back", "Bring it back"), "is back.");

  await arena.admin("StartTournament", { ladder: "cup", name: "appeal", format: "FORMAT_SWISS", top: 2, best_of: 1 });
  await page.goto("/ladders/cup");
  await panel(page, "Tournaments").getByRole("link", { name: "appeal" }).waitFor();
  const decisions = panel(page, "The organiser's decisions").getByRole("listitem");
  await shows(decisions.first(), "Reason: in time");
  await shows(decisions.last(), `Reason: ${MARKUP}`);
  assert.match(await decisions.last().locator("time").innerText(), /\d\d:\d\d [A-Z]{3}/);
  await decisions.last().getByRole("link").click();
  await shows(panel(page, "Result"), MARKUP);
  await viewerIs(page, "replay");
}

async function moveDeadlines(page) {
  await openAsOrganiser(page, "/organiser?view=ladder&ladder=week");
  const fields = { "Account's label": labelOf(1), Until: "2099-02-01T12:00" };
  await reports(await act(page, "Extend a deadline", "Extend", fields), "may enter week until");
  await shows(panel(page, "Entries"), /1 Feb 2099, 12:00 [A-Z]{3}/);
  await shows(await act(page, "Close the ladder", "Close the ladder"), "has an extension until");
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Overview" }).click();
  await shows(panel(page, "Workers"), "1 core");
  writeConfig({ closes: "2020-01-01T12:00:00Z", lots: 4 });
  const dialog = await act(page, "Reload the config", "Reload");
  await shows(dialog, "trio starts round 2");
  assert.equal((await getPublic("ladders")).ladders[1].round, 1);
  await dialog.getByRole("button", { name: "Confirm the reload" }).click();
  await reports(dialog, "week closes at");

  await page.goto("/ladders/week");
  await shows(page, /has given someone until 1 Feb 2099, 12:00 [A-Z]{3}/);
  assert.equal(await page.getByRole("main").getByRole("link", { name: "Enter a bot" }).count(), 0);
  await openAsStudent(page, "/enter?ladder=week", 1);
  await shows(panel(page, "Upload"), /at 1 Feb 2099.*Only the accounts that the organiser has named/);
  await page.getByLabel("Bot's name").fill("late");
  await page.getByLabel("File").setInputFiles(fileOf(1));
  await page.getByRole("button", { name: "Upload" }).click();
  await shows(panel(page, "This upload"), "late on week");
}

export function course() {
  describe("in a course", () => {
    const site = () => arena.site;
    before(startCourse);
    after(() => arena.stop());
    visit("stages a knock-out through crashes, and tells no result early", stageAFinal, { site, refused: /net::ERR_/ });
    visit("follows a double knock-out and a round robin", drawOtherFormats, { site });
    visit("lets an entrant challenge others, in private", challenge, { site, refused: /status of 404/ });
    visit("manages 2,000 accounts, behind a token that one tab keeps", manageAccounts,
      { site, refused: /status of 40[34]/ });
    visit("settles disputes, and logs each beside the standings", settleDisputes, { site });
    visit("extends a deadline, reloads, and lets only that account upload", moveDeadlines,
      { site, refused: /status of 409/ });
  });
}
