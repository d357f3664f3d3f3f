// A real server with a database of its own, and bots to play on it.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const BIN = process.env.ARENA_BIN ?? here("../../build/bin");

export class Arena {
  folder = mkdtempSync(join(tmpdir(), "arena-site-"));
  /** The site's origin. */
  site = "";
  /** From the link that the server printed. */
  key = "";
  #listen = "127.0.0.1:0";
  #config;
  #server;
  #puppets = new Set();

  constructor(config = here("arena.toml")) {
    this.#config = config;
  }

  /** The address of its gRPC port. */
  get listen() {
    return this.#listen;
  }

  /** After `pause`, it comes back on the same ports. */
  async start() {
    const http = this.site ? new URL(this.site).host : "127.0.0.1:0";
    const flags = ["--config", this.#config, "--db", "arena.db", "--listen", this.#listen, "--http", http];
    flags.push("--workers", "1");
    const env = { ...process.env, XDG_CONFIG_HOME: this.folder };
    const options = { cwd: this.folder, env, stdio: ["ignore", "ignore", "pipe"] };
    this.#server = spawn(join(BIN, "arena-server"), flags, options);
    let log = "";
    await new Promise((resolve, reject) => {
      this.#server.on("error", reject).on("exit", () => reject(new Error(`the server ended:\n${log}`)));
      this.#server.stderr.on("data", (text) => {
        log += text;
        if (/listening on \S+\n/.test(log)) resolve();
      });
    });
    this.site = /serving (\S+)\/\n/.exec(log)[1];
    this.key = /\?key=(\w+)/.exec(log)[1];
    this.#listen = /listening on (\S+)/.exec(log)[1];
  }

  /** With SIGKILL it is a crash. */
  async pause(signal = "SIGTERM") {
    if (this.#server.kill(signal)) await once(this.#server, "exit");
  }

  async stop() {
    for (const puppet of this.#puppets) puppet.kill("SIGKILL");
    await this.pause();
    rmSync(this.folder, { recursive: true, force: true });
  }

  #arena(args, more) {
    const env = { PATH: process.env.PATH, XDG_CONFIG_HOME: this.folder, ARENA_SERVER: this.#listen, ...more };
    return promisify(execFile)(join(BIN, "arena"), args, { cwd: this.folder, env });
  }

  get adminToken() {
    return readFileSync(join(this.folder, "arena.db.admin-token"), "utf8").trim();
  }

  /** Makes one of the organiser's calls. */
  async admin(method, request = {}) {
    const reply = await fetch(`${this.site}/ui/admin/${method}`,
      { method: "POST", headers: { Authorization: `Bearer ${this.adminToken}` }, body: JSON.stringify(request) });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }

  /** Uploads a bot of one file without waiting for it, and gives the submission's id. */
  async upload(token, ladder, bot, source, fileName = "bot.py") {
    const query = new URLSearchParams({ ladder, bot, file_name: fileName });
    const reply = await fetch(`${this.site}/api/v1/submissions?${query}`,
      { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: source });
    if (!reply.ok) throw new Error(await reply.text());
    return (await reply.json()).id;
  }

  /** Runs `arena`, and gives what it printed. */
  async run(...args) {
    return (await this.#arena(args)).stdout.trim();
  }

  /** Runs `arena` without the owner's key, and with `token` if there is one. Gives all it printed, even if it fails. */
  async runAs(token, ...args) {
    const more = { XDG_CONFIG_HOME: join(this.folder, "visitor"), ...(token && { ARENA_TOKEN: token }) };
    const { stdout, stderr } = await this.#arena(args, more).catch((failure) => failure);
    return stdout + stderr;
  }

  /** Lets one of the built-in bots play, and gives the last match. */
  async play(ladder, name, builtin, ...flags) {
    const lines = await this.run("play", ladder, "--name", name, "--bot", `builtin:${builtin}`, "--json", ...flags);
    return JSON.parse(lines.split("\n").at(-1));
  }

  /** Begins a ranked match in which the test makes each move. Its bot writes `log` to standard error. */
  async puppet(ladder, name, log = "") {
    const path = join(this.folder, `${name}.socket`);
    const listener = createServer().listen(path).unref();
    const bot = [process.execPath, here("puppet.js"), path, log].map((word) => JSON.stringify(word)).join(" ");
    const ended = this.#arena(["play", ladder, "--name", name, "--bot", bot, "--json"]);
    this.#puppets.add(ended.child);
    const endedEarly = ended.then(({ stdout }) => Promise.reject(new Error(`the bot never started: ${stdout}`)));
    const [socket] = await Promise.race([once(listener, "connection"), endedEarly]);
    listener.close();
    // The bot is killed at the end of its match.
    const lines = createInterface({ input: socket.on("error", () => {}) })[Symbol.asyncIterator]();
    const read = async () => JSON.parse((await lines.next()).value ?? "null");
    const answer = (move) => {
      socket.write(`${JSON.stringify(move)}\n`);
      return read();
    };
    const { match_id: id } = await read();
    await answer({ ready: true });
    return { id, answer, result: async () => JSON.parse((await ended).stdout) };
  }
}
