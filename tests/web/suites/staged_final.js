// A staged knock-out, through crashes of the server, of which nothing is told before the organiser shows it.
import assert from "node:assert/strict";

import { act, arena, ENTRANTS, getPublic, openAsOrganiser, tokens, until } from "../course.js";
import { hurryUntil, panel, shows, viewerIs } from "../visit.js";

const FINAL = { ladder: "cup", name: "final" };
const NO_MATCH = "000000000000";
const SHOWINGS = ["the next match", "the stage", "the stage", "the stage", "the heat"];

const heatsOf = ({ stages }) => stages.flatMap(({ heats }) => heats);
const matchesOf = (tournament) => heatsOf(tournament).flatMap((heat) => heat.match_ids);

async function ask(token, path) {
  const reply = await fetch(arena.site + path, { headers: token ? { Authorization: `Bearer ${token}` } : {} });
  return `${path}: ${reply.status} ${await reply.text()}`;
}

/** The server's JSON has a game's options in any order. */
function withoutOptions(text) {
  return text.replaceAll(/"options":\{[^}]*\}/g, "");
}

/** What every call that names neither a tournament nor a match tells of the cup. */
async function askAboutTheCup({ token, bot, version }) {
  const paths = [
    "ladders", "ladders/cup/leaderboard", "ladders/cup/leaderboard?round=1", `ladders/cup/bots/${bot}`, "account",
    "matches?limit=1000", "matches?live=true", `matches?bot=${bot}`, "submissions", `submissions/${version}`,
    "ladders/cup/challenges", "challenges/final",
  ].map((path) => `/api/v1/${path}`);
  for (const round of [0, 1, 2, 3]) {
    paths.push(`/ui/ladders/cup/rounds/${round}`, `/ui/ladders/cup/matches?round=${round}&limit=1000`,
      `/api/v1/ladders/cup/leaderboard?round=${round}`);
  }
  paths.push(`/ui/ladders/cup/matches?bot=${bot}&version=${version}`, "/metrics", `/ui/admin/sources/${version}`);
  const commands = [
    ["ladders"], ["leaderboard", "cup"], ["leaderboard", "cup", "--bot", bot], ["matches", "--limit", "1000"],
    ["matches", "--live"], ["status"], ["logs", version],
  ];
  const answers = await Promise.all([
    ...paths.map((path) => ask(token, path)),
    ...commands.map((words) => arena.runAs(token, ...words, "--json")),
  ]);
  return answers.map(withoutOptions);
}

/** What the calls that name a match say of one, with its id taken out. */
async function askAboutMatch({ token }, id, withCommands) {
  const paths = [`/api/v1/matches/${id}`, `/api/v1/matches/${id}/record`, `/api/v1/matches/${id}/logs`,
    `/ui/matches/${id}/replay`, `/ui/matches/${id}/live`];
  const answers = await Promise.all([
    ...paths.map((path) => ask(token, path)),
    ...(withCommands ? ["replay", "watch", "logs"] : []).map((command) => arena.runAs(token, command, id)),
  ]);
  return answers.map((answer) => answer.replaceAll(id, NO_MATCH));
}

/** Fails unless all that the public sees of the final follows from the matches that have been shown. */
function assertFollowsFromShown(seen, whole, shown) {
  assert.deepEqual(matchesOf(seen), shown);
  const isShown = (heat) => heat.match_ids.every((id) => shown.includes(id));
  const unfinished = whole.stages.findIndex(({ heats }) => !heats.every(isShown));
  assert.equal(seen.stages.length, unfinished + 1);
  assert.ok(!seen.finished && !seen.stuck && seen.entries.every(({ rank }) => rank === 0));
  heatsOf(seen).forEach((heat, index) => {
    if (isShown(heatsOf(whole)[index])) return assert.deepEqual(heat, heatsOf(whole)[index]);
    assert.ok(!heat.decided && heat.players.every(({ won }) => !won));
    assert.equal(heat.players[0].points + heat.players[1].points, heat.match_ids.length);
  });
  for (const { bot, rating, matches } of seen.entries) {
    const own = heatsOf(seen).filter(({ players }) => players.length > 1 && players.some((it) => it.bot === bot));
    assert.equal(matches, own.flatMap((heat) => heat.match_ids).length);
    assert.equal(rating, own.filter(({ players }) => players.some((it) => it.bot === bot && it.won)).length);
  }
}

/** `asker.before` has what it was told of the cup before the final began. */
async function assertNoLeak(asker, whole, shown) {
  const { token } = asker;
  assert.deepEqual(await askAboutTheCup(asker), asker.before);
  const secrets = matchesOf(whole).filter((id) => !shown.includes(id));
  for (const id of [secrets[0], secrets.at(-1)]) {
    const answers = await askAboutMatch(asker, id, id === secrets[0]);
    assert.deepEqual(answers, asker.ofNoMatch.slice(0, answers.length));
  }
  const [list, one, ...printed] = await Promise.all([
    ...["", "/final"].map((end) => ask(token, `/api/v1/ladders/cup/tournaments${end}`)),
    ...[[], ["final"], ["final", "--json"]].map((words) => arena.runAs(token, "tournament", "cup", ...words)),
  ]);
  assertFollowsFromShown(JSON.parse(one.slice(one.indexOf("{"))), whole, shown);
  assert.match(printed[1], /^Round of 13$/m);
  for (const text of [list, ...printed]) {
    assert.ok(secrets.every((id) => !text.includes(id)), text);
    assert.doesNotMatch(text, /"finished": ?true|, finished/);
  }
  const refusal = await fetch(`${arena.site}/ui/admin/GetTournament`,
    { method: "POST", headers: token ? { Authorization: `Bearer ${token}` } : {}, body: JSON.stringify(FINAL) });
  assert.equal(refusal.status, 403);
}

