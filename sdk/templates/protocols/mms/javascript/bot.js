// Heads for the middle, always into the open cell that it has visited least.
//
// To do better: remember the walls and flood the maze, then send ackReset and drive the best route.
/* global readline */
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]]; // North, east, south and west.
const SIDES = ["wallFront", "wallRight", "wallBack", "wallLeft"];

/** @param {string} command */
function ask(command) {
  console.log(command);
  return readline();
}

const [width, height] = ["mazeWidth", "mazeHeight"].map(ask).map(Number);
/** @type {Record<string, number>} */
const visits = {};
let [x, y, heading] = [0, 0, 0];

/** @param {number[]} cell */
const offMiddle = ([x, y]) => (Math.abs(2 * x + 1 - width) >> 1) + (Math.abs(2 * y + 1 - height) >> 1);
/** @param {number} turns */
const cellAfter = (turns) => [x + STEPS[(heading + turns) % 4][0], y + STEPS[(heading + turns) % 4][1]];
/** @param {number} turns */
const cost = (turns) => 1000 * (visits[`${cellAfter(turns)}`] ?? 0) + offMiddle(cellAfter(turns));

while (offMiddle([x, y]) > 0) {
  visits[`${x},${y}`] = (visits[`${x},${y}`] ?? 0) + 1;
  console.log(`setColor ${x} ${y} g`);
  const [turns] = [0, 1, 2, 3].filter((side) => ask(SIDES[side]) === "false").sort((a, b) => cost(a) - cost(b));
  (turns === 3 ? ["turnLeft"] : Array(turns).fill("turnRight")).forEach(ask);
  ask("moveForward");
  [x, y] = cellAfter(turns);
  heading = (heading + turns) % 4;
}
