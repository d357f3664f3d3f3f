// The organiser's page, behind the administrator's token. Its address names one of its views.

import * as accounts from "../organiser/accounts.js";
import { checkToken, hasToken, signIn, signOut } from "../organiser/calls.js";
import * as ladder from "../organiser/ladder.js";
import { viewPage } from "../organiser/lists.js";
import * as overview from "../organiser/overview.js";
import * as uploads from "../organiser/uploads.js";
import { field, form } from "../parts/forms.js";
import { heading, notice, panel, setTitle } from "../parts/widgets.js";
import { el, fill } from "../viewer/dom.js";

/** @typedef {(holder: HTMLElement, query: URLSearchParams) => Promise<void>} View */

/** @type {Map<string, [tab: string, show: View]>} */
const VIEWS = new Map([
  ["", ["Overview", overview.show]],
  ["ladder", ["Overview", ladder.show]],
  ["accounts", ["Accounts", accounts.showAll]],
  ["account", ["Accounts", accounts.showOne]],
  ["uploads", ["Uploads", uploads.showAll]],
  ["upload", ["Uploads", uploads.showOne]],
]);
const TABS = [["Overview", ""], ["Accounts", "accounts"], ["Uploads", "uploads"]];

function signInPanel() {
  const token = el("input", { id: "token", type: "password", required: true, autocomplete: "off" });
  const hint = el("span", {}, "It is in the server's ", el("code", {}, "admin_token_file"), ", by default ",
    el("code", {}, "arena.db.admin-token"), ". Only this tab keeps it.");
  return el("div", { class: "columns halves" }, panel("Sign in", form([field("Administrator's token", token, hint)],
    el("button", { class: "primary" }, "Sign in"), () => signIn(token.value.trim()).then(() => location.reload()))));
}

function leave() {
  signOut();
  location.replace(viewPage(""));
}

/**
 * @param {HTMLElement} page
 * @param {Record<string, string>} _names
 * @param {URLSearchParams} query
 */
export async function show(page, _names, query) {
  setTitle("Organiser");
  const hadToken = hasToken();
  if (!hadToken || !await checkToken()) {
    return fill(page, heading({ title: "Organiser" }),
      hadToken && notice("bad", "You have been signed out.", "The server has another token now."), signInPanel());
  }
  // Back must not restore a page with students' data once the organiser has signed out.
  addEventListener("pageshow", () => hasToken() || location.reload());
  const view = VIEWS.get(query.get("view") ?? "");
  if (!view) throw new Error("The organiser's page has no such view.");
  const [tab, draw] = view;
  setTitle(tab, "Organiser");
  const holder = el("div", { class: "stack organiser" });
  await draw(holder, query);
  fill(page, heading({ title: "Organiser", actions: [el("button", { onclick: leave }, "Sign out")] }),
    el("nav", { class: "tabs", "aria-label": "The organiser's views" },
      TABS.map(([name, target]) => el("a", { href: viewPage(target), "aria-current": name === tab && "true" }, name))),
    holder);
}
