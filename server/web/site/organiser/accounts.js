// The organiser's views of all accounts, and of one.

import { hasStatus } from "../api/requests.js";
import { field } from "../parts/forms.js";
import { update } from "../parts/update.js";
import { badge, copyable, emptyState, facts, note, panel } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";
import { count } from "../viewer/format.js";
import { call, callForAll, follow, readLadders } from "./calls.js";
import { actionButton, input, paragraphs, reportOf } from "./dialog.js";
import { extend, upload } from "./ladder_actions.js";
import { accountLink, SearchedList, viewPage } from "./lists.js";
import { uploadsPanel } from "./uploads.js";

/** @import { Ladder, ListedAccount } from "../api/types.js" */
/** @import { Question } from "./dialog.js" */

// All accounts are fetched each time.
const REFRESH_MS = 30_000;

/** @returns {Promise<ListedAccount[]>} */
function readAccounts() {
  return callForAll("ListAccounts", "accounts");
}

/** @param {ListedAccount} listed */
function cellsOf({ entry }) {
  return entry?.rows.flatMap(({ cells }) => cells) ?? [];
}

/**
 * @param {ListedAccount} listed
 * @param {string} column
 * @returns {string} A team has a value for each member.
 */
function rosterText(listed, column) {
  return [...new Set(cellsOf(listed).filter(({ heading }) => heading === column).map(({ text }) => text))].join("; ");
}

/** @param {ListedAccount[]} accounts */
function rosterColumns(accounts) {
  return [...new Set(accounts.flatMap(cellsOf).map(({ heading }) => heading))];
}

/**
 * @param {string} [label] Without it, it asks for one.
 * @returns {Question}
 */
function issueToken(label) {
  const name = input("label", { value: label });
  return {
    title: label ? `Issue a token to ${label}` : "Add an account",
    text: label ? "Its other tokens stay valid." : "If an account has this label, it gets a further token instead.",
    fields: label ? [] : [field("Label", name)],
    button: "Issue a token",
    async send() {
      const { token } = await call("IssueToken", { label: name.value });
      return [copyable(token, "the token"), note(`Hand it to ${name.value}. It cannot be shown again.`)];
    },
  };
}

/**
 * @param {string} label
 * @returns {Question}
 */
function revoke(label) {
  return {
    title: `Revoke all tokens of ${label}?`,
    text: "They stop working for good. The account's bots and results stay, and you can issue a new token.",
    button: "Revoke",
    isGrave: true,
    send: async () => paragraphs(`Revoked ${count((await call("RevokeTokens", { label })).revoked, "token")}.`),
  };
}

/**
 * @param {string} label
 * @returns {Question}
 */
function rename(label) {
  const name = input("label", { value: label });
  return {
    title: `Rename ${label}`,
    fields: [field("New label", name)],
    button: "Rename",
    send: () => reportOf(call("RenameAccount", { label, new_label: name.value })),
    onDone: () => location.replace(viewPage("account", { label: name.value })),
  };
}

/**
 * @param {string} label
 * @returns {Question}
 */
function remove(label) {
  const withBots = el("input", { type: "checkbox" });
  return {
    title: `Delete ${label}?`,
    text: "Its label, its roster's columns and its tokens are erased. This cannot be undone.",
    fields: [el("label", {}, withBots, " If it has entered a ladder, withdraw its bots and erase its sources too")],
    button: "Delete the account",
    send: () => reportOf(call("DeleteAccount", { label, with_bots: withBots.checked })),
    onDone: () => location.replace(viewPage("accounts")),
  };
}

/** @param {HTMLElement} holder */
export async function showAll(holder) {
  /** @type {string[]} */
  let columns = [];
  const list = new SearchedList("Accounts", (/** @type {ListedAccount} */ listed) => ({
    key: listed.account.label,
    cells: [
      accountLink(listed.account.label),
      ...columns.map((column) => rosterText(listed, column)),
      listed.account.bots.join(", "),
      listed.tokens || badge("none", "bad"),
    ],
  }));
  await follow(async () => {
    const accounts = await readAccounts();
    columns = rosterColumns(accounts);
    list.set(["Label", ...columns, "Bots", "Tokens"].map((title) => [title]), accounts,
      (listed) => [listed.account.label, ...listed.account.bots, ...cellsOf(listed).map(({ text }) => text)]);
  }, REFRESH_MS);
  fill(holder, el("div", { class: "actions" }, actionButton("Add an account", issueToken)), list.element);
}

/**
 * @param {ListedAccount} listed
 * @param {Ladder[]} ladders
 */
function accountPanel(listed, ladders) {
  const { account: { label, bots }, tokens } = listed;
  const running = ladders.filter(({ retired }) => !retired);
  const dated = running.filter(({ closes, closed, extended_until: until }) => closes && (!closed || until));
  /** @param {Ladder[]} offered */
  const on = (offered) => ({ label, ladders: offered.map(({ name }) => name) });
  return panel(label,
    facts([
      ...rosterColumns([listed]).map((it) => /** @type {[string, string]} */ ([it, rosterText(listed, it)])),
      ["Bots", bots.join(", ") || "none"],
      ["Valid tokens", tokens],
    ]),
    el("div", { class: "actions" },
      actionButton("Issue a token", () => issueToken(label)),
      actionButton("Revoke its tokens", () => revoke(label)),
      dated.length > 0 && actionButton("Extend a deadline", () => extend(on(dated))),
      actionButton("Upload for it", () => upload(on(running))),
      actionButton("Rename", () => rename(label)),
      actionButton("Delete", () => remove(label))));
}

/**
 * @param {HTMLElement} holder
 * @param {URLSearchParams} query
 */
export async function showOne(holder, query) {
  /** @param {string} text Nearly as the server compares labels. */
  const fold = (text) => text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
  const label = query.get("label") ?? "";
  const [about, uploads] = [el("div"), el("div")];
  let exists = false;
  await follow(async () => {
    const listed = label && (await readAccounts()).find(({ account }) => fold(account.label) === fold(label));
    exists = Boolean(listed);
    update(about, listed
      ? accountPanel(listed, await readLadders())
      : panel("Account", emptyState("No account has this label", "It may have been renamed or deleted.")));
  }, REFRESH_MS);
  await follow(async () => update(uploads, exists && await uploadsPanel(query).catch((error) => {
    if (!hasStatus(error, 404)) throw error;
    return null;
  })));
  fill(holder, el("div", { class: "columns side-first" }, about, uploads));
}
