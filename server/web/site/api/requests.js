// All of the site's HTTP requests and event streams.

const ANSWER_TIMEOUT_MS = 30_000;
const RECONNECT_MS = 2_000;
const OWNER_KEY = "botarena.key.v1";

/** Saves the owner's key from the link in the server's log, and removes it from the address bar. */
export function saveOwnerKey() {
  const url = new URL(location.href);
  const key = url.searchParams.get("key");
  if (!key || !/^\w+$/.test(key)) return;
  localStorage.setItem(OWNER_KEY, key);
  url.searchParams.delete("key");
  history.replaceState(null, "", url);
}

/** A request that the server refused or did not answer. */
export class ApiError extends Error {
  /**
   * @param {string} message A sentence for the visitor.
   * @param {number} status The HTTP status, or 0 if there was no answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {unknown} error
 * @param {...number} statuses
 */
export function hasStatus(error, ...statuses) {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** @param {unknown} error Whether the same request may succeed later. */
export function isTemporary(error) {
  return error instanceof ApiError && (error.status >= 500 || hasStatus(error, 0, 429));
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @param {string} [token]
 * @param {"json" | "blob"} [kind] Of the answer. A refusal is always JSON.
 * @returns {Promise<any>}
 */
async function request(path, init, token, kind = "json") {
  const headers = new Headers(init.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const key = localStorage.getItem(OWNER_KEY);
  // Only these routes use the key. Reading a private arena still needs an account, as streams cannot send the key.
  if (key && /^\/api\/v1\/(info|register|submissions)/.test(path)) headers.set("Arena-Key", key);
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new ApiError("The server cannot be reached.", 0);
  });
  const body = await response[response.ok ? kind : "json"]().catch(() => null);
  if (response.ok && body) return body;
  if (response.ok) throw new ApiError("The server's answer was cut short.", 0);
  throw new ApiError(body?.error ?? `The server's answer (${response.status}) cannot be read.`, response.status);
}

/**
 * @param {string} path
 * @param {{token?: string}} [options]
 * @returns {Promise<any>} The parsed answer. Rejects with an ApiError.
 */
export function get(path, { token } = {}) {
  return request(path, { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) }, token);
}

/**
 * Fetches a file that a link cannot, because it needs a token.
 * @param {string} path
 * @param {{token: string}} options
 * @returns {Promise<Blob>} Rejects with an ApiError.
 */
export function getFile(path, { token }) {
  return request(path, {}, token, "blob");
}

/**
 * @param {string} path
 * @param {object} body A Blob is sent as it is, and anything else as JSON.
 * @param {{token?: string, timeoutMs?: number}} [options] A Blob has no time limit.
 * @returns {Promise<any>} The parsed answer. Rejects with an ApiError.
 */
export function post(path, body, { token, timeoutMs = ANSWER_TIMEOUT_MS } = {}) {
  const [type, content] =
    body instanceof Blob ? ["application/octet-stream", body] : ["application/json", JSON.stringify(body)];
  const signal = body instanceof Blob ? null : AbortSignal.timeout(timeoutMs);
  return request(path, { method: "POST", headers: { "Content-Type": type }, body: content, signal }, token);
}

/**
 * Calls `onMessage` with each event of a stream, and reconnects whenever the stream ends.
 * A hidden tab closes its stream, since a browser has only six connections for all tabs of a site.
 * @param {string} path
 * @param {(message: any) => void} onMessage
 * @param {(isOpen: boolean) => void} onConnection Called when the stream opens, and when it breaks or is refused.
 * @returns {() => void} Stops listening.
 */
export function listen(path, onMessage, onConnection) {
  /** @type {EventSource | undefined} */
  let source;
  let retry = 0;

  function disconnect() {
    clearTimeout(retry);
    source?.close();
  }

  function connect() {
    disconnect();
    if (document.hidden) return;
    source = new EventSource(path);
    source.onopen = () => onConnection(true);
    source.onmessage = (event) => onMessage(JSON.parse(event.data));
    // EventSource itself gives up for good on an error status, as from a proxy during a restart.
    source.onerror = () => {
      disconnect();
      retry = setTimeout(connect, RECONNECT_MS);
      onConnection(false);
    };
  }

  connect();
  document.addEventListener("visibilitychange", connect);
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
  };
}
