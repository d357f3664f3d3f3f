// Waiting, for some time or for an answer.

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Waits for `answer`, and calls `onSlow` if that takes longer than `ms`.
 * @template T
 * @param {Promise<T>} answer
 * @param {number} ms
 * @param {() => void} onSlow
 */
export function noticeIfSlow(answer, ms, onSlow) {
  const timer = setTimeout(onSlow, ms);
  return answer.finally(() => clearTimeout(timer));
}
