// The panels for signing in and out. Each change of account loads the page again.

import { el } from "../viewer/dom.js";
import { field, form } from "./forms.js";
import { copyable, note, notice, panel } from "./widgets.js";

/** @import { Account, SavedAccount } from "./account.js" */

const KEEP_A_COPY = "Keep a copy. It is your only way to this account from another browser or a terminal.";

/** @param {SavedAccount} saved */
export function signInPanels(saved) {
  const token = el("input", { id: "token", type: "password", required: true, autocomplete: "off" });
  const reload = () => location.reload();
  return [
    saved.wasRevoked && notice("bad", "You have been signed out.",
      "Your token has been revoked, and is no longer valid. Ask the organiser for another."),
    el("div", { class: "columns halves even-heights" },
      panel("I have a token", form(
        [field("Token", token, el("span", {}, "From the organiser, or from ", el("code", {}, "arena token"), "."))],
        el("button", { class: saved.mayCreate ? "" : "primary" }, "Sign in"),
        () => saved.signIn(token.value.trim()).then(reload))),
      panel("I am new here", saved.mayCreate
        ? form(
          [el("p", {}, "You may enter this arena. An account needs no name and no address: it is a token, " +
            "which this browser keeps for you.")],
          el("button", { class: "primary" }, "Create an account"),
          () => saved.create().then(reload))
        : [el("p", {}, "The organiser hands out the accounts of this arena. Ask for a token, and paste it here."),
          note("If you started this server yourself, open the link with a key in its log.")])),
  ];
}

/**
 * Shows a new account's token, on each visit until the visitor has a copy.
 * @param {SavedAccount} saved
 * @param {Account} account
 * @param {() => void} [onCopied]
 */
export function newTokenPanel(saved, { token }, onCopied) {
  function dismiss() {
    saved.markAsCopied();
    element.remove();
    onCopied?.();
  }
  const element = panel(["Your new token", el("button", { onclick: dismiss }, "I have kept a copy")],
    copyable(token, "the new token"), note(KEEP_A_COPY));
  element.classList.add("urgent");
  return element;
}

/**
 * @param {SavedAccount} saved
 * @param {Account} account
 */
export function accountPanel(saved, { label, token }) {
  function leave() {
    if (!confirm("Sign out? You will need your token to sign in again.")) return;
    saved.signOut();
    location.assign("/enter");
  }
  return panel(["Your account", el("button", { onclick: leave }, "Sign out")],
    label ? el("p", {}, label) : null,
    el("details", {}, el("summary", {}, "Your token"), note(KEEP_A_COPY), copyable(token, "the token")));
}
