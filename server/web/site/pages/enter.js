// The page for entering a bot: signing in, uploading, and the state of each upload.

import { api } from "../api/addresses.js";
import { get, post } from "../api/requests.js";
import { savedAccount, signIn, signOut } from "../parts/account.js";
import { messageOf } from "../parts/format.js";
import { starters, takesUploads } from "../parts/joining.js";
import { getGames, getLadders } from "../parts/queries.js";
import { Submissions } from "../parts/submissions.js";
import { copyable, emptyState, heading, note, panel, setTitle } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";

/** @import { Game, Ladder, Submission } from "../api/types.js" */
/** @import { Account } from "../parts/account.js" */
/** @import { Child } from "../viewer/dom.js" */

/**
 * A form that disables its button while sending, and shows the error if sending fails.
 * @param {Child[]} fields
 * @param {HTMLButtonElement} button
 * @param {() => Promise<void>} send
 */
function form(fields, button, send) {
  const refusal = el("p", { class: "refusal", role: "alert" });
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    button.disabled = true;
    fill(refusal);
    await send().catch((error) => fill(refusal, messageOf(error)));
    button.disabled = false;
  }
  return el("form", { onsubmit: submit }, fields, button, refusal);
}

/**
 * @param {string} label
 * @param {HTMLElement} control Must have an id.
 * @param {Child} [hint]
 */
function field(label, control, hint) {
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control,
    hint && el("div", { class: "note", id: `${control.id}-hint` }, hint));
}

/**
 * @param {{arena_id: string, open_registration: boolean}} info
 * @param {(account: Account, isNew: boolean) => Promise<void>} proceed
 */
export function signInPanels({ arena_id: arena, open_registration: isOpen }, proceed) {
  const token = el("input", { id: "token", type: "password", required: true, autocomplete: "off" });
  async function register() {
    await proceed(await signIn(arena, (await post(api(["register"]), {})).token), true);
  }
  return el("div", { class: "columns halves even-heights" },
    panel("I have a token", form(
      [field("Token", token, el("span", {}, "From the organiser, or from ", el("code", {}, "arena token"), "."))],
      el("button", { class: isOpen ? "" : "primary" }, "Sign in"),
      async () => proceed(await signIn(arena, token.value.trim()), false))),
    panel("I am new here", isOpen
      ? form([el("p", {}, "You may enter this arena. An account needs no name and no address: it is a token, " +
          "which this browser keeps for you.")], el("button", { class: "primary" }, "Create an account"), register)
      : [el("p", {}, "The organiser hands out the accounts of this arena. Ask for a token, and paste it here."),
        note("If you started this server yourself, open the link with a key in its log.")]));
}

/**
 * @param {string} arena
 * @param {Account} account
 * @param {boolean} isNew
 */
function accountPanel(arena, account, isNew) {
  function leave() {
    if (!confirm("Sign out? You will need your token to sign in again.")) return;
    signOut(arena);
    location.assign("/enter");
  }
  return panel(["Your account", el("button", { onclick: leave }, "Sign out")],
    account.label ? el("p", {}, account.label) : null,
    el("details", { open: isNew }, el("summary", {}, "Your token"),
      note("Keep a copy. It is your only way to this account from another browser or a terminal."),
      copyable(account.token, "the token")));
}

/**
 * @param {Ladder[]} ladders The ladders that take uploads; at least one.
 * @param {(ladder: Ladder) => Game} gameOf
 * @param {Account} account
 * @param {Partial<Submission>} suggested
 * @param {(submission: Submission) => Promise<unknown>} onStored
 */
function uploadForm(ladders, gameOf, account, suggested, onStored) {
  const ladder = el("select", { id: "ladder", onchange: fitToGame },
    ladders.map(({ name }) => el("option", { selected: name === suggested.ladder }, name)));
  const bot = el("input", {
    id: "bot", value: suggested.bot, required: true, list: "own-bots", autocapitalize: "off", spellcheck: "false",
  });
  const file = el("input", { id: "file", type: "file", required: true });
  const protocol = el("select", { id: "protocol" });
  const protocolField = field("Protocol", protocol, "How the bot talks on standard input and output.");
  const downloads = el("div", { class: "stack" });

  function fitToGame() {
    const game = gameOf(ladders[ladder.selectedIndex]);
    fill(protocol, el("option", { value: "" }, `${game.default_protocol}, or as in bot.toml`),
      game.protocols.filter((each) => each !== game.default_protocol).map((each) =>
        el("option", { selected: each === suggested.protocol }, each)));
    protocolField.hidden = protocol.length === 1;
    const links = starters(game);
    fill(downloads, links && el("h3", {}, "No bot yet? Start from one that works"), links);
  }

  async function upload() {
    const [chosen] = file.files ?? [];
    const content = await chosen.arrayBuffer().catch(() => {
      throw new Error("The file has changed or gone since you chose it. Choose it again.");
    });
    const query = { ladder: ladder.value, bot: bot.value.trim(), file_name: chosen.name, protocol: protocol.value };
    const stored = await post(api(["submissions"], query), new Blob([content]), account);
    file.value = "";
    await onStored(stored);
  }

  fitToGame();
  return [
    form([
      field("Ladder", ladder),
      field("Bot's name", bot, "Letters, digits, '.', '_' and '-'. The same name again makes a new version."),
      el("datalist", { id: "own-bots" }, account.bots.map((name) => el("option", { value: name }))),
      field("File", file, "One source file, or a zip or tar archive of several."),
      protocolField,
    ], el("button", { class: "primary" }, "Upload"), upload),
    downloads,
  ];
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} _names
 * @param {URLSearchParams} query
 */
export async function show(page, _names, query) {
  setTitle("Enter a bot");
  const [info, ladders, gameOf] = await Promise.all([get(api(["info"])), getLadders(), getGames()]);
  const top = heading({ title: "Enter a bot", below: "Upload its source. The arena builds, plays and ranks it." });

  /**
   * @param {Account} account
   * @param {boolean} isNew
   */
  async function showUploads(account, isNew) {
    const submissions = new Submissions(account.token, query.get("submission"));
    await submissions.follow();
    const asked = query.get("ladder");
    const suggested = asked ? submissions.all.find(({ ladder }) => ladder === asked) : submissions.shown;
    const open = ladders.filter(takesUploads);
    const upload = open.length > 0
      ? uploadForm(open, gameOf, account, suggested ?? { ladder: asked ?? "" }, ({ id }) => submissions.select(id))
      : emptyState("Uploads are closed", "No ladder takes uploads at the moment.");
    fill(page, top, el("div", { class: "columns side-first" },
      el("div", { class: "stack" }, panel("Upload", upload), accountPanel(info.arena_id, account, isNew)),
      submissions.element));
  }

  const account = await savedAccount(info.arena_id);
  if (account) await showUploads(account, false);
  else fill(page, top, signInPanels(info, showUploads));
}
