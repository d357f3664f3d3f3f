// What users write stays text.
import assert from "node:assert/strict";

import { arena, panel, shows, viewerIs, visit } from "../visit.js";
import { signIn, upload } from "./entering.js";

const MARKUP = "<b id=planted>&amp;</b>";
// Short enough for Mean Max to show whole.
const MESSAGE = "<b id=planted>";

async function showsAsText(page, scope) {
  await shows(scope, MARKUP);
  assert.equal(await page.locator("#planted").count(), 0);
}

async function reasonsMessagesAndLogs(page) {
  const bot = await arena.puppet("meanmax", "talker", MARKUP);
  const order = { action: "WAIT", message: MESSAGE };
  await bot.answer({ meanmax: { reaper: order, destroyer: order, doof: order } });
  await bot.answer({ resign: { reason: MARKUP } });
  await bot.result();
  await signIn(page, await arena.run("token"));
  await panel(page, "Your account").waitFor();
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      (window.painted ??= new Set()).add(text);
      fillText.call(this, text, ...place);
    };
  });
  await page.goto(`/matches/${bot.id}`);
  await page.getByRole("slider").fill("1");
  await page.waitForFunction((message) => window.painted?.has(message), MESSAGE);
  await page.keyboard.press("End");
  for (const scope of [page.locator(".viewer"), panel(page, "Result"), panel(page, "Standard error")]) {
    await showsAsText(page, scope);
  }
}

async function labelsAndBuildLogs(page) {
  await signIn(page, await arena.run("admin", "token", MARKUP));
  await showsAsText(page, panel(page, "Your account"));
  const file = { name: "bot.c", text: `#error ${MARKUP}\n` };
  await upload(page, MARKUP, file);
  await showsAsText(page, page.getByRole("alert"));
  await upload(page, "unbuilt", file);
  await shows(page, "It did not build");
  await showsAsText(page, panel(page, "This upload"));
}

/** The server refuses such a name, so it is put into the answers on their way. */
async function names(page) {
  const { id } = await arena.play("cluclu", "disguised", "random");
  await page.route(/\/(api\/v1\/.*|replay)$/, async (route) => {
    const response = await route.fetch({ url: route.request().url().replace(encodeURIComponent(MARKUP), "disguised") });
    await route.fulfill({ response, body: (await response.text()).replaceAll("disguised", MARKUP) });
  });
  for (const path of ["/", "/ladders/cluclu", "/ladders/cluclu/bots/disguised", "/ladders/cluclu/projector"]) {
    await page.goto(path);
    await showsAsText(page, page);
  }
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "replay");
  await showsAsText(page, page.locator(".viewer"));
  await page.goto(`/ladders/${encodeURIComponent(MARKUP)}`);
  await showsAsText(page, page.getByRole("alert"));
  await page.unrouteAll({ behavior: "ignoreErrors" });
}

async function policy(page) {
  await page.goto("/enter");
  const blocked = await page.evaluate(() => new Promise((resolve) => {
    document.addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    if (document.title === "ran") resolve("nothing");
  }));
  assert.equal(blocked, "inline");
}

export function markup() {
  visit("keeps markup as text in reasons, messages and logs", reasonsMessagesAndLogs);
  visit("keeps markup as text in labels, refusals and build logs", labelsAndBuildLogs, { refused: /status of 400/ });
  visit("keeps markup as text in names and addresses", names);
  visit("runs no script that is put into a page", policy, { refused: /Content Security Policy/ });
}
