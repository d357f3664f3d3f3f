// The organiser's token and calls. The token is kept for this tab alone, and is only ever sent as a header.

import { address, api } from "../api/addresses.js";
import { get, getFile, hasStatus, post } from "../api/requests.js";
import { checkSpelling } from "../parts/account.js";
import { poll, runWithErrorBanner } from "../parts/queries.js";

/** @import { Query } from "../api/addresses.js" */
/** @import { Ladder } from "../api/types.js" */

const TOKEN_KEY = "botarena.organiser.v1";
const REFRESH_MS = 3000;
// A correction waits for an upload to be built again.
const ANSWER_TIMEOUT_MS = 60_000;

/** @type {(() => Promise<void>)[]} */
const views = [];

function credentials() {
  return { token: sessionStorage.getItem(TOKEN_KEY) ?? "" };
}

/** @param {string} token Checked, and then saved. */
export async function signIn(token) {
  checkSpelling(token);
  await post("/ui/admin/GetOverview", {}, { token });
  sessionStorage.setItem(TOKEN_KEY, token);
}

export function signOut() {
  sessionStorage.removeItem(TOKEN_KEY);
}

export function hasToken() {
  return credentials().token !== "";
}

/** @returns {Promise<boolean>} Whether the server takes the saved token. If not, the token is forgotten. */
export async function checkToken() {
  await call("GetOverview").catch((error) => {
    if (!hasStatus(error, 403)) throw error;
    signOut();
  });
  return hasToken();
}

/**
 * @param {string} method Of admin_service.proto.
 * @param {object} [request]
 */
export function call(method, request = {}) {
  return post(address(["ui", "admin", method]), request, { ...credentials(), timeoutMs: ANSWER_TIMEOUT_MS });
}

/**
 * @param {string} method One that answers in pages.
 * @param {string} list The member of its answer that has the items.
 * @param {object} [request]
 * @returns {Promise<any[]>} The items of all pages.
 */
export async function callForAll(method, list, request = {}) {
  const items = [];
  let next = "";
  do {
    const page = await call(method, { ...request, page_token: next });
    items.push(...page[list]);
    next = page.next_page_token;
  } while (next);
  return items;
}

/**
 * @param {Query} query
 * @param {Blob} content
 */
export function uploadFor(query, content) {
  return post(address(["ui", "admin", "UploadFor"], query), content, credentials());
}

/** @param {string} path Read with the organiser's token, which a private arena needs. */
export function read(path) {
  return get(path, credentials());
}

/** @returns {Promise<Ladder[]>} With the deadlines of those who have no extension. */
export async function readLadders() {
  return (await read(api(["ladders"], { with_retired: "true" }))).ladders;
}

/** @param {string} id An upload's. */
export function readZip(id) {
  return getFile(address(["ui", "admin", "sources", id, "zip"]), credentials());
}

/**
 * Runs `draw` now, every few seconds, and after each action.
 * @param {() => Promise<void>} draw
 * @param {number} [pauseMs]
 */
export function follow(draw, pauseMs = REFRESH_MS) {
  const view = () => draw().catch((error) => {
    // The token has been changed. Loaded again, the page asks for the new one.
    if (hasStatus(error, 403)) location.reload();
    throw error;
  });
  views.push(view);
  return poll(view, pauseMs);
}

export async function refreshViews() {
  await Promise.all(views.map(runWithErrorBanner));
}
