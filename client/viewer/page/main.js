// A page that needs no server: one replay, or a league's report with a replay behind each link.

import { el, fill } from "../viewer/dom.js";
import { MatchData } from "../viewer/match_data.js";
import { OwnRenderer } from "../viewer/own/renderer.js";
import { PlaybackControls } from "../viewer/playback_controls.js";
import { Viewer } from "../viewer/viewer.js";
import { showReport } from "./report.js";

/** @import { AnyRenderer, LogEntry, Match, Replay } from "../viewer/types.js" */
/** @import { Report } from "./report.js" */

/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {{name: string, speed: number, page: string, files: Record<string, string>}} game
 * @property {Report | null} report
 * @property {string[]} replays Each deflated, and in Base64.
 */

/** @typedef {(path: string) => Promise<any>} Load Imports a module. */

/**
 * @param {string} packed
 * @returns {Promise<Replay & {match: Match, logs: LogEntry[]}>}
 */
async function unpack(packed) {
  const { body } = await fetch(`data:;base64,${packed}`);
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {Match} match */
function describeLevel({ game, seed, options, tags }) {
  const facts = Object.entries({ ...options, ...tags }).sort().map(([name, value]) => `${name}=${value}`);
  return [game, ...(seed === undefined ? [] : [`seed ${seed}`]), ...facts].join(" · ");
}

/**
 * @param {PageData} data
 * @param {number} index
 * @param {Load} load
 */
async function openReplay({ game, replays, report }, index, load) {
  const replay = await unpack(replays[index]);
  const { match } = replay;
  const names = match.seats.map(({ bot }) => bot);
  const viewer = new Viewer({});
  viewer.addPanel(new PlaybackControls(viewer).element);
  const addressOf = (/** @type {string} */ path) => game.files[path] ?? "data:,";
  /** @type {AnyRenderer} */
  const renderer = match.game_version
    ? new OwnRenderer({ addressOf, page: game.page, names, onLoad: () => viewer.refresh() })
    : await load(`viewer/games/${game.name}.js`);
  const matchData = new MatchData(match);
  matchData.applyReplay(replay);
  matchData.applyLog(replay.logs);
  viewer.show(matchData, renderer, game.speed);
  const parts = [
    report && el("a", { href: "#" }, "Back to the report"),
    el("h1", {}, names.join(" vs ")),
    el("p", { class: "note" }, describeLevel(match)),
    el("section", {}, viewer.element),
  ];
  return { parts, viewer };
}

/**
 * @param {PageData} data
 * @param {Load} load
 */
export function show(data, load) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  /** @type {Viewer | undefined} */
  let shown;
  async function follow() {
    const { hash } = location;
    const index = Number(/^#replay-(\d+)$/.exec(hash)?.[1] ?? (data.report ? -1 : 0));
    const opened = data.replays[index] ? await openReplay(data, index, load) : undefined;
    if (hash !== location.hash) return opened?.viewer.destroy();
    shown?.destroy();
    shown = opened?.viewer;
    fill(main, opened?.parts ?? [el("h1", {}, data.title), ...(data.report ? showReport(data.report) : [])]);
    if (opened) scrollTo(0, 0);
  }
  document.title = data.title;
  addEventListener("hashchange", follow);
  return follow();
}
