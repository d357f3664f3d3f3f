// A person in the seat.
import assert from "node:assert/strict";

import { arena, panel, shows, viewerIs, visit } from "../visit.js";

export async function begin(page, ladder, seed) {
  await page.goto(`/ladders/${ladder}/play?seed=${seed}`);
  await page.getByRole("button", { name: "Give up" }).waitFor();
}

/** Presses a key that makes a move, and gives the referee's answer. */
export async function move(page, key) {
  const [response] = await Promise.all([page.waitForResponse("**/practice/move"), page.keyboard.press(key)]);
  // The page ignores keys from when an answer is overdue until it has been shown.
  await page.waitForFunction(() => !document.querySelector('.viewer[data-state="offline"]'));
  return response.json();
}

async function finishWith(page, score) {
  await viewerIs(page, "ended");
  await shows(page.locator(".viewer-ending"), /^finished/);
  assert.equal(await page.locator(".viewer-score").innerText(), String(score));
}

async function solve(game, seed, option) {
  return JSON.parse(await arena.run("solve", game, "--seed", String(seed), "--set", option, "--json"));
}

async function leapfrog(page) {
  await page.clock.install();
  await page.goto("/ladders/leapfrog");
  await page.getByRole("link", { name: "Play it yourself" }).click();
  await viewerIs(page, "playing", 0);
  await page.getByRole("button", { name: "Give up" }).waitFor();
  // Typed without waiting for the server. Each letter picks the left or the right of the frogs that can move.
  // Time stands still meanwhile, or on a busy host the page would take the server for lost, and drop the keys.
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const side of "LRRLLLRRRLLLRRL") {
    await page.keyboard.press(side === "L" ? "ArrowLeft" : "ArrowRight");
    await page.keyboard.press("Enter");
  }
  await page.getByRole("button", { name: "New match" }).waitFor();
  await page.clock.resume();
  await viewerIs(page, "ended", 15);
  await finishWith(page, 15);
  await page.getByRole("link", { name: "Watch the replay beside par" }).click();
  await shows(page, "Unranked match");
  await shows(page, "Par (optimal)");
  await page.goto("/ladders/leapfrog");
  assert.doesNotMatch(await panel(page, "Leaderboard").innerText(), /visitor/);
}

async function frogger(page) {
  const KEYS = { "^": "ArrowUp", v: "ArrowDown", "<": "ArrowLeft", ">": "ArrowRight", ".": "Space" };
  const { moves, score } = await solve("frogger", 2, "length=120");
  await begin(page, "frogger", 2);
  for (const letter of moves.replaceAll("\n", "")) await move(page, KEYS[letter]);
  await finishWith(page, score);

  await page.getByRole("button", { name: "Same level again" }).click();
  await page.getByRole("button", { name: "Down" }).click();
  await shows(page.locator(".viewer-ending"), /^lost: /);
}

async function maze(page) {
  await begin(page, "maze", 3);
  // With a hand on the left wall, the robot passes every cell of a maze without loops.
  let { robot } = (await move(page, "ArrowRight")).views[0].maze;
  const drive = async (key) => ({ robot } = (await move(page, key)).views[0].maze);
  for (const seen = new Set(); seen.add(`${robot.x},${robot.y}`).size < 16;) {
    if (robot.left) await drive("ArrowLeft");
    await drive(robot.front ? "ArrowUp" : "ArrowRight");
  }
  await shows(page, "16 of 16 cells known");
  await move(page, "Enter");
  await finishWith(page, robot.steps);
}

async function cluclu(page) {
  const KEYS = [{ U: "w", L: "a", D: "s", R: "d" }, { U: "ArrowUp", L: "ArrowLeft", D: "ArrowDown", R: "ArrowRight" }];
  const { moves, score } = await solve("cluclu", 4, "ingots=3");
  const players = moves.trim().split("\n");
  await begin(page, "cluclu", 4);
  for (let tick = 0; tick < score; ++tick) {
    for (const [player, letters] of players.entries()) {
      const key = KEYS[player][letters[tick]];
      if (key) await page.keyboard.press(key);
    }
    await move(page, "Space");
  }
  await finishWith(page, score);
}

export function playing() {
  visit("plays leapfrog to the end by keyboard, unranked", leapfrog);
  visit("plays Frogger's optimal line by keyboard, and then loses by a button", frogger);
  visit("maps a maze by keyboard", maze);
  visit("clears a stage of Clu Clu Land by keyboard", cluclu);
}
