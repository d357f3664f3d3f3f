// One account for all tabs.
import assert from "node:assert/strict";

import { arena, assertInSight, hurryUntil, panel, shows, visit } from "../visit.js";
import { upload } from "./entering.js";

// It fails at once, and so keeps no core busy.
const UNBUILT = { name: "bot.py", text: "def\n" };

async function shareBetweenTabs(page, browserName) {
  const other = await page.context().newPage();
  await page.goto(`/enter?ladder=uploads&key=${arena.key}`);
  await other.goto("/enter");
  await panel(other, "I am new here").waitFor();
  await page.bringToFront();
  await page.getByRole("button", { name: "Create an account" }).click();
  const tokenIn = (tab) => panel(tab, "Your new token").locator("code");
  assert.equal(await tokenIn(other).innerText(), await tokenIn(page).innerText());
  await assertInSight(tokenIn(page));

  await upload(page, `from-${browserName}`, UNBUILT);
  await shows(panel(page, "This upload"), `from-${browserName} on uploads`);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Sign out" }).click();
  await panel(other, "I have a token").waitFor();
}

async function followAnothersLinkAndBeRevoked(page) {
  await page.clock.install();
  const id = await arena.upload(await arena.run("token"), "uploads", "elsewhere", UNBUILT.text);
  await page.goto(`/enter?submission=${id}`);
  await page.getByLabel("Token", { exact: true }).fill(await arena.run("admin", "token", "guest"));
  await page.keyboard.press("Enter");
  await shows(panel(page, "Your account"), "guest");
  await shows(panel(page, "This upload"), "belongs to another account");

  await arena.run("admin", "token", "guest", "--revoke");
  await hurryUntil(page, page.getByText("Your token has been revoked"));
  await panel(page, "I have a token").waitFor();
}

export function accounts() {
  visit("signs all tabs in and out together, and shows a new token", shareBetweenTabs, { alsoInFirefox: true });
  visit("signs in on another account's link, and out when the token is revoked", followAnothersLinkAndBeRevoked,
    { refused: /status of 40[14]/ });
}
