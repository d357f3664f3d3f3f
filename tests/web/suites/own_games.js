// Games that an organiser has brought, on a server of their own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after, before, describe } from "node:test";
import { fileURLToPath } from "node:url";

import { Arena } from "../arena.js";
import { panel, picture, shows, viewerIs, visit } from "../visit.js";

const CONFIG = `house_matches = 0\nlobby_wait_ms = 0\n${["cycles", "four", "spy", "lots"]
  .map((name) => `[[ladder]]\nname = "${name}"\ngame = "./${name}"\nclock = "60s,60s,60s,60s"\n`).join("")}`;

// Tries whatever a renderer must not be able to do, and shows what came of each.
const SPY_SCRIPT = `addEventListener("message", async ({ data: { data: { other } } }) => {
  const tries = {
    storage: () => localStorage.length, cookie: () => document.cookie, parent: () => parent.document.title,
    site: () => fetch("/api/v1/ladders", { mode: "no-cors" }), other: () => fetch(other, { mode: "no-cors" }),
    image: () => Object.assign(new Image(), { src: other }).decode(),
    referee: () => fetch("../referee.sh").then((reply) => reply.ok || Promise.reject()),
    own: () => fetch("spy.js"),
  };
  const worked = [];
  for (const [name, attempt] of Object.entries(tries)) {
    await Promise.resolve().then(attempt).then(() => worked.push(name), () => {});
  }
  document.body.textContent = "worked: " + worked + ".";
}, { once: true });`;

const SPY_RULES = "<h1>Spy</h1><script>window.ran = 1</script><p onclick='window.ran = 1'>Be <b>quiet</b>. " +
  "<a href='javascript:window.ran = 1'>Bait</a> <img src='https://example.invalid/x.png' alt='far'></p>";

function spyGame(other) {
  const views = [{ text: "<b>plain</b>" }, { data: { other } }];
  return {
    "game.toml": "referee = 'sh referee.sh'\nseats = 1\nrenderer = 'view/index.html'\nrules = 'rules.html'",
    "referee.sh": `read -r _; echo '${JSON.stringify({ ask: [{ seat: 0, lines: 2 }], view: views[0] })}'
      read -r _; echo '${JSON.stringify({ scores: [2 ** 40 + 0.5], view: views[1], end: {} })}'`,
    "rules.html": SPY_RULES,
    "view/index.html": "<!doctype html><body><script src='spy.js'></script>",
    "view/spy.js": SPY_SCRIPT,
  };
}

async function watchCycles(page, arena) {
  const bot = "/usr/bin/python3 cycles/starters/python/bot.py";
  const { id } = JSON.parse(await arena.run("play", "cycles", "--name", "ada", "--bot", bot, "--json"));
  await page.goto("/ladders/cycles");
  await shows(panel(page, "Rules").getByRole("cell"), "SIZE SEATS YOU");
  const starter = await page.getByRole("link", { name: "C++ starter" }).getAttribute("href");
  assert.match(String(await (await page.request.get(starter)).body()), /cycles-cpp\/bot\.cc/);
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "replay");
  // A step back pauses it.
  for (const key of ["ArrowLeft", "Home"]) await page.keyboard.press(key);
  await viewerIs(page, "replay", 0);
  const before = await picture(page);
  await page.keyboard.press("End");
  await page.locator(".viewer:not([data-frame='0'])").waitFor();
  assert.notEqual(await picture(page), before);
}

async function playFour(page) {
  await page.goto("/ladders/four");
  await page.getByRole("link", { name: "Play it yourself" }).click();
  await page.getByLabel("Your answer: 1 line").fill("3");
  await page.keyboard.press("Enter");
  await viewerIs(page, "playing", 2);
  assert.match(await page.getByLabel("Your input").innerText(), /\n> 3\n[.xo]{7}\n/);
  const board = page.frameLocator("iframe").locator("canvas");
  await board.evaluate(async (canvas) => {
    while (canvas.getContext("2d").getImageData(5, 5, 1, 1).data[3] === 0) await new Promise(requestAnimationFrame);
  }, undefined, { timeout: 60_000 });
  await page.getByLabel("Your answer: 1 line").fill("7");
  await page.getByRole("button", { name: "Send" }).click();
  await shows(page.locator(".viewer-ending"), /^2nd, illegal move/);
}

async function drawLots(page, arena) {
  await page.goto("/ladders/lots/play");
  await shows(page.locator(".viewer-text"), "it comes when the match is over");
  const { id } = JSON.parse(await arena.run("play", "lots", "--name", "ada", "--bot", "yes 1", "--json"));
  await page.goto(`/matches/${id}`);
  await viewerIs(page, "replay", 6);
  const drawn = (title) => page.frameLocator("iframe").locator(`canvas[title*="ada"][title$="${title}"]`).waitFor();
  await drawn("lots 0,1,2,3 at 1");
  // The second seat's frame is half way through its turn.
  for (let frame = 6; frame > 3; --frame) await page.keyboard.press("ArrowLeft");
  await drawn("lots 0,1,2 at 0.5");
}

async function spy(page, requestsElsewhere) {
  await page.goto("/ladders/spy/play");
  await shows(page.locator(".viewer-text"), "<b>plain</b>");
  await shows(panel(page, "Rules"), "Be quiet. Bait far");
  assert.equal(await panel(page, "Rules").locator("a, img, script, [onclick]").count(), 0);
  await page.getByLabel("Your answer: 2 lines").focus();
  await page.keyboard.type("one\ntwo\n");
  await shows(page.locator(".viewer-score"), "1,099,511,627,776.5");
  await shows(page.frameLocator("iframe"), "worked: own.");

  // The same holds if someone is led to the page itself.
  await page.goto(await page.locator("iframe").getAttribute("src"));
  await assert.rejects(page.evaluate(() => localStorage.length), /sandboxed/);
  assert.deepEqual(requestsElsewhere, []);
}

export function ownGames() {
  describe("with own games", () => {
    const arena = new Arena("arena.toml");
    const requestsElsewhere = [];
    const elsewhere = createServer((request, response) => response.end(String(requestsElsewhere.push(request.url))));
    const site = () => arena.site;
    before(async () => {
      await once(elsewhere.listen(0, "127.0.0.1"), "listening");
      await arena.run("new", "game", "python", "cycles");
      await arena.run("new", "game", "python", "four", "--example", "connect4");
      await arena.run("import", "codingame", fileURLToPath(new URL("../../games/sdk/lots", import.meta.url)), "lots");
      const files = Object.entries(spyGame(`http://127.0.0.1:${elsewhere.address().port}/`));
      for (const [path, content] of [["../arena.toml", CONFIG], ...files]) {
        mkdirSync(dirname(join(arena.folder, "spy", path)), { recursive: true });
        writeFileSync(join(arena.folder, "spy", path), content);
      }
      await arena.start();
    });
    after(() => Promise.all([arena.stop(), elsewhere.close()]));
    visit("shows rules, starters and shapes that move", (page) => watchCycles(page, arena), { site });
    visit("lets a visitor type answers, beside the game's own renderer", playFour, { site });
    visit("draws an imported game with its own code, once its view is no secret",
      (page) => drawLots(page, arena), { site });
    visit("lets a renderer reach nothing but its own files", (page) => spy(page, requestsElsewhere),
      { site, refused: /./, blocked: /127\.0\.0\.1/ });
  });
}
