// The page for entering a bot: signing in, uploading, and the state of each upload.

import { SavedAccount } from "../parts/account.js";
import { accountPanel, newTokenPanel, signInPanels } from "../parts/account_panels.js";
import { takesUploads } from "../parts/joining.js";
import { getGames, getLadders } from "../parts/queries.js";
import { Submissions } from "../parts/submissions.js";
import { UploadForm, whyNoUploads } from "../parts/upload_form.js";
import { emptyState, heading, notice, panel, setTitle } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";

/** @import { Game, Ladder } from "../api/types.js" */
/** @import { Account } from "../parts/account.js" */

/**
 * A name is suggested only together with the ladder that it was uploaded to.
 * @param {Submissions} submissions
 * @param {string | undefined} asked The ladder that the address names.
 */
function suggestion({ all, shown, ladders }, asked) {
  if (asked) return [shown, ...all].find((each) => each?.ladder === asked) ?? { ladder: asked };
  if (shown && ladders.some(({ name, retired }) => name === shown.ladder && !retired)) return shown;
  const open = ladders.find(takesUploads);
  return open && { ladder: open.name };
}

/**
 * @param {(ladder: Ladder) => Game} gameOf
 * @param {Account} account
 * @param {Submissions} submissions
 * @param {string | undefined} asked
 */
function uploadPanel(gameOf, account, submissions, asked) {
  const suggested = suggestion(submissions, asked);
  if (!suggested) return panel("Upload", emptyState("Uploads are closed", "No ladder takes uploads at the moment."));
  const form = new UploadForm(gameOf, account, suggested, ({ id }) => submissions.select(id));
  submissions.onChange = () => form.setLadders(submissions.ladders);
  submissions.onChange();
  return panel("Upload", form.elements);
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} _names
 * @param {URLSearchParams} query
 */
export async function show(page, _names, query) {
  setTitle("Enter a bot");
  const [saved, ladders, gameOf] =
    await Promise.all([SavedAccount.open(), getLadders({ with_retired: "true" }), getGames()]);
  const top = heading({ title: "Enter a bot", below: "Upload its source. The arena builds, plays and ranks it." });
  const ladder = ladders.find(({ name }) => name.toLowerCase() === query.get("ladder")?.toLowerCase());
  const asked = ladder?.name ?? (query.get("ladder") || undefined);

  const account = await saved.read();
  if (!account) {
    const refusal = asked && whyNoUploads(asked, ladder);
    return fill(page, top, refusal ? notice("bad", refusal, "") : null, signInPanels(saved));
  }
  const submissions = new Submissions(account.token, query.get("submission"));
  await submissions.follow();
  fill(page, top, account.isNew && newTokenPanel(saved, account), el("div", { class: "columns side-first" },
    el("div", { class: "stack" }, uploadPanel(gameOf, account, submissions, asked), accountPanel(saved, account)),
    submissions.element));
}
