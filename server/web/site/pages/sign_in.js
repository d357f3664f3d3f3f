// The sign-in page, which replaces every page of a private arena until the visitor has signed in.

import { api } from "../api/addresses.js";
import { get } from "../api/requests.js";
import { savedAccount, setCookie } from "../parts/account.js";
import { heading, setTitle } from "../parts/widgets.js";
import { fill } from "../viewer/dom.js";
import { signInPanels } from "./enter.js";

/** @import { Account } from "../parts/account.js" */

/** @param {Account} account */
async function reloadWithCookie({ token }) {
  if (!setCookie(token)) throw new Error("A private arena needs a cookie, which this browser does not send.");
  location.reload();
}

/** @param {HTMLElement} page */
export async function show(page) {
  setTitle("Sign in");
  const info = await get(api(["info"]));
  const account = await savedAccount(info.arena_id);
  const top = heading({ title: "This arena is private", below: "Sign in to see it." });
  if (account) await reloadWithCookie(account);
  else fill(page, top, signInPanels(info, reloadWithCookie));
}
