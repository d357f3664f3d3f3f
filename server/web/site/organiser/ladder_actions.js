// The questions for what an organiser does to a ladder, its entries and its matches.

import { absoluteTime } from "../parts/format.js";
import { contentOf, field } from "../parts/forms.js";
import { el, fill } from "../viewer/dom.js";
import { call, readLadders, uploadFor } from "./calls.js";
import { input, paragraphs, reportOf } from "./dialog.js";
import { viewPage } from "./lists.js";

/** @import { Submission } from "../api/types.js" */
/** @import { Child } from "../viewer/dom.js" */
/** @import { Question } from "./dialog.js" */

const LONGEST_REASON = 500;
const PUBLIC = "Everyone can read it, beside the standings.";

/** @param {string} ladder */
export function close(ladder) {
  return {
    title: `Close ${ladder} now?`,
    text: "Ranked play and uploads end, and any closing round begins. This cannot be undone.",
    button: "Close the ladder",
    isGrave: true,
    async send() {
      const { expects_closing_round: isExpected } = await call("CloseLadder", { ladder });
      return paragraphs(`${ladder} has closed.${isExpected ? " Its closing round decides the standings." : ""}`);
    },
  };
}

/**
 * The fields for an account and a ladder, of which the caller knows one or both.
 * @param {{label?: string, ladders: string[]}} known
 */
function whoAndWhere({ label, ladders }) {
  const account = input("label", { value: label });
  const ladder = el("select", { id: "ladder", required: true }, ladders.map((name) => el("option", {}, name)));
  return {
    fields: [!label && field("Account's label", account), ladders.length !== 1 && field("Ladder", ladder)],
    words: `${label ?? "an account"}${ladders.length === 1 ? ` on ${ladders[0]}` : ""}`,
    read: () => ({ label: account.value, ladder: ladder.value }),
  };
}

/**
 * @param {Parameters<typeof whoAndWhere>[0]} known
 * @returns {Question}
 */
export function extend(known) {
  const { fields, words, read } = whoAndWhere(known);
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const hint = el("span", { role: "status" }, `In your time zone, ${timeZone}.`);
  const until = input("until", {
    type: "datetime-local",
    max: "9999-12-31T23:59",
    oninput: () => until.value && until.validity.valid && fill(hint, `That is ${absoluteTime(until.value)}.`),
  });
  return {
    title: `Extend the deadline of ${words}`,
    text: "The closing round waits for the last extension to end.",
    fields: [...fields, field("Until", until, hint)],
    button: "Extend",
    send: () => reportOf(call("Extend", { ...read(), until: new Date(until.value).toISOString() })),
  };
}

/**
 * @param {string} ladder
 * @param {string} label
 * @returns {Question}
 */
export function endExtension(ladder, label) {
  return {
    title: `End the extension of ${label}?`,
    text: "If the deadline has passed and nobody else has one, the ladder closes for good. That cannot be undone.",
    button: "End the extension",
    isGrave: true,
    send: () => reportOf(call("Extend", { ladder, label })),
  };
}

/**
 * @param {Parameters<typeof whoAndWhere>[0]} known
 * @returns {Question}
 */
export function upload(known) {
  const { fields, words, read } = whoAndWhere(known);
  const file = input("file", { type: "file" });
  const [bot, protocol] = ["bot", "protocol"].map((id) => input(id, { required: false }));
  const reason = input("reason", { required: false, maxlength: LONGEST_REASON });
  return {
    title: `Upload for ${words}`,
    fields: [
      ...fields,
      field("File", file, "One source file, or a zip or tar archive of several."),
      field("Bot's name", bot, "Left empty, it is that of the account's last upload."),
      field("Protocol", protocol, "Left empty, it is that of bot.toml, or the game's default."),
      field("Reason", reason, `It is needed after the deadline. ${PUBLIC}`),
    ],
    button: "Upload",
    async send() {
      const [chosen] = file.files ?? [];
      const query = { bot: bot.value.trim(), protocol: protocol.value.trim(), reason: reason.value };
      /** @type {Submission} */
      const stored = await uploadFor({ ...read(), ...query, file_name: chosen.name }, await contentOf(chosen));
      const ladders = await readLadders().catch(() => []);
      const isLate = ladders.some((it) => it.name === stored.ladder && it.closing_round);
      return [
        ...paragraphs(`It is stored as version ${stored.id} of ${stored.bot}.`),
        isLate && el("p", {}, "The closing round has begun, so it counts only once you enter it, on its page."),
        el("a", { href: viewPage("upload", { id: stored.id }) }, "See how it fares"),
      ];
    },
  };
}

