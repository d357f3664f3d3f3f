// A course's server: a roster, and a ladder on which 13 students have entered an auction.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { Arena } from "./arena.js";

export const ENTRANTS = 13;
export const ACCOUNTS = 2000;
/** As a student might write it. A page that took it for markup would have an image. */
export const MARKUP = "<img src=x onerror=alert(1)>";

const ACCOUNTS_PER_CALL = 500;
const GAME = `referee = "/usr/bin/python3 -S referee.py"
seats = [1, 8]
clock = "60s,60s,60s,60s"
options = { lots = 3, fragile = false }`;

export const arena = new Arena("arena.toml");
/** By the student's number, from 1. */
export const tokens = [];

export const labelOf = (student) => `student-${String(student).padStart(4, "0")}`;
export const bidder = (bid) => `# ${MARKUP}\nwhile read -r _; do echo "bids ${bid}" >&2; echo ${bid}; done\n`;

export function writeConfig({ closes = "2099-01-01T12:00:00Z", lots = 3 } = {}) {
  writeFileSync(join(arena.folder, "arena.toml"), `house_matches = 0
language = [{ name = "shell", extensions = [".sh"], run = "sh {main}" }]
ladder = [
  { name = "cup", game = "./auction", seats = 2, closing_matches = 2 },
  { name = "trio", game = "./auction", seats = 3, options = { lots = ${lots} } },
  { name = "week", game = "./auction", closes = ${closes}, accounts = ["${labelOf(1)}", "${labelOf(2)}"] },
]`);
}

/** Asks until the answer is true, and gives it. */
export async function until(ask) {
  for (const deadline = Date.now() + 60_000; ; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
    assert.ok(Date.now() < deadline, `it never came true: ${ask}`);
  }
}

export async function getPublic(path) {
  return (await fetch(`${arena.site}/api/v1/${path}`)).json();
}

/** Gives a tournament of the cup, with all its results, once it has been played. */
export function played(name) {
  return until(async () => {
    const tournament = await arena.admin("GetTournament", { ladder: "cup", name });
    return tournament.finished && tournament;
  });
}

/** The cup has closed by the end, so nothing changes unless a test changes it. */
export async function startCourse() {
  const game = join(arena.folder, "auction");
  cpSync(fileURLToPath(new URL("../games/auction", import.meta.url)), game, { recursive: true });
  writeFileSync(join(game, "game.toml"), GAME);
  writeConfig();
  await arena.start();
  for (let first = 1; first <= ACCOUNTS; first += ACCOUNTS_PER_CALL) {
    const students = Array.from({ length: ACCOUNTS_PER_CALL }, (_, index) => first + index);
    const entries = students.map((student) =>
      ({ rows: [{ cells: [{ heading: "Name", text: student === ACCOUNTS ? `Zoë ${MARKUP}` : `No. ${student}` }] }] }));
    const { issued } = await arena.admin("AddAccounts", { labels: students.map(labelOf), entries });
    issued.forEach(({ token }, index) => (tokens[first + index] = token));
  }
  for (let student = 1; student <= ENTRANTS; ++student) {
    await arena.upload(tokens[student], "cup", `bid-${student}`, bidder(student), "bot.sh");
  }
  await arena.admin("CloseLadder", { ladder: "cup" });
  await until(async () => (await getPublic("ladders")).ladders[0].closing_round?.frozen);
}

/** Opens a page with a token saved already, which spares the load of a form for signing in. */
async function openWith(page, address, storage, key, token) {
  const save = (it) => window === top && window[it.storage].setItem(it.key, it.token);
  await page.addInitScript(save, { storage, key, token });
  await page.goto(address);
}

export function openAsOrganiser(page, address) {
  return openWith(page, address, "sessionStorage", "botarena.organiser.v1", arena.adminToken);
}

export async function openAsStudent(page, address, student) {
  const { arena_id: id } = await getPublic("info");
  await openWith(page, address, "localStorage", `botarena.token.v1.${id}`, tokens[student]);
}

/** Presses one of the organiser's buttons, fills its dialog in by label, and confirms it. Gives the dialog. */
export async function act(page, button, confirmation, fields = {}) {
  await page.getByRole("button", { name: button }).first().click();
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  if (confirmation) await dialog.getByRole("button", { name: confirmation, exact: true }).click();
  return dialog;
}
