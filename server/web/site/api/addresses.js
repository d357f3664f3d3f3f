// Addresses of pages and of the server's routes.

/**
 * @param {string[]} segments Escaped here.
 * @param {Record<string, string | number | null | undefined>} [query] Empty values and zeros are left out.
 */
export function address(segments, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  return `/${segments.map(encodeURIComponent).join("/")}${search}`;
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
