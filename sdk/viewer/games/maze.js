// Draws the maze robot, with the walls that it has sensed so far.

import { count } from "../format.js";
import {
  box, drawAt, ease, FULL_TURN, GHOST, GHOST_ALPHA, line, mark, mixAngles, mixPoints, oval, polygon, WRONG,
} from "../paint.js";
import { drawMaze, HEADINGS, knownCells, sideOf } from "./shared/maze_board.js";

export { origin, size } from "./shared/maze_board.js";

/** @import { Pen } from "../paint.js" */
/** @import { Controls, Key, Motion, Scene } from "../types.js" */
/** @import { Maze } from "./shared/maze_board.js" */

/**
 * @typedef {object} Robot
 * @property {number} x
 * @property {number} y
 * @property {number} dir
 * @property {number} steps
 * @property {number} [attempt_steps]
 * @property {number} best_steps
 * @property {number} restarts_left
 */
/** @typedef {{board: Maze, robot: Robot}} Board */

const TRAIL_FRAMES = 40;

/** @param {Maze} maze */
function isRace({ outline }) {
  return outline.goals.length > 0;
}

/** @param {Board} view */
export function describe({ board, robot }) {
  const steps = count(robot.steps, "step");
  if (!isRace(board)) return `${steps}, ${knownCells(board).length} of ${board.sides.length} cells known`;
  const attempt = robot.attempt_steps === undefined ? "" : `, ${robot.attempt_steps} in this attempt`;
  const best = robot.best_steps > 0 ? `, best ${robot.best_steps}` : "";
  return `${steps}${attempt}${best}, ${count(robot.restarts_left, "restart")} left`;
}

/**
 * Draws a robot that faces north.
 * @param {Pen} pen
 * @param {string} colour
 */
function drawRobot(pen, colour) {
  polygon(pen, "#fff6c033", [-0.12, -0.25, -0.27, -0.46, 0.27, -0.46, 0.12, -0.25]);
  for (const x of [-0.33, 0.19]) box(pen, "#7d8aa3", x, -0.2, 0.14, 0.5, 0.06);
  box(pen, colour, -0.23, -0.3, 0.46, 0.57, [0.2, 0.2, 0.07, 0.07]);
  box(pen, "#0b1019", -0.16, -0.21, 0.32, 0.17, 0.08);
  for (const x of [-0.075, 0.075]) oval(pen, "#ffffff", x, -0.125, 0.042);
  polygon(pen, "#0b101970", [0, 0.03, 0.11, 0.19, -0.11, 0.19]);
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 * @param {string} colour
 */
function drawRun(pen, { from, to, t, trail }, colour) {
  const start = from.robot;
  // The move back to the start after a restart is not animated.
  const end = to.robot.restarts_left < start.restarts_left ? start : to.robot;
  const place = mixPoints(start, end, t);
  const robots = trail(TRAIL_FRAMES).map(({ robot }) => robot);
  const points = [...robots.filter((robot) => robot.restarts_left === start.restarts_left), place];
  drawAt(pen, { x: 0.5, y: 0.5 }, () => {
    // Three overlaid trails of different lengths make the trail fade.
    for (const part of [1, 2 / 3, 1 / 3]) {
      const recent = points.slice(-Math.ceil(part * TRAIL_FRAMES)).flatMap(({ x, y }) => [x, y]);
      drawAt(pen, { alpha: 0.16 }, () => line(pen, colour, 0.2, recent));
    }
    const angle = mixAngles((start.dir * FULL_TURN) / 4, (end.dir * FULL_TURN) / 4, ease(t));
    drawAt(pen, { ...place, angle, scale: 1.1 }, () => drawRobot(pen, colour));
  });
}

/**
 * @param {Pen} pen
 * @param {Scene<Board>} scene
 */
export function draw(pen, { run, ghost, details, colours, pixel }) {
  drawMaze(pen, (run.t < 0.5 ? run.from : run.to).board, pixel, () => {
    if (ghost) drawAt(pen, { alpha: GHOST_ALPHA }, () => drawRun(pen, ghost, GHOST));
    drawRun(pen, run, colours[0]);
    const wrongCell = /(\d+),(\d+)/.exec(String(details?.first_wrong_cell));
    if (wrongCell) mark(pen, WRONG, Number(wrongCell[1]) + 0.5, Number(wrongCell[2]) + 0.5, 0.4);
  });
}

/**
 * @param {Maze} maze
 * @returns {string} The map with the passages that were sensed, and no others.
 */
function mapOf(maze) {
  /** @type {(x: number, y: number) => string} */
  const digit = (x, y) => {
    const passages = HEADINGS.filter((heading) => {
      const { wall, sensed } = sideOf(maze, x, y, heading);
      return sensed && !wall;
    });
    return passages.reduce((sum, heading) => sum + (1 << heading), 0).toString(16);
  };
  const { width, height } = maze.outline;
  return Array.from({ length: height }, (_row, y) =>
    Array.from({ length: width }, (_cell, x) => digit(x, y)).join("")).join("-");
}

/** @type {Controls<Board>} */
export const controls = {
  help: ({ board }) =>
    isRace(board)
      ? "Find the shortest drive to the chequered goal, then go back to the start and drive it. " +
        "Your best attempt counts, and a turn is a step too."
      : "Light up the cells in few steps; a turn is a step too. In the map that you hand in, a " +
        "side that the robot has not sensed is a wall.",
  keys({ board, robot }) {
    /** @type {Key<undefined>[]} */
    const endings = isRace(board)
      ? [
          { key: "r", name: "Restart", move: robot.restarts_left > 0 ? { action: "RESTART" } : undefined },
          { key: "Enter", name: "Finish", move: robot.best_steps > 0 ? { action: "STOP" } : undefined },
        ]
      : [{ key: "Enter", name: "Hand in the map", move: { action: "GUESS", map: mapOf(board) } }];
    return [
      { key: "ArrowUp", name: "Forward", pad: "Drive", place: "up", move: { action: "FORWARD" } },
      { key: "ArrowLeft", name: "Turn left", pad: "Drive", place: "left", move: { action: "LEFT" } },
      { key: "ArrowDown", name: "Back", pad: "Drive", place: "down", move: { action: "BACKWARD" } },
      { key: "ArrowRight", name: "Turn right", pad: "Drive", place: "right", move: { action: "RIGHT" } },
      ...endings,
    ];
  },
};
