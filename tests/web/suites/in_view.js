// What matters is in view.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { arena, assertInSight, panel, shows, visit } from "../visit.js";
import { QUITTER, saveToken } from "./entering.js";
import { begin } from "./playing.js";

const SIZES = [{ width: 1280, height: 800 }, { width: 390, height: 720 }, { width: 844, height: 340 }];

async function seeBoardKeysAndEnding(page) {
  await page.setViewportSize(SIZES[0]);
  await begin(page, "frogger", 1);
  const down = page.getByRole("button", { name: "Down" });
  const { x, y, width, height } = await down.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  await tap();
  await shows(page, "the frog hopped off the board");
  await tap();
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    for (const part of ["canvas", ".viewer-keypad", ".viewer-ending"]) await assertInSight(page.locator(part));
  }
}

async function readALongLog(page) {
  const path = join(arena.folder, "talkative.py");
  // It logs 4 KB in colour in each frame, and ends too early.
  writeFileSync(path, `import sys
input()
print('{"ready": true}', flush=True)
for frame in range(1, 100):
    input()
    print("\\x1b[31m" + "word " * 800 + f"end {frame}\\x1b[0m", file=sys.stderr, flush=True)
    print('{"frogger": {"hop": "STAY"}}', flush=True)
`);
  const { id } = JSON.parse(await arena.run("play", "frogger", "--name", "talkative", "--bot", `python3 ${path}`,
    "--practice", "--json"));
  await saveToken(page, await arena.run("token"));
  await page.goto(`/matches/${id}`);
  const log = page.getByLabel("Standard error by frame");
  await shows(panel(page, "Standard error"), /before frame \d+ was dropped/);
  assert.match(await log.innerText(), /word end 99$/);
  await page.waitForFunction((it) => it.scrollTop + it.clientHeight > it.scrollHeight - 2, await log.elementHandle());
}

async function readAnOlderVersionsLog(page) {
  async function submit(version) {
    const path = join(arena.folder, "bot.py");
    writeFileSync(path, `import sys\nprint("from the ${version} one", file=sys.stderr)\n${QUITTER.text}`);
    return JSON.parse(await arena.run("submit", "crowded", "--name", "revised", path, "--json")).id;
  }
  const id = await submit("older");
  await submit("newer");
  await arena.play("crowded", "revised", "solver", "--matches", "80", "--parallel", "16");
  await saveToken(page, await arena.run("token"));
  await page.goto(`/enter?submission=${id}`);
  await shows(panel(page, "Standard error"), "from the older one");
}

async function tellLongNamesApart(page) {
  const names = ["one", "two"].map((end) => `the-wonderful-team-of-class-7b-bot-${end}`);
  for (const name of names) await arena.play("seeded", name, "solver");
  await page.goto("/ladders/seeded/projector");
  await shows(page, names[1]);
  for (const size of SIZES.slice(0, 2)) {
    await page.setViewportSize(size);
    const cut = await page.getByText("the-wonderful-team").evaluateAll((all) =>
      all.filter((name) => name.scrollWidth > name.clientWidth + 1).length);
    assert.equal(cut, 0);
    if (size === SIZES[0]) await assertInSight(page.getByText("bots are ordered by the bar's worse end"));
  }
}

export function inView() {
  visit("shows the board, the keys and the ending together, whatever is tapped next", seeBoardKeysAndEnding);
  visit("opens standard error at its end, without colour codes, and says what was dropped", readALongLog);
  visit("finds the standard error of a version that many matches have followed", readAnOlderVersionsLog);
  visit("shows long names whole, and explains the projector's order", tellLongNamesApart);
}
