// What a private arena shows in place of any page, until the visitor has signed in.

import { get } from "../api.js";
import { fill } from "../dom.js";
import { savedAccount, setCookie } from "../parts/account.js";
import { api } from "../parts/addresses.js";
import { heading, setTitle } from "../parts/widgets.js";
import { welcome } from "./enter.js";

/** @import { Account } from "../parts/account.js" */

/** @param {Account} account */
async function letIn({ token }) {
  if (!setCookie(token)) throw new Error("A private arena needs a cookie, which this browser does not send.");
  location.reload();
}

/** @param {HTMLElement} page */
export async function show(page) {
  setTitle("Sign in");
  const info = await get(api(["info"]));
  const account = await savedAccount(info.arena_id);
  if (account) await letIn(account);
  else fill(page, heading({ title: "This arena is private", below: "Sign in to see it." }), welcome(info, letIn));
}
