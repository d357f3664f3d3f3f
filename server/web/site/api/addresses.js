// Addresses of pages and of the server's routes.

/** @typedef {Record<string, string | number | null | undefined>} Query Empty values and zeros are left out. */

/** @param {Query} query */
function searchOf(query) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/**
 * @param {string[]} segments Escaped here.
 * @param {Query} [query]
 */
export function address(segments, query = {}) {
  return `/${segments.map(encodeURIComponent).join("/")}${searchOf(query)}`;
}

/** @type {typeof address} */
export function api(segments, query) {
  return address(["api", "v1", ...segments], query);
}

/**
 * @param {string} ladder
 * @param {string} bot
 * @param {number} [round] By default the current one.
 */
export function botPage(ladder, bot, round) {
  return address(["ladders", ladder, "bots", bot], { round });
}

/**
 * @param {string} ladder
 * @param {{seed?: string, options?: Record<string, string>}} [level] By default a new one, or the ladder's fixed one.
 */
export function playPage(ladder, { seed, options } = {}) {
  return address(["ladders", ladder, "play"], { seed, ...options });
}

/**
 * @param {{ladder: string, name: string}} tournament
 * @param {...string} more Further segments.
 */
export function tournamentPage({ ladder, name }, ...more) {
  return address(["ladders", ladder, "tournaments", name, ...more]);
}

/**
 * The address of the page that is open, with some parameters changed.
 * @param {Query} changes
 */
export function thisPage(changes) {
  return location.pathname + searchOf({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

/** @param {string} href Takes the place of the open page's address, so that a reload or Back finds the same view. */
export function showAddress(href) {
  history.replaceState(history.state, "", href);
}

/**
 * @param {string} version An own game's.
 * @param {string} path Within its folder.
 */
export function gameFile(version, path) {
  return address(["ui", "games", version, "files", ...path.split("/").filter(Boolean)]);
}

/**
 * @param {URLSearchParams} query
 * @param {string} name
 * @returns {number} 0 unless the parameter is a positive whole number.
 */
export function numberIn(query, name) {
  return Number(/^\d{1,6}$/.exec(query.get(name) ?? "")?.[0] ?? 0);
}
