// How to get a bot onto a ladder.

import { address } from "../api/addresses.js";
import { el } from "../viewer/dom.js";
import { copyable, note } from "./widgets.js";

/** @import { Game, Ladder } from "../api/types.js" */

/** @param {Ladder} ladder */
export function takesUploads(ladder) {
  return !ladder.closed && ladder.admits.includes("ENTRY_UPLOAD");
}

/** @param {Ladder} ladder */
export function takesChallenges({ challenges, retired, admits }) {
  return challenges && !retired && admits.includes("ENTRY_UPLOAD");
}

export const BY_INVITATION = "Only the accounts that the organiser has named can enter this ladder.";

/** @type {Record<string, string>} */
const LANGUAGES = { python: "Python", cpp: "C++", java: "Java", javascript: "JavaScript", rust: "Rust" };

/**
 * @param {Game} game
 * @returns {HTMLElement | null} Null if it has none.
 */
export function starters({ name, own }) {
  const file = `${own?.version ?? name}.zip`;
  const links = (own?.starters ?? Object.keys(LANGUAGES)).map((language) =>
    el("a", { class: "button", href: address(["ui", "starters", language, file]), download: true },
      `${LANGUAGES[language] ?? language} starter`, el("span", { class: "note" }, ".zip")));
  return links.length > 0 ? el("div", { class: "actions" }, links) : null;
}

/** @typedef {{server: string, open_registration: boolean}} Access `server` is the address for `arena login`. */

/** @param {string} text */
function code(text) {
  return el("code", {}, text);
}

/** @param {Access} access Behind an unconfigured proxy the server's address is loopback, and is not shown. */
function loginStep({ server, open_registration: isOpen }) {
  const loopback = /^(tls:\/\/)?(localhost|127\.[\d.]+|\[::1\])(:\d+)?$/;
  const enterPage = el("a", { href: "/enter" }, "this site");
  return [
    el("p", {}, "The command ", code("arena"), " is in the Debian package ", code("botarena"),
      ". Get it from the organiser, or build it from Bot Arena's source."),
    loopback.test(server) && !loopback.test(location.host)
      ? note("Ask the organiser for the address to give to ", code("arena login"), ".")
      : copyable(`arena login ${server}`),
    isOpen
      ? note("That creates an account. If you have one on ", enterPage, ", add ", code("--token -"),
        " and paste its token.")
      : note("It asks for your token, which the organiser hands out. The same token signs you in on ", enterPage, "."),
  ];
}

/**
 * @param {Ladder} ladder
 * @param {Game} game
 * @param {Access} access
 */
export function joiningSteps(ladder, game, access) {
  if (ladder.closed) return note("This ladder has closed, and takes no more entries.");
  const { name, admits } = ladder;
  const languages = ladder.languages.map((it) =>
    (it.libraries.length > 0 ? `${it.name} (with ${it.libraries.join(", ")})` : it.name));
  const ways = [
    takesUploads(ladder) && el("li", {},
      el("p", {}, el("a", { href: address(["enter"], { ladder: name }) }, "Upload it here"),
        ", and the arena builds and runs it. Or, from its folder:"),
      copyable(`arena submit ${name} --name NAME .`),
      languages.length > 0 && note(`It may be in ${languages.join(", ")}.`)),
    admits.includes("ENTRY_CONNECTED") && el("li", {},
      el("p", {}, "Run it on your own machine, connected to the arena:"),
      copyable(`arena play ${name} --name NAME --bot 'python3 bot.py' --matches 10`)),
    admits.includes("ENTRY_MOVES") && el("li", {},
      el("p", {}, "Fetch the level, work out its moves, and hand them in:"),
      copyable(`arena level ${ladder.game} --ladder ${name} > level.txt`),
      copyable(`arena submit ${name} --name NAME --moves moves.txt`)),
  ];
  const links = starters(game);
  return el("ol", { class: "steps" },
    links && el("li", {}, el("h3", {}, "Start from a bot that works"), links),
    el("li", {}, el("h3", {}, "Install and log in, if you use a terminal"), loginStep(access)),
    el("li", {}, el("h3", {}, "Enter it"), ladder.by_invitation && el("p", {}, BY_INVITATION), el("ul", {}, ways)));
}