/** Gives a function that stops listening to the ladder's live stream, and tells what it carried. */
async function listenToTheCup() {
  const controller = new AbortController();
  const { body } = await fetch(`${arena.site}/ui/ladders/cup/live`, { signal: controller.signal });
  let heard = "";
  const collector = new WritableStream({ write: (text) => void (heard += text) });
  body.pipeThrough(new TextDecoderStream()).pipeTo(collector).catch(() => {});
  return () => {
    controller.abort();
    return heard;
  };
}

/** Kills the server as soon as a match of the final has been played, and gives the final as it was. */
async function crashAfterAMatch() {
  const begun = await until(() => arena.admin("GetTournament", FINAL).then((it) => matchesOf(it)[0] && it, () => null));
  await arena.pause("SIGKILL");
  return begun;
}

async function crash(projector) {
  await arena.pause("SIGKILL");
  await hurryUntil(projector, projector.getByText("The server cannot be reached"));
  await arena.start();
}

/** The replay starts with no result in sight, also after a reload, and plays to its end before the bracket is back. */
async function watchTheReplay(projector, show) {
  await projector.clock.pauseAt(await projector.evaluate(() => Date.now() + 1000));
  await show();
  await hurryUntil(projector, projector.getByRole("button", { name: "Skip" }));
  await projector.reload();
  await viewerIs(projector, "replay", 0);
  assert.equal(await projector.locator(".heat").count(), 0);
  assert.doesNotMatch(await projector.locator("main").innerText(), /1st|2nd|won/);
  await hurryUntil(projector, projector.locator(".viewer-ending", { hasText: "1st" }));
  assert.equal(await projector.locator(".heat").count(), 0);
  await projector.clock.resume();
}

/** Skips replays until the projector's bracket has so many winners. */
async function awaitBracket(projector, seen) {
  const decided = heatsOf(seen).filter(({ decided, players }) => decided && players.length > 1).length;
  await until(async () => {
    await projector.keyboard.press("ArrowRight");
    await projector.clock.fastForward(1000);
    return await projector.locator(".heat.latest").count() > 0 && await projector.locator(".won").count() === decided;
  });
}

export async function stageAFinal(page) {
  const { entries } = await getPublic("ladders/cup/leaderboard");
  const { bot, version } = entries.find((it) => it.bot === `bid-${ENTRANTS}`);
  const askers = [{ bot, version }, { bot, version, token: tokens[ENTRANTS] }];
  for (const asker of askers) {
    asker.before = await askAboutTheCup(asker);
    asker.ofNoMatch = await askAboutMatch(asker, NO_MATCH, true);
  }
  await page.clock.install();
  const projector = await page.context().newPage();
  await openAsOrganiser(page, "/organiser?view=ladder&ladder=cup");
  const dialog = await act(page, "Start a tournament", "", { Name: "final", "Best of": "1" });
  await dialog.getByLabel("Staged").check();
  const crashed = crashAfterAMatch();
  await dialog.getByRole("button", { name: "Start" }).click();
  const begun = await crashed;
  assert.ok(!begun.finished, "the crash came too late");
  await arena.start();
  // The crash may have taken the answer with it.
  await page.keyboard.press("Escape");
  const stopListening = await listenToTheCup();
  const whole = await until(async () => {
    assert.deepEqual((await getPublic("matches?live=true")).matches, []);
    const tournament = await arena.admin("GetTournament", FINAL);
    return tournament.finished && tournament;
  });
  assert.doesNotMatch(stopListening(), /bid-/);
  assert.ok(matchesOf(begun).every((id) => matchesOf(whole).includes(id)));

  await projector.goto("/ladders/cup/tournaments/final/projector");
  await shows(projector, "Semi-finals");
  assert.equal(await projector.locator(".heat.bye").count(), 3);
  const shown = [];
  for (const [turn, words] of SHOWINGS.entries()) {
    for (const asker of askers) await assertNoLeak(asker, whole, shown);
    const show = async () => (await act(page, `Show ${words}`, "Show")).waitFor({ state: "detached" });
    await (turn === 0 ? watchTheReplay(projector, show) : show());
    const seen = await getPublic("ladders/cup/tournaments/final");
    if (words === "the next match") assert.equal(seen.showing.length, 1);
    shown.push(...seen.showing);
    await awaitBracket(projector, seen);
    if (turn === 1) await crash(projector);
  }
  assert.deepEqual(shown, matchesOf(whole));
  await shows(projector, `${whole.entries[0].bot} has won.`);

  await panel(page, "Tournaments").getByRole("link", { name: "final" }).click();
  await shows(panel(page, "Places").getByRole("row").nth(1), whole.entries[0].bot);
  const links = await panel(page, "Bracket").getByRole("link").evaluateAll((all) => all.map((it) => it.pathname));
  assert.deepEqual(links, shown.map((id) => `/matches/${id}`));
}
