// Entering with a browser alone.
import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { arena, panel, shows, visit } from "../visit.js";

async function register(page, ladder) {
  await page.goto(`/enter?ladder=${ladder}&key=${arena.key}`);
  await page.getByRole("button", { name: "Create an account" }).click();
}

export async function signIn(page, token) {
  await page.goto("/enter?ladder=uploads");
  await page.getByLabel("Token", { exact: true }).fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
}

/** Has the browser signed in already, as a release saves a token. */
export async function saveToken(page, token, { site } = arena) {
  const { arena_id: id } = await (await fetch(`${site}/api/v1/info`)).json();
  await page.addInitScript((entry) => localStorage.setItem(...entry), [`botarena.token.v1.${id}`, token]);
}

/** `file` is a path, or a name with its text. */
export async function upload(page, bot, file) {
  await page.getByLabel("Bot's name").fill(bot);
  const { name, text } = file;
  await page.getByLabel("File").setInputFiles(name ? { name, mimeType: "", buffer: Buffer.from(text) } : file);
  await page.getByRole("button", { name: "Upload" }).click();
}

async function enterTheStarter(page) {
  await register(page, "contest");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Python starter").click()]);
  const path = join(arena.folder, download.suggestedFilename());
  await download.saveAs(path);

  // This tab is never loaded again.
  const ladder = await page.context().newPage();
  await ladder.goto("/ladders/contest");
  await shows(ladder, "Nobody is ranked yet");
  await upload(page, "newcomer", path);
  await panel(ladder, "Leaderboard").getByRole("row", { name: /newcomer.*100\.0%/ }).waitFor();
  await shows(panel(page, "This upload"), "100.0%");
  await shows(panel(page, "This upload"), "It will enter the closing round when the organiser closes the ladder");

  await arena.run("admin", "close", "contest");
  await shows(ladder, "The standings are final. The closing round had 3 matches.");
  await shows(panel(ladder, "How to join"), "This ladder has closed");
}

async function readACrash(page) {
  await register(page, "uploads");
  await upload(page, "crasher", { name: "bot.py", text: "print(1 / 0)\n" });
  await shows(panel(page, "This upload"), "It failed all 3 trial matches");
  await shows(panel(page, "This upload"), "ZeroDivisionError");
  await page.goto(`/matches/${/Trial match (\w+)/.exec(await panel(page, "This upload").innerText())[1]}`);
  await shows(panel(page, "Result"), "crashed");
  await shows(panel(page, "Standard error"), "ZeroDivisionError");

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await shows(panel(page, "Result"), "crashed");
  assert.equal(await panel(page, "Standard error").count(), 0);
}

/** A bot that gives up at once. */
export const QUITTER = { name: "bot.py", text: 'input()\nprint(\'{"resign": {}}\', flush=True)\ninput()\n' };

async function pickAndGoBack(page) {
  await register(page, "uploads");
  const shown = panel(page, "This upload");
  const uploads = panel(page, "Your uploads");
  for (const count of [1, 2]) {
    await upload(page, "picky", QUITTER);
    await uploads.getByRole("link").nth(count - 1).waitFor();
    await shows(shown, "It will enter the closing round");
  }
  await shown.getByRole("button", { name: "Pick it for the closing round" }).click();
  await shows(shown, "as you have picked it");
  await uploads.getByRole("link", { name: /replaced/ }).click();
  await shown.getByRole("button", { name: "Go back to this version" }).click();
  await shows(shown, "as you have picked it");
  await shows(uploads.getByRole("link").first(), "replaced");
}

async function turnAStrangerAway(page) {
  await page.goto("/enter");
  await shows(page, "The organiser hands out the accounts");
  await page.goto(`/?key=${arena.key}`);
  await page.waitForURL("/");
  await page.goto("/enter");
  await page.getByRole("button", { name: "Create an account" }).waitFor();
}

async function explainRefusals(page) {
  await register(page, "uploads");
  const huge = join(arena.folder, "huge.zip");
  writeFileSync(huge, "");
  truncateSync(huge, 80 << 20);
  const causes = [
    [huge, /up to|MiB/],
    [{ name: "bot.zip", text: "no archive" }, /archive/],
    [{ name: "bot.docx", text: "words" }, /language/],
  ];
  for (const [file, cause] of causes) {
    await upload(page, "refused", file);
    await shows(page.getByRole("alert"), cause);
  }
  await shows(page, "No upload yet");
}

/** The config cannot change here, so the ladder is renamed in the answers on their way. */
async function outliveALadder(page) {
  await register(page, "uploads");
  await upload(page, "veteran", { name: "bot.c", text: "#error\n" });
  await shows(page, "It did not build");
  await page.route(/\/api\/v1\/submissions/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll('"uploads"', '"retired"') });
  });
  await page.goto("/enter");
  await shows(panel(page, "This upload"), "veteran on retired");
  await page.getByRole("button", { name: "Upload" }).waitFor();
  await page.unrouteAll({ behavior: "ignoreErrors" });
}

async function keepAToken(page) {
  await signIn(page, "not-a-token");
  await shows(page.getByRole("alert"), /token/);
  await signIn(page, ` ${await arena.run("token")} `);
  await panel(page, "Your account").waitFor();
  await page.reload();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Sign out" }).click();
  await panel(page, "I have a token").waitFor();
}

export function entering() {
  visit("takes the starter bot as an upload, and the leaderboard changes until it is final", enterTheStarter);
  visit("shows a crashed bot's standard error to its owner", readACrash);
  visit("lets an owner pick a bot, and go back to an earlier version", pickAndGoBack);
  visit("offers an account only to whoever has opened the server's link", turnAStrangerAway);
  visit("says why an upload is refused", explainRefusals, { refused: /status of 4(00|13)/ });
  visit("takes uploads from an account whose last was to a ladder that is gone", outliveALadder);
  visit("refuses a wrong token, and keeps a right one until signing out", keepAToken, { refused: /status of 401/ });
}
