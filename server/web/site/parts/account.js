// The visitor's token. It stays in this browser, and is sent as a header or, to a private arena, as a cookie.

import { api } from "../api/addresses.js";
import { ApiError, get } from "../api/requests.js";

const COOKIE = "arena_token";

/** @typedef {{token: string, label: string, bots: string[]}} Account */

/** @param {string} arena The arena's id, since arenas that share an address do not share tokens. */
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
  document.cookie = `${COOKIE}=; Path=/; Max-Age=0`;
}

/**
 * Puts the token in a cookie, because event streams and downloads cannot send headers.
 * @param {string} token
 * @returns {boolean} Whether the cookie changed.
 */
export function setCookie(token) {
  const before = document.cookie;
  document.cookie = `${COOKIE}=${token}; Path=/; SameSite=Strict${location.protocol === "https:" ? "; Secure" : ""}`;
  return document.cookie !== before;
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
