// The organiser's first view: whatever is stuck, the ladders, the queue and the workers.

import { hasStatus } from "../api/requests.js";
import { absoluteTime } from "../parts/format.js";
import { closingBadge } from "../parts/rounds.js";
import { update } from "../parts/update.js";
import { badge, emptyState, facts, note, notice, panel } from "../parts/widgets.js";
import { el } from "../viewer/dom.js";
import { count, number, sentence } from "../viewer/format.js";
import { call, follow, readLadders } from "./calls.js";
import { actionButton, reportOf } from "./dialog.js";
import { ladderLink, PAGE_SIZE, sheet } from "./lists.js";

/** @import { Ladder, Overview } from "../api/types.js" */
/** @import { Question } from "./dialog.js" */

// How the server's refusal of an unconfirmed reload begins. What would change follows it.
const NEEDS_CONFIRMING = /^.*--confirm`: /;

/** @returns {Question} */
function reload() {
  return {
    title: "Reload the config",
    text: "The server reads the ladders of its config file again. It asks before a change that cannot be undone.",
    button: "Reload",
    send: () => reportOf(call("Reload")).catch((error) => {
      if (!hasStatus(error, 409) || !NEEDS_CONFIRMING.test(error.message)) throw error;
      return {
        title: "Nothing has changed yet. Go ahead?",
        text: `${error.message.replace(NEEDS_CONFIRMING, "")} This cannot be undone.`,
        button: "Confirm the reload",
        isGrave: true,
        send: () => reportOf(call("Reload", { confirm: true })),
      };
    }),
  };
}

/** @param {Ladder} ladder */
export function ladderBadges(ladder) {
  return [
    ladder.retired ? badge("retired") : closingBadge(ladder) ?? badge("open", "good"), " ",
    ladder.extended_until && badge(`extended until ${absoluteTime(ladder.extended_until)}`, "accent"), " ",
    ladder.by_invitation && badge("by invitation"),
  ];
}

/** @param {Ladder[]} ladders */
function laddersPanel(ladders) {
  return panel(["Ladders", actionButton("Reload the config", reload)],
    sheet("Ladders", [["Ladder"], ["Game"], ["Round"], ["Deadline"], ["State"]], ladders.map((ladder) => ({
      key: ladder.name,
      cells: [ladderLink(ladder.name), ladder.game, ladder.round, ladder.closes ? absoluteTime(ladder.closes) : "none",
        ladderBadges(ladder)],
    }))));
}

/** @param {Overview} overview */
function queuePanel({ jobs }) {
  if (jobs.length === 0) return panel("Queue", emptyState("Nothing is waiting"));
  return panel(["Queue", jobs.length > PAGE_SIZE && note(`the first ${PAGE_SIZE} of ${number(jobs.length)}`)],
    sheet("Queue", [["Ladder"], ["Job"], ["Left"], ["State"]], jobs.slice(0, PAGE_SIZE).map((job) => ({
      key: `${job.ladder} ${job.what}`,
      cells: [ladderLink(job.ladder), job.what, number(job.left),
        job.stuck ? [badge("stuck", "bad"), " ", sentence(job.stuck)] : "in the queue"],
    }))));
}

/** @param {Overview} overview */
function workersPanel({ servers, workers }) {
  return panel(["Workers", note(count(servers, "server"))], workers.length > 0
    ? facts(workers.map(({ name, cores }) => [name, count(cores, "core")]))
    : emptyState("No worker is running", "Uploads are neither built nor played."));
}

/** @param {HTMLElement} holder */
export function show(holder) {
  return follow(async () => {
    /** @type {Overview} */
    const overview = await call("GetOverview");
    const ladders = await readLadders();
    const stuck = overview.jobs.filter((job) => job.stuck);
    update(holder,
      stuck.length > 0 && notice("bad", `${count(stuck.length, "job is", "jobs are")} stuck.`, "The queue says why."),
      ladders.filter((ladder) => ladder.stuck).map((it) => notice("bad", `${it.name} is stuck.`, sentence(it.stuck))),
      laddersPanel(ladders),
      el("div", { class: "columns" }, queuePanel(overview), workersPanel(overview)));
  });
}
