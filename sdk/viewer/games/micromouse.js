// Draws the micromouse, with a trail that shows its speed.

import { box, clamp, drawAt, GHOST, GHOST_ALPHA, line, mix, mixAngles, mixPoints, oval, polygon } from "../paint.js";
import { drawMaze, origin as mazeOrigin } from "./shared/maze_board.js";

export { size } from "./shared/maze_board.js";

/** @import { Pen } from "../paint.js" */
/** @import { Motion, Scene } from "../types.js" */
/** @import { Maze } from "./shared/maze_board.js" */

/**
 * @typedef {object} Mouse
 * @property {number} x
 * @property {number} y
 * @property {number} heading_x
 * @property {number} heading_y
 * @property {number} left_speed
 * @property {number} right_speed
 */
/** @typedef {{attempt: number, attempt_ms: number, complete: boolean, best_ms: number}} Race */
/** @typedef {{board: Maze, mouse: Mouse, race: Race}} Board */

// In millimetres, and millimetres a second.
const CELL = 180;
const RADIUS = 35;
const TOP_SPEED = 1000;
const TRAIL_FRAMES = 600;
const TRAIL_INKS = Array.from({ length: 8 }, (_, i) => `hsl(${mix(215, 400, i / 7)} 90% 62%)`);

/** @param {Mouse} mouse */
function speedOf(mouse) {
  return Math.abs(mouse.left_speed + mouse.right_speed) / 2;
}

export const origin = { ...mazeOrigin, scale: 1 / CELL };

/** @param {Board} board */
export function describe({ mouse, race }) {
  /** @param {number} thousandths */
  const decimal = (thousandths) => (thousandths / 1000).toFixed(2);
  const best = race.best_ms > 0 ? `, best ${decimal(race.best_ms)} s` : "";
  return `attempt ${race.attempt}: ${decimal(race.attempt_ms)} s${best}, ${decimal(speedOf(mouse))} m/s`;
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 * @param {(mouse: Mouse) => string} inkOf
 */
function drawTrail(pen, { from, trail }, inkOf) {
  const mice = trail(TRAIL_FRAMES)
    .filter(({ race }) => race.attempt === from.race.attempt)
    .map(({ mouse }) => mouse);
  /** @type {number[]} */
  let stretch = [];
  mice.forEach((mouse, index) => {
    stretch.push(mouse.x, mouse.y);
    const next = mice.at(index + 1);
    if (next && inkOf(next) === inkOf(mouse)) return;
    line(pen, inkOf(mouse), 16, stretch);
    stretch = [mouse.x, mouse.y];
  });
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 * @param {string} colour
 */
function drawMouse(pen, { from, to, t }, colour) {
  // The move back to the start for a new attempt is not animated.
  const [start, end] = [from.mouse, to.race.attempt === from.race.attempt ? to.mouse : from.mouse];
  const [before, after] = [start, end].map((mouse) => Math.atan2(mouse.heading_y, mouse.heading_x));
  drawAt(pen, { ...mixPoints(start, end, t), angle: mixAngles(before, after, t), scale: RADIUS }, () => {
    // The body is to scale, so a halo helps to find it.
    drawAt(pen, { alpha: 0.28 }, () => oval(pen, colour, 0, 0, 2.1));
    oval(pen, colour, 0, 0, 1);
    for (const y of [-1, 0.66]) box(pen, "#0b1019", -0.45, y, 0.9, 0.34, 0.12);
    polygon(pen, "#ffffff", [0.95, 0, -0.3, 0.48, -0.05, 0, -0.3, -0.48]);
  });
}

/** @param {Mouse} mouse */
function inkForSpeed(mouse) {
  return TRAIL_INKS[clamp(Math.floor((speedOf(mouse) / TOP_SPEED) * TRAIL_INKS.length), 0, TRAIL_INKS.length - 1)];
}

/**
 * @param {Pen} pen
 * @param {Scene<Board>} scene
 */
export function draw(pen, { run, ghost, colours, pixel }) {
  drawMaze(pen, run.from.board, pixel, () => {
    pen.scale(1 / CELL, 1 / CELL);
    if (ghost) {
      drawAt(pen, { alpha: GHOST_ALPHA / 2 }, () => drawTrail(pen, ghost, () => GHOST));
      drawAt(pen, { alpha: GHOST_ALPHA }, () => drawMouse(pen, ghost, GHOST));
    }
    drawTrail(pen, run, inkForSpeed);
    drawMouse(pen, run, colours[0]);
  });
}