/**
 * @param {string} ladder
 * @param {{bot?: string, undo?: boolean}} [what] Without a bot, it asks for the name.
 * @returns {Question}
 */
export function withdraw(ladder, { bot, undo = false } = {}) {
  const name = input("bot", { value: bot });
  return {
    title: undo ? `Bring ${bot ?? "a bot"} back to ${ladder}` : `Withdraw ${bot ?? "a bot"} from ${ladder}`,
    text: undo ? "It returns with its results." : "All its versions leave the standings and ranked play. " +
      "You can bring it back.",
    fields: bot ? [] : [field("Bot's name", name)],
    button: undo ? "Bring it back" : "Withdraw",
    async send() {
      const { label } = await call("Withdraw", { ladder, bot: name.value.trim(), undo });
      return paragraphs(`${name.value}${label && `, of ${label},`} is ${undo ? "back" : "withdrawn"}.`);
    },
  };
}

/**
 * A question that needs a reason, for the public log.
 * @param {{title: string, text: string, button: string, fields?: Child[]}} words
 * @param {() => object} getAction As in CorrectRequest.
 * @returns {Question}
 */
function correction({ text, fields = [], ...words }, getAction) {
  const reason = input("reason", { maxlength: LONGEST_REASON });
  return {
    ...words,
    text: `${text} This cannot be undone.`,
    fields: [...fields, field("Reason", reason, PUBLIC)],
    send: () => reportOf(call("Correct", { reason: reason.value, ...getAction() })),
  };
}

/**
 * @param {{title: string, text: string, button: string}} words
 * @param {string} action
 * @param {string} [id] Without it, it asks for the match.
 */
function matchCorrection(words, action, id) {
  const match = input("match", { value: id });
  const fields = id ? [] : [field("Match", match, "Its id, or the address of its page.")];
  return correction({ ...words, fields }, () => ({ [action]: match.value.trim().split("/").at(-1) }));
}

/** @param {string} [id] */
export function voidMatch(id) {
  const title = id ? `Make match ${id} void?` : "Make a match void";
  return matchCorrection({ title, text: "It counts no longer.", button: "Make it void" }, "void_match", id);
}

/** @param {string} [id] */
export function rerun(id) {
  const title = id ? `Run match ${id} again?` : "Run a match again";
  const text = "It is made void, and played again with the same versions and seed.";
  return matchCorrection({ title, text, button: "Run it again" }, "rerun_match", id);
}

/** @param {Submission} submission */
export function enter({ id, bot, ladder }) {
  return correction({
    title: `Enter version ${id} of ${bot} on ${ladder}?`,
    text: "It becomes its account's entry. After a closing round, that account's matches are played again.",
    button: "Enter it",
  }, () => ({ enter_submission: id }));
}

/** @param {string} ladder */
export function replay(ladder) {
  const kind = el("select", { id: "kind" }, el("option", { value: "bot" }, "a bot"),
    el("option", { value: "worker" }, "a worker"));
  const name = input("name");
  return correction({
    title: `Replay a part of the closing round of ${ladder}`,
    text: "Those matches are made void, and played again with the same versions and seeds.",
    fields: [field("The matches of", kind), field("Its name", name)],
    button: "Replay them",
  }, () => ({ replay: { ladder, [kind.value]: name.value.trim() } }));
}
