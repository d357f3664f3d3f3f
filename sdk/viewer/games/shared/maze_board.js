// Draws the board of the maze and micromouse games. The unit is a cell.

import { box, drawAt, label } from "../../paint.js";

/** @import { Pen } from "../../paint.js" */

/** @typedef {{width: number, height: number, goals: {x: number, y: number}[]}} Outline */
/** @typedef {{outline: Outline, sides: string, revealed: boolean}} Maze */

// A cell's sides, by heading.
export const HEADINGS = [0, 1, 2, 3];
const [NORTH, EAST, , WEST] = HEADINGS;
const MARGIN = 0.2;
const WALL = 0.09;

export const origin = { x: MARGIN, y: MARGIN };

/**
 * @param {Maze} maze
 * @param {number} x
 * @param {number} y
 * @param {number} heading
 * @returns {{wall: boolean, sensed: boolean}}
 */
export function sideOf({ outline: { width, height }, sides }, x, y, heading) {
  // A side is stored in the cell to its west or north.
  const upright = heading === EAST || heading === WEST;
  const column = heading === WEST ? x - 1 : x;
  const row = heading === NORTH ? y - 1 : y;
  const rim = upright ? column < 0 || column === width - 1 : row < 0 || row === height - 1;
  if (rim) return { wall: true, sensed: true };
  const bits = parseInt(sides[row * width + column], 16) >> (upright ? 0 : 1);
  return { wall: (bits & 1) !== 0, sensed: (bits & 4) !== 0 };
}

/**
 * @param {Maze} maze
 * @returns {{x: number, y: number}[]} The cells with all four sides sensed.
 */
export function knownCells(maze) {
  const cells = [];
  for (let y = 0; y < maze.outline.height; ++y) {
    for (let x = 0; x < maze.outline.width; ++x) {
      if (HEADINGS.every((heading) => sideOf(maze, x, y, heading).sensed)) cells.push({ x, y });
    }
  }
  return cells;
}

/** @param {{board: Maze}} view */
export function size({ board: { outline } }) {
  return { width: outline.width + 2 * MARGIN, height: outline.height + 2 * MARGIN };
}

/**
 * @param {Maze} maze
 * @returns {{floor: Path2D, posts: Path2D, sensed: Path2D, unsensed: Path2D}}
 */
function buildPaths(maze) {
  const { width, height } = maze.outline;
  const paths = { floor: new Path2D(), posts: new Path2D(), sensed: new Path2D(), unsensed: new Path2D() };
  for (const { x, y } of knownCells(maze)) paths.floor.rect(x, y, 1, 1);
  paths.sensed.rect(0, 0, width, height);
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) {
      paths.posts.rect(x - WALL / 2, y - WALL / 2, WALL, WALL);
      for (const heading of [NORTH, WEST]) {
        const { wall, sensed } = sideOf(maze, x, y, heading);
        if (!wall) continue;
        const path = sensed ? paths.sensed : paths.unsensed;
        path.moveTo(x, y);
        path.lineTo(x + Number(heading === NORTH), y + Number(heading === WEST));
      }
    }
  }
  return paths;
}

/** @type {{sides: string, width: number, paths: ReturnType<typeof buildPaths>} | undefined} */
let cachedPaths;

/**
 * Draws a maze. Walls that were not sensed are dim, and so is the floor beside them.
 * @param {Pen} pen
 * @param {Maze} maze
 * @param {number} pixel
 * @param {() => void} drawRobots Called with the origin at the north-west corner.
 */
export function drawMaze(pen, maze, pixel, drawRobots) {
  const { sides, outline: { width, height, goals } } = maze;
  if (cachedPaths?.sides !== sides || cachedPaths.width !== width) {
    cachedPaths = { sides, width, paths: buildPaths(maze) };
  }
  const { paths } = cachedPaths;
  box(pen, "#0b1019", 0, 0, width + 2 * MARGIN, height + 2 * MARGIN);
  drawAt(pen, { x: MARGIN, y: MARGIN }, () => {
    pen.fillStyle = "#1c2b45";
    pen.fill(paths.floor);
    for (const { x, y } of goals) {
      box(pen, "#ffd84d30", x, y, 1, 1);
      for (let i = 0; i < 16; ++i) {
        const [column, row] = [i % 4, Math.floor(i / 4)];
        if ((column + row) % 2) box(pen, "#ffd84d50", x + column / 4, y + row / 4, 0.25, 0.25);
      }
    }
    box(pen, "#58d68d28", 0, height - 1, 1, 1);
    label(pen, "#58d68d90", "S", 0.5, height - 0.5, 0.5);
    pen.fillStyle = "#46567a";
    pen.fill(paths.posts);
    pen.lineWidth = Math.max(WALL, pixel);
    pen.strokeStyle = "#3a4763";
    pen.stroke(paths.unsensed);
    pen.strokeStyle = "#d5e2fa";
    pen.stroke(paths.sensed);
    drawRobots();
  });
}
