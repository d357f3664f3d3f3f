// The visitor's token, of which all tabs share one. It stays in this browser, and is sent as a header or, to a
// private arena, as a cookie.

import { api } from "../api/addresses.js";
import { get, hasStatus, post } from "../api/requests.js";

const COOKIE = "arena_token";
const TOKEN_KEY = "botarena.token.v1.";

/** @type {string | undefined} */
let arenaId;

/**
 * @typedef {object} Account
 * @property {string} token
 * @property {string} label
 * @property {string[]} bots
 * @property {boolean} isNew It was created in this browser, and the visitor may have no copy of its token yet.
 */

/** The account that this browser has on one arena. */
export class SavedAccount {
  /** Whether `read` found a token that is no longer valid. */
  wasRevoked = false;
  #tokenKey;
  #isNewKey;
  /** The token that the page is drawn for. */
  #token;

  /** Opens the account, and from then on loads the page again whenever another tab signs in or out. */
  static async open() {
    return new SavedAccount(await get(api(["info"])));
  }

  /** @param {{arena_id: string, open_registration: boolean}} info Arenas that share an address do not share tokens. */
  constructor({ arena_id: arena, open_registration: mayCreate }) {
    this.mayCreate = mayCreate;
    this.#tokenKey = TOKEN_KEY + arena;
    this.#isNewKey = `botarena.new-token.v1.${arena}`;
    this.#token = localStorage.getItem(this.#tokenKey);
    // A page that Back restores has missed the storage's events.
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.#isStale && location.reload());
  }

  get #isStale() {
    return localStorage.getItem(this.#tokenKey) !== this.#token;
  }

  /** @returns {Promise<Account | null>} Null if no token is saved, or it has been revoked. */
  async read() {
    const token = this.#token;
    if (!token) return null;
    try {
      const isNew = localStorage.getItem(this.#isNewKey) !== null;
      return { ...await get(api(["account"]), { token }), token, isNew };
    } catch (error) {
      if (!hasStatus(error, 401)) throw error;
      this.wasRevoked = true;
      if (!this.#isStale) this.signOut();
      return null;
    }
  }

  /** @param {string} token Checked, and saved unless another tab has saved one meanwhile. */
  async signIn(token) {
    checkSpelling(token);
    await get(api(["account"]), { token });
    this.#saveFirst(token);
  }

  /** Does nothing if the browser has an account by now. */
  async create() {
    if (localStorage.getItem(this.#tokenKey)) return;
    const { token } = await post(api(["register"]), {});
    if (this.#saveFirst(token)) localStorage.setItem(this.#isNewKey, "");
  }

  markAsCopied() {
    localStorage.removeItem(this.#isNewKey);
  }

  signOut() {
    this.#token = null;
    for (const key of [this.#tokenKey, this.#isNewKey]) localStorage.removeItem(key);
    document.cookie = `${COOKIE}=; Path=/; Max-Age=0`;
  }

  /** @param {string} token Never replaces a saved one, which may be the only copy. */
  #saveFirst(token) {
    if (localStorage.getItem(this.#tokenKey)) return false;
    localStorage.setItem(this.#tokenKey, token);
    return true;
  }
}

/** @returns {Promise<string | undefined>} The visitor's token, unchecked. */
export async function savedToken() {
  if (!Object.keys(localStorage).some((key) => key.startsWith(TOKEN_KEY))) return undefined;
  arenaId ??= (await get(api(["info"]))).arena_id;
  return localStorage.getItem(TOKEN_KEY + arenaId) ?? undefined;
}

/** @param {string} token Refused unless a header can carry it. */
export function checkSpelling(token) {
  if (!/^[!-~]+$/.test(token)) throw new Error("A token is one word, of plain letters, digits and signs.");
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
