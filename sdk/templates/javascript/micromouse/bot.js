// Drives from the middle of one cell to the next, always into the one that it has visited least.
//
// To do better: remember the walls, keep the speed up between cells, then RESTART and race.
const { runBot } = require("./arena.js");

const CELL_MM = 180;
/** @type {Record<string, number>} */
const visits = {};
/** @type {number[]} */
let target;

/** @param {any} frame @param {{x: number, y: number}} goal */
function nextCell({ mouse, ranges }, goal) {
  visits[`${target}`] = (visits[`${target}`] ?? 0) + 1;
  const cost = (/** @type {number[]} */ [x, y]) =>
    1000 * (visits[`${x},${y}`] ?? 0) + Math.abs(x - goal.x) + Math.abs(y - goal.y);
  const open = [];
  let [east, south] = [Math.round(mouse.heading_x), Math.round(mouse.heading_y)];
  for (const side of ["front", "right", "back", "left"]) {
    if (ranges[side] >= CELL_MM) open.push([target[0] + east, target[1] + south]);
    [east, south] = [-south, east];
  }
  return open.sort((a, b) => cost(a) - cost(b))[0];
}

runBot("micromouse", ({ outline }, frame) => {
  if (frame.race.complete) return { action: "STOP" };
  const { mouse } = frame;
  target ??= [0, outline.height - 1];
  const toTarget = () => [(target[0] + 0.5) * CELL_MM - mouse.x, (target[1] + 0.5) * CELL_MM - mouse.y];
  if (Math.hypot(...toTarget()) < 25) target = nextCell(frame, outline.goals[0]);
  const [east, south] = toTarget();
  const ahead = east * mouse.heading_x + south * mouse.heading_y;
  const angle = Math.atan2(south * mouse.heading_x - east * mouse.heading_y, ahead);
  // Each power pulls towards the target, and is damped by the speed that it has made.
  const forward = Math.min((Math.abs(angle) < 0.2 ? 8 * ahead : 0) - 0.3 * (mouse.left_speed + mouse.right_speed), 255);
  const turn = 500 * angle - 0.25 * (mouse.left_speed - mouse.right_speed);
  const [left, right] = [forward + turn, forward - turn]
    .map((power) => Math.round(Math.max(-255, Math.min(power, 255))));
  return { action: "DRIVE", left, right };
});
