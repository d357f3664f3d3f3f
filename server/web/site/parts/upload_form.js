// The form for uploading a bot. It never picks another ladder in place of the one that was asked for.

import { api, showAddress, thisPage } from "../api/addresses.js";
import { post } from "../api/requests.js";
import { el, fill } from "../viewer/dom.js";
import { absoluteTime, relativeTime } from "./format.js";
import { contentOf, field, form } from "./forms.js";
import { BY_INVITATION, starters, takesUploads } from "./joining.js";
import { update } from "./update.js";

/** @import { Game, Ladder, Submission } from "../api/types.js" */
/** @import { Account } from "./account.js" */

/**
 * @param {string} name
 * @param {Ladder | undefined} ladder
 * @returns {string} Empty if it takes uploads.
 */
export function whyNoUploads(name, ladder) {
  if (!ladder) return `There is no ladder "${name}".`;
  if (ladder.retired) return `The arena no longer runs ${name}.`;
  if (!ladder.closed) return takesUploads(ladder) ? "" : `The ladder ${name} does not take uploads.`;
  return `The ladder ${name} has closed${ladder.closes ? `, at ${absoluteTime(ladder.closes)},` : ""} ` +
    "and takes no more uploads.";
}

export class UploadForm {
  #ladder = el("select", { id: "ladder", onchange: () => this.#choose() });
  #state = el("span", { role: "status" });
  #bot = el("input", { id: "bot", required: true, list: "own-bots", autocapitalize: "off", spellcheck: "false" });
  #file = el("input", { id: "file", type: "file", required: true });
  #protocol = el("select", { id: "protocol" });
  #protocolField = field("Protocol", this.#protocol, "How the bot talks on standard input and output.");
  #button = el("button", { class: "primary" }, "Upload");
  #downloads = el("div", { class: "stack" });
  /** @type {Ladder[]} */
  #ladders = [];
  /** @type {Game | undefined} The game that the protocols and starters are of. */
  #game;
  #gameOf;
  #suggested;
  #chosen;

  /**
   * @param {(ladder: Ladder) => Game} gameOf
   * @param {Account} account
   * @param {Partial<Submission> & {ladder: string}} suggested What the form starts with.
   * @param {(submission: Submission) => Promise<void>} onStored
   */
  constructor(gameOf, account, suggested, onStored) {
    this.#gameOf = gameOf;
    this.#suggested = suggested;
    this.#chosen = suggested.ladder;
    this.#bot.value = suggested.bot ?? "";
    this.elements = [
      form([
        field("Ladder", this.#ladder, this.#state),
        field("Bot's name", this.#bot, "Letters, digits, '.', '_' and '-'. The same name again makes a new version."),
        el("datalist", { id: "own-bots" }, account.bots.map((name) => el("option", { value: name }))),
        field("File", this.#file, "One source file, or a zip or tar archive of several."),
        this.#protocolField,
      ], this.#button, () => this.#upload(account).then(onStored)),
      this.#downloads,
    ];
  }

  /** @param {Ladder[]} ladders All of them, as they are now. */
  setLadders(ladders) {
    this.#ladders = ladders;
    const ladder = ladders.find(({ name }) => name === this.#chosen);
    const offered = new Set([...ladders.filter(takesUploads).map(({ name }) => name), this.#chosen]);
    update(this.#ladder, [...offered].map((name) => el("option", { "data-key": name }, name)));
    if (this.#ladder.value !== this.#chosen) this.#ladder.value = this.#chosen;
    const refusal = whyNoUploads(this.#chosen, ladder);
    const closes = ladder?.closes;
    update(this.#state, refusal
      ? el("strong", { class: "refusal" }, refusal)
      : [
        closes && `It closes ${relativeTime(closes)}, at ${absoluteTime(closes)}.`,
        ladder?.by_invitation && ` ${BY_INVITATION}`,
      ]);
    this.#button.disabled = Boolean(refusal);
    this.#fitTo(ladder && !refusal ? this.#gameOf(ladder) : undefined);
  }

  #choose() {
    this.#chosen = this.#ladder.value;
    showAddress(thisPage({ ladder: this.#chosen }));
    this.setLadders(this.#ladders);
  }

  /** @param {Game | undefined} game */
  #fitTo(game) {
    this.#protocolField.hidden = !game || game.protocols.length === 1;
    this.#downloads.hidden = !game;
    if (!game || game === this.#game) return;
    this.#game = game;
    fill(this.#protocol, el("option", { value: "" }, `${game.default_protocol}, or as in bot.toml`),
      game.protocols.filter((each) => each !== game.default_protocol).map((each) =>
        el("option", { selected: each === this.#suggested.protocol }, each)));
    const links = starters(game);
    fill(this.#downloads, links && el("h3", {}, "No bot yet? Start from one that works"), links);
  }

  /**
   * @param {Account} account
   * @returns {Promise<Submission>}
   */
  async #upload(account) {
    const [file] = this.#file.files ?? [];
    const query =
      { ladder: this.#chosen, bot: this.#bot.value.trim(), file_name: file.name, protocol: this.#protocol.value };
    const stored = await post(api(["submissions"], query), await contentOf(file), account);
    this.#file.value = "";
    return stored;
  }
}
