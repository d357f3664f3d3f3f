// Explores depth first. It hands in its map when it is back home, and stops a race at the goal.
//
// To do better: reverse instead of turning round, and skip cells whose walls are all known.
const { runBot } = require("./arena.js");

/** By cell, a bit for each open way: north, east, south and west. @type {Map<number, number>} */
const passages = new Map();
/** @type {Map<number, number>} */
const wayBack = new Map();

runBot("maze", ({ outline: { width, height } }, frame) => {
  if (frame.best_steps) return { action: "STOP" };
  const head = (/** @type {number} */ way) =>
    ({ action: ["FORWARD", "RIGHT", "RIGHT", "LEFT"][(way - frame.dir) & 3] });
  const here = frame.y * width + frame.x;
  const ways = [frame.front, frame.right, frame.back, frame.left]
    .flatMap((open, turns) => (open ? [(frame.dir + turns) % 4] : []));
  passages.set(here, ways.reduce((bits, way) => bits | (1 << way), 0));
  for (const way of ways) {
    const there = here + [-width, 1, width, -1][way];
    if (passages.has(there)) continue;
    wayBack.set(there, (way + 2) % 4);
    return head(way);
  }
  const back = wayBack.get(here);
  if (back !== undefined) return head(back);
  const digits = Array.from({ length: width * height }, (_, cell) =>
    (cell > 0 && cell % width === 0 ? "-" : "") + (passages.get(cell) ?? 0).toString(16));
  return { action: "GUESS", map: digits.join("") };
});
