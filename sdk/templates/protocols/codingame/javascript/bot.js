// The reaper drives to the nearest wreck, and the destroyer to the tanker nearest the reaper.
//
// To do better: prefer wrecks that are full or overlap, avoid crowds, and put the doof to work.
/* global readline */
const [REAPER, TANKER, WRECK] = [0, 3, 4];

/** @typedef {Record<"kind" | "player" | "x" | "y" | "vx" | "vy", number>} Unit */

/** @returns {Unit} */
function readUnit() {
  const [, kind, player, , , x, y, vx, vy] = readline().split(" ").map(Number);
  return { kind, player, x, y, vx, vy };
}

/** @param {number} kind @param {Unit[]} units @param {Unit} reaper */
function driveToNearest(kind, units, reaper) {
  const distance = (/** @type {Unit} */ unit) => Math.hypot(unit.x - reaper.x, unit.y - reaper.y);
  const [goal] = units.filter((unit) => unit.kind === kind).sort((a, b) => distance(a) - distance(b));
  // Aiming against the reaper's drift keeps it from overshooting.
  return goal ? `${goal.x - reaper.vx} ${goal.y - reaper.vy} 300` : "WAIT";
}

for (;;) {
  Array.from({ length: 6 }, readline); // The three scores, and the three rages.
  const units = Array.from({ length: Number(readline()) }, readUnit);
  const [reaper] = units.filter((unit) => unit.kind === REAPER && unit.player === 0);
  console.log(driveToNearest(WRECK, units, reaper));
  console.log(driveToNearest(TANKER, units, reaper));
  console.log("WAIT");
}
