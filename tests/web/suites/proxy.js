// A private arena behind the nginx config that is shipped, used by strangers.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { promisify } from "node:util";

import { Arena, BIN } from "../arena.js";
import { panel, PUBLIC_HOST, shows, viewerIs, visit } from "../visit.js";
import { QUITTER, upload } from "./entering.js";

const folder = mkdtempSync(join(tmpdir(), "arena-proxy-"));
const path = (name) => join(folder, name);
const arena = new Arena(path("arena.toml"));
let site;
let server;
let nginx;

async function freePorts() {
  const holders = [0, 1].map(() => createServer().listen(0, "127.0.0.1"));
  await Promise.all(holders.map((holder) => once(holder, "listening")));
  const ports = holders.map((holder) => holder.address().port);
  await Promise.all(holders.map((holder) => once(holder.close(), "close")));
  return ports;
}

/** Changes only the addresses and the certificate's files. */
async function startNginx(sitePort, grpcPort) {
  const shipped = readFileSync(new URL("../../../scripts/deploy/nginx.conf", import.meta.url), "utf8")
    .replaceAll("/etc/letsencrypt/live/arena.example.org", folder)
    .replace("listen 443", `listen 127.0.0.1:${sitePort}`)
    .replace("listen 7443", `listen 127.0.0.1:${grpcPort}`)
    .replace("127.0.0.1:7421", new URL(arena.site).host)
    .replace("127.0.0.1:7420", arena.listen);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(path("nginx.conf"), `daemon off; master_process off; pid nginx.pid; error_log stderr notice;
    events {} http { access_log off; ${scratch.join(" ")}\n${shipped} }`);
  nginx = spawn("/usr/sbin/nginx", ["-e", "stderr", "-p", folder, "-c", path("nginx.conf")]);
  let log = "";
  await new Promise((resolve, reject) => {
    nginx.on("exit", () => reject(new Error(log))).stderr.on("data", (text) => {
      if ((log += text).includes("event method")) resolve();
    });
  });
}

async function start() {
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=arena", "-addext",
    "subjectAltName=IP:127.0.0.1", "-keyout", path("privkey.pem"), "-out", path("fullchain.pem")], { stdio: "ignore" });
  const [sitePort, grpcPort] = await freePorts();
  site = `https://${PUBLIC_HOST}:${sitePort}`;
  server = `tls://127.0.0.1:${grpcPort}`;
  writeFileSync(path("arena.toml"), `
    house_matches = 0
    private = true
    proxy = { site = "${site}", server = "tls://${PUBLIC_HOST}:${grpcPort}", addresses = ["127.0.0.1"] }
    ladder = [{ name = "pond", game = "leapfrog" }, { name = "live", game = "maze", clock = "60s,60s,60s,60s" }]`);
  await arena.start();
  await startNginx(sitePort, grpcPort);
}

async function stop() {
  if (nginx?.kill()) await once(nginx, "exit");
  await arena.stop();
  rmSync(folder, { recursive: true, force: true });
}

/** Runs `arena` as another user. */
async function stranger(...args) {
  const env = { PATH: process.env.PATH, XDG_CONFIG_HOME: path("stranger") };
  return (await promisify(execFile)(join(BIN, "arena"), args, { env })).stdout;
}

async function useATerminal() {
  const login = ["login", server, "--ca", path("fullchain.pem"), "--token"];
  await stranger(...login, await arena.run("admin", "token", "ann"));
  mkdirSync(path("heavy"));
  writeFileSync(path("heavy/bot.py"), QUITTER.text);
  writeFileSync(path("heavy/weights"), randomBytes(20_000_000));
  const upload = await stranger("submit", "pond", "--name", "heavy", path("heavy"), "--json");
  assert.equal(JSON.parse(upload).state, "active");
  assert.match(await stranger("play", "pond", "--name", "far"), /finished/);

  const bot = await arena.puppet("live", "turner");
  const env = { XDG_CONFIG_HOME: path("stranger") };
  const watcher = spawn(join(BIN, "arena"), ["watch", bot.id, "--json"], { env });
  await once(watcher.stdout, "data");
  let rest = "";
  watcher.stdout.on("data", (text) => (rest += text));
  const closed = once(watcher, "close");
  await bot.answer({ resign: { reason: "too dizzy" } });
  await closed;
  assert.match(rest, /too dizzy/);
}

async function useABrowser(page) {
  await page.goto("/enter?ladder=pond");
  await shows(page, "This arena is private");
  await page.getByLabel("Token", { exact: true }).fill(await arena.run("admin", "token", "bob"));
  await page.getByRole("button", { name: "Sign in" }).click();
  await upload(page, "browsed", { name: "bot.py", text: `${QUITTER.text}#${"-".repeat(3_000_000)}\n` });
  await shows(panel(page, "This upload"), "It will enter the closing round");

  await page.goto("/ladders/pond");
  await shows(panel(page, "How to join"), `tls://${PUBLIC_HOST}:`);
  const bot = await arena.puppet("live", "turner");
  await page.goto(`/matches/${bot.id}`);
  await viewerIs(page, "live", 0);
  await bot.answer({ maze: { action: "LEFT" } });
  await viewerIs(page, "live", 1);
  await bot.answer({ resign: {} });
  await bot.result();
}

export function proxy() {
  describe("through the shipped nginx config", () => {
    before(start);
    after(stop);
    it("a bot logs in, uploads 20 MB and plays, and a match is watched", useATerminal);
    visit("a browser signs in, enters and watches live", useABrowser, { refused: /status of 401/, site: () => site });
  });
}
