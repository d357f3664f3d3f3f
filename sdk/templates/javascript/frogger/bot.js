// Waits in a safe zone until it can dash straight across all five lanes.
//
// To do better: stop or hop sideways between vehicles, and plan with all of the start's traffic.
const { runBot } = require("./arena.js");

/** How far west a lane has travelled after `time` frames. @param {number} lane @param {number} time */
const shift = (lane, time) => [2 * time, -(time >> 1), time, time >> 1, -2 * time][lane - 1];

runBot("frogger", (_start, { frog, lanes, time }) => {
  const step = frog.crossings % 2 === 0 ? -1 : 1;
  for (let hops = 1, lane = frog.row + step; lane >= 1 && lane <= 5; hops++, lane += step) {
    const source = frog.column + shift(lane, time + hops) - shift(lane, time);
    if (lanes[lane - 1][source] !== " ") return { hop: "STAY" };
  }
  return { hop: step < 0 ? "UP" : "DOWN" };
});
