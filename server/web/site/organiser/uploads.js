// The organiser's views of everyone's uploads, and of one with its source.

import { address, botPage, thisPage } from "../api/addresses.js";
import { absoluteTime, messageOf } from "../parts/format.js";
import { buildLog, stateBadge } from "../parts/submissions.js";
import { update } from "../parts/update.js";
import { badge, emptyState, facts, note, panel } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";
import { count, number, sentence } from "../viewer/format.js";
import { call, follow, read, readLadders, readZip } from "./calls.js";
import { actionButton } from "./dialog.js";
import { enter, withdraw } from "./ladder_actions.js";
import { accountLink, ladderLink, PAGE_SIZE, sheet, viewPage } from "./lists.js";

/** @import { Ladder, OwnedUpload, Submission } from "../api/types.js" */

// Files beyond these start folded.
const MOST_OPEN_FILES = 5;
// A download has long begun by then.
const KEEP_ZIP_MS = 60_000;

/** @param {Submission} submission */
export function uploadLink({ id, bot }) {
  return el("a", { href: viewPage("upload", { id }) }, bot);
}

/** @param {URLSearchParams} query Its `ladder` and `label` filter the list, and `before` pages it. */
export async function uploadsPanel(query) {
  const [ladder, label, before] = ["ladder", "label", "before"].map((name) => query.get(name) ?? "");
  /** @type {{uploads: OwnedUpload[], next_page_token: string}} */
  const { uploads, next_page_token: next } =
    await call("ListUploads", { label, filter: { ladder, limit: PAGE_SIZE, page_token: before } });
  const ladders = await readLadders();
  const rows = uploads.map(({ label: owner, submission }) => ({
    key: submission.id,
    cells: [
      uploadLink(submission), accountLink(owner), ladderLink(submission.ladder),
      [stateBadge(submission, ladders.find(({ name }) => name === submission.ladder)), " ",
        submission.enters && badge("entry", "accent")],
      submission.language, absoluteTime(submission.created),
    ],
  }));
  return panel([ladder ? `Uploads to ${ladder}` : "Uploads", note("newest first")],
    rows.length > 0
      ? sheet("Uploads", [["Bot"], ["Account"], ["Ladder"], ["State"], ["Language"], ["Uploaded"]], rows)
      : emptyState("There are none yet"),
    el("nav", { class: "pager", "aria-label": "Pages of uploads" },
      before ? el("a", { href: thisPage({ before: "" }) }, "Newest uploads") : null,
      next ? el("a", { href: thisPage({ before: next }) }, "Older uploads") : null));
}

/**
 * @param {HTMLElement} holder
 * @param {URLSearchParams} query
 */
export function showAll(holder, query) {
  return follow(async () => update(holder, await uploadsPanel(query)));
}

/**
 * @param {OwnedUpload} upload
 * @param {Ladder | undefined} ladder
 */
function uploadPanel({ label, submission }, ladder) {
  const { id, bot, state, standing, enters } = submission;
  const undo = state === "STATE_WITHDRAWN";
  const mayEnter = !enters && !undo && !ladder?.fixed_level;
  return panel([`${bot} on ${submission.ladder}`, stateBadge(submission, ladder)],
    submission.note ? el("p", {}, sentence(submission.note)) : null,
    facts([
      ["Account", accountLink(label)],
      ["Ladder", ladderLink(submission.ladder)],
      ["Version", id],
      ["Uploaded", absoluteTime(submission.created)],
      ["Language", submission.language],
      ["Its account's entry", enters ? "yes" : "no"],
      ["Rank", standing && el("a", { href: botPage(submission.ladder, bot) }, standing.rank || "none")],
      ["Matches", number(submission.matches)],
    ]),
    ladder && !ladder.retired && el("div", { class: "actions" },
      mayEnter && actionButton("Enter this version", () => enter(submission)),
      actionButton(undo ? "Bring the bot back" : "Withdraw the bot", () => withdraw(ladder.name, { bot, undo }))));
}

/** @param {Submission} submission */
async function downloadZip({ id, bot }) {
  const href = URL.createObjectURL(await readZip(id));
  el("a", { href, download: `${bot}-${id}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ZIP_MS);
}

/** @param {Submission} submission */
async function sourcePanel(submission) {
  const refusal = el("p", { class: "refusal", role: "alert" });
  /** @param {unknown} error */
  const refuse = (error) => fill(refusal, messageOf(error));
  /** @type {{files: {path: string, bytes: number, text?: string}[]} | undefined} */
  const source = await read(address(["ui", "admin", "sources", submission.id])).catch(refuse);
  const download = () => downloadZip(submission).then(() => fill(refusal), refuse);
  return panel(["Source", source && el("button", { onclick: download }, "Download as a zip")], refusal,
    source?.files.map(({ path, bytes, text }, index) => el("details", { open: index < MOST_OPEN_FILES },
      el("summary", {}, el("code", { class: "name" }, path), " ", el("span", { class: "note" }, count(bytes, "byte"))),
      text === undefined
        ? note("It is too large to show, or is not text. The zip has it.")
        : el("pre", { class: "log source", tabindex: 0 }, text))));
}

/**
 * @param {HTMLElement} holder
 * @param {URLSearchParams} query
 */
export async function showOne(holder, query) {
  const [about, log, source] = [el("div"), el("div"), el("div")];
  await follow(async () => {
    /** @type {OwnedUpload} */
    const upload = await call("GetUpload", { submission_id: query.get("id") ?? "" });
    const { submission } = upload;
    const isWaiting = ["STATE_QUEUED", "STATE_BUILDING"].includes(submission.state);
    update(about, uploadPanel(upload, (await readLadders()).find(({ name }) => name === submission.ladder)));
    update(log, panel("Build log", isWaiting ? note("It comes when the build is over.") : buildLog(submission)));
    if (!source.firstChild) fill(source, await sourcePanel(submission));
  });
  fill(holder, el("div", { class: "columns side-first" }, about, el("div", { class: "stack" }, log, source)));
}
