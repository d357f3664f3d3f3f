// The pages that `arena replay --html` and `arena league` write, opened from a file.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "node:test";
import { pathToFileURL } from "node:url";

import { arena, boardHas, panel, picture, shows, viewerIs, visit } from "../visit.js";
import { saveToken } from "./entering.js";

// It stays in the page.
const offline = { blocked: /^(file|blob|data):/ };

const DRAWER = `read -r _; echo {}
for frame in 1 2 3; do
  read -r _
  echo "<b>thought $frame</b>" >&2
  [ $frame != 1 ] || echo '[DRAW] {"id":"a","rect":[0,0,3,3],"color":"#123456"}' >&2
  [ $frame != 2 ] || echo '[DRAW] [{"circle":[9,3,1],"color":"#654321"}]' >&2
  [ $frame != 3 ] || echo '[DRAW] {"id":"a"}' >&2
  echo '{"frogger":{"hop":"STAY"}}'
done`;

async function open(page, file) {
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(arena.folder, file)).href);
}

async function rewind(page) {
  await viewerIs(page, "replay");
  // A step pauses it.
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Home");
  await viewerIs(page, "replay", 0);
}

/** Plays a local match, and opens the page of its record. */
async function openMatch(page, name, flags, pageFlags = []) {
  await arena.run("match", ...flags, "--seed", "1", "--clock", "off", "--record", `${name}-records`);
  const [record] = readdirSync(join(arena.folder, `${name}-records`));
  await arena.run("replay", `${name}-records/${record}`, "--html", `${name}.html`, ...pageFlags);
  await open(page, `${name}.html`);
  await rewind(page);
}

/** Steps through the match of DRAWER. */
async function checkDrawer(page) {
  const states = [];
  for (const frame of [0, 1, 2]) {
    await viewerIs(page, "replay", frame);
    await shows(page.getByRole("group", { name: "Standard error" }), `<b>thought ${frame + 1}</b>`);
    states.push([await boardHas(page, "#123456"), await boardHas(page, "#654321")]);
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(states, [[true, false], [true, true], [false, false]]);
  assert.doesNotMatch(await page.locator("main").innerText(), /DRAW/);
}

export function writtenPages() {
  describe("a written page", () => {
    visit("shows every built-in game, offline", async (page) => {
      for (const line of (await arena.run("games", "--json")).split("\n")) {
        const { name } = JSON.parse(line);
        const small = { frogger: ["--set", "length=60"], micromouse: ["--set", "size=3"] }[name] ?? [];
        await openMatch(page, name, [name, "--bot", "builtin:random", ...small]);
        const first = await picture(page);
        await page.keyboard.press("End");
        assert.notEqual(await picture(page), first, name);
      }
    }, offline);

    visit("shows an own game's shapes, and its own renderer", async (page) => {
      await arena.run("new", "game", "python", "written-cycles");
      await openMatch(page, "cycles", ["./written-cycles"]);
      await page.keyboard.press("End");
      assert.ok(await boardHas(page, "#5cb8ff"));
      await arena.run("new", "game", "python", "written-four", "--example", "connect4");
      await openMatch(page, "four", ["./written-four"], ["--game", "written-four"]);
      const frame = await (await page.locator("iframe").elementHandle()).contentFrame();
      await frame.waitForFunction(() =>
        document.querySelector("canvas")?.getContext("2d").getImageData(9, 9, 1, 1).data[3]);
    }, offline);

    visit("has the bot's log and drawings by frame", async (page) => {
      writeFileSync(join(arena.folder, "drawer.sh"), DRAWER);
      await openMatch(page, "drawer", ["frogger", "--set", "length=60", "--bot", "sh drawer.sh"]);
      await checkDrawer(page);
    }, offline);

    visit("reports a league, with a replay behind each worst match", async (page) => {
      const bots = ["steady", "greedy", "random"].map((name) => `${name}=builtin:${name}`);
      await arena.run("league", "meanmax", "--dir", "league", "--seed", "1", "--matches", "9", "--bot", ...bots);
      await open(page, "league/report.html");
      assert.match(await panel(page, "Standings").innerText(), /steady\s+1\s[^]*random\s+3\s/);
      assert.match(await panel(page, "Head to head").innerText(), /9–0–0/);
      await shows(panel(page, "By tag"), "frames");
      const link = panel(page, "Worst matches").getByRole("link").first();
      const [seed] = (await link.innerText()).split(":");
      await link.click();
      await viewerIs(page, "replay");
      await shows(page, `meanmax · ${seed} ·`);
      await page.goBack();
      await panel(page, "Standings").waitFor();
    }, offline);
  });

  describe("a match's page", () => {
    visit("draws a bot's drawings for its owner alone", async (page) => {
      writeFileSync(join(arena.folder, "drawer.sh"), DRAWER);
      const { id } = JSON.parse(
        await arena.run("play", "frogger", "--name", "drawer", "--bot", "sh drawer.sh", "--json"));
      await page.goto(`/matches/${id}`);
      await rewind(page);
      assert.ok(!await boardHas(page, "#123456"));
      await saveToken(page, await arena.run("token"));
      await page.goto(`/matches/${id}`);
      await page.getByRole("group", { name: "Standard error" }).waitFor();
      await rewind(page);
      await checkDrawer(page);
    });
  });
}
