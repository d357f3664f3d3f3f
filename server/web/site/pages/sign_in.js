// The sign-in page, which replaces every page of a private arena until the visitor has signed in.

import { SavedAccount, setCookie } from "../parts/account.js";
import { newTokenPanel, signInPanels } from "../parts/account_panels.js";
import { heading, setTitle } from "../parts/widgets.js";
import { fill } from "../viewer/dom.js";

/** @param {HTMLElement} page */
export async function show(page) {
  setTitle("Sign in");
  const saved = await SavedAccount.open();
  const account = await saved.read();
  const title = "This arena is private";
  if (!account) return fill(page, heading({ title, below: "Sign in to see it." }), signInPanels(saved));
  if (!setCookie(account.token)) throw new Error("A private arena needs a cookie, which this browser does not send.");
  if (account.isNew) fill(page, heading({ title }), newTokenPanel(saved, account, () => location.reload()));
  else location.reload();
}
