// The visitor's token. It stays in this browser, and is sent only as a header.

import { ApiError, get } from "../api.js";
import { api } from "./addresses.js";

/** @typedef {{token: string, label: string, bots: string[]}} Account */

/** @param {string} arena Its id. Another arena at the same address has other tokens. */
function keyOf(arena) {
  return `botarena.token.v1.${arena}`;
}

/**
 * Checks a token, and saves it.
 * @param {string} arena
 * @param {string} token
 * @returns {Promise<Account>}
 */
export async function signIn(arena, token) {
  if (!/^[!-~]+$/.test(token)) throw new Error("A token is one word, of plain letters, digits and signs.");
  const account = await get(api(["account"]), { token });
  localStorage.setItem(keyOf(arena), token);
  return { ...account, token };
}

/** @param {string} arena */
export function signOut(arena) {
  localStorage.removeItem(keyOf(arena));
}

/**
 * @param {string} arena
 * @returns {Promise<Account | null>} Null if no token is saved, or it has been revoked.
 */
export async function savedAccount(arena) {
  const token = localStorage.getItem(keyOf(arena));
  try {
    return token ? await signIn(arena, token) : null;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    signOut(arena);
    return null;
  }
}
