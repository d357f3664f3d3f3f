// Draws Frogger from above. The unit is a cell.

import { count } from "../format.js";
import {
  BETTER, box, drawAt, ease, FULL_TURN, GHOST, GHOST_ALPHA, line, mark, mix, noise, oval, polygon, star, WRONG,
} from "../paint.js";

/** @import { Pen } from "../paint.js" */
/** @import { Controls, Motion, Scene } from "../types.js" */

/** @typedef {{row: number, column: number, crossings: number, corners: number, confined: boolean}} Frog */
/** @typedef {{frog: Frog, lanes: string[], squished: boolean}} Board */

const COLUMNS = 23;
const SOUTH_ROW = 6;
const VERGE = 0.6;
const CONFINED = { first: 7, count: 9 };
// The corner cells, in the order of their bits in `Frog.corners`.
const CORNERS = [[0, 0], [COLUMNS - 1, 0], [0, SOUTH_ROW], [COLUMNS - 1, SOUTH_ROW]];
// `speed` is in cells a frame, eastward.
const LANES = [
  { speed: -2, paint: "#ef5d5d" },
  { speed: 0.5, paint: "#3fc1d6" },
  { speed: -1, paint: "#f5b93c" },
  { speed: -0.5, paint: "#6b8cf5" },
  { speed: 2, paint: "#d277e8" },
];
const FROG = { skin: "#8cf04f", limbs: "#5cc435" };
/** @type {Record<string, {name: string, east: number, south: number} | undefined>} */
const HOPS = {
  STAY: { name: "waiting", east: 0, south: 0 },
  UP: { name: "going up", east: 0, south: -1 },
  DOWN: { name: "going down", east: 0, south: 1 },
  LEFT: { name: "going left", east: -1, south: 0 },
  RIGHT: { name: "going right", east: 1, south: 0 },
};

export const origin = { y: VERGE };

export function size() {
  return { width: COLUMNS, height: SOUTH_ROW + 1 + 2 * VERGE };
}

/** @param {Board} board */
export function describe({ frog }) {
  const corners = CORNERS.filter((_, bit) => frog.corners & (1 << bit)).length;
  return `${count(frog.crossings, "crossing")}, ${frog.confined ? "confined" : count(corners, "corner")}`;
}

/** @param {{hop: string}} [move] */
export function nameMove(move) {
  return HOPS[move?.hop ?? ""]?.name ?? "an illegal move";
}

/**
 * @param {Pen} pen
 * @param {Frog} frog
 */
function drawGround(pen, frog) {
  box(pen, "#1b4730", 0, -VERGE, COLUMNS, SOUTH_ROW + 1 + 2 * VERGE);
  const goal = frog.crossings % 2 ? SOUTH_ROW : 0;
  for (const row of [0, SOUTH_ROW]) {
    box(pen, row === goal ? "#2f7a49" : "#255f3c", 0, row, COLUMNS, 1);
    for (let column = 0; column < COLUMNS; column += 2) box(pen, "#ffffff08", column, row, 1, 1);
    if (frog.confined) box(pen, "#d8ffa022", CONFINED.first, row + 0.08, CONFINED.count, 0.84, 0.2);
    for (let bush = 0; bush < 2 * COLUMNS; ++bush) {
      const y = row === 0 ? -VERGE : SOUTH_ROW + 1 + VERGE;
      oval(pen, bush % 2 ? "#143824" : "#22573a", bush / 2 + 0.2, y, 0.3 + 0.22 * noise(bush + row));
    }
  }
  box(pen, "#8f98a6", 0, 0.95, COLUMNS, LANES.length + 0.1);
  box(pen, "#242933", 0, 1, COLUMNS, LANES.length);
  for (let lane = 2; lane <= LANES.length; ++lane) {
    for (let column = 0; column < COLUMNS; ++column) box(pen, "#ffffff30", column + 0.28, lane - 0.02, 0.44, 0.04);
  }
  CORNERS.forEach(([column, row], bit) => {
    const ink = frog.corners & (1 << bit) ? "#ffd84d" : "#ffffff30";
    drawAt(pen, { x: column + 0.5, y: row + 0.5 }, () => star(pen, ink, 5, 0.34, 0.15));
  });
}

/**
 * Draws a vehicle with its nose at the origin, facing west.
 * @param {Pen} pen
 * @param {string} cells From nose to tail.
 * @param {string} paint
 */
function drawVehicle(pen, cells, paint) {
  const { length } = cells;
  box(pen, "#00000050", 0.06, -0.28, length - 0.08, 0.7, 0.2);
  for (const axle of [0.2, length - 0.44]) box(pen, "#0b0d11", axle, -0.41, 0.26, 0.82, 0.06);
  box(pen, paint, 0.05, -0.34, length - 0.1, 0.68, [0.28, 0.14, 0.14, 0.28]);
  for (const side of [-0.2, 0.2]) {
    oval(pen, "#fffbe0", 0.15, side, 0.055, 0.075);
    box(pen, "#8c1020", length - 0.12, side - 0.07, 0.06, 0.14, 0.02);
  }
  for (const part of cells.matchAll(/[[\]]?#+[[\]]?|[oH*]+|[-=]/g)) {
    const [x, span] = [part.index, part[0].length];
    if (part[0].includes("#")) {
      box(pen, "#dfe5ee", x + 0.02, -0.37, span - 0.16, 0.74, 0.07);
      for (let rib = x + 0.4; rib < x + span - 0.3; rib += 0.5) box(pen, "#b3bdcc", rib, -0.3, 0.05, 0.6);
    } else if ("-=".includes(part[0])) {
      box(pen, "#00000055", x + 0.15, -0.2, 0.7, 0.4, 0.08);
    } else {
      const [inset, windscreen, windows] = length === 1 ? [0.26, 0.2, 0.24] : [-0.05, 0.3, 0.42];
      box(pen, "#14202e", x + inset + 0.04, -0.27, span - 2 * inset, 0.54, 0.15);
      box(pen, paint, x + inset + windscreen, -0.24, span - 2 * inset - windows, 0.48, 0.06);
    }
  }
}

/**
 * A lane's cells between two frames, front of the traffic first, and how far they have moved.
 * @param {Motion<Board>} motion
 * @param {number} lane From 0.
 * @returns {{cells: string, travelled: number}}
 */
export function laneCells({ from, to, t, frame }, lane) {
  const { speed } = LANES[lane];
  const pace = Math.abs(speed);
  const stride = from === to ? 0 : Math.floor(pace * (frame + 1)) - Math.floor(pace * frame);
  const [before, after] = [from, to].map(({ lanes }) =>
    speed > 0 ? [...lanes[lane]].reverse().join("") : lanes[lane]);
  // The traffic stands still in a frame that the seat never played.
  if (before.slice(stride) !== after.slice(0, COLUMNS - stride)) return { cells: before, travelled: 0 };
  return { cells: before + after.slice(COLUMNS - stride), travelled: stride * t };
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 */
function drawTraffic(pen, motion) {
  LANES.forEach(({ speed, paint }, lane) => {
    const { cells, travelled } = laneCells(motion, lane);
    // A vehicle at an edge is drawn as continuing off the board.
    const padded = cells[0] + cells + cells.slice(-1);
    drawAt(pen, { x: speed > 0 ? COLUMNS : 0, y: lane + 1.5, angle: speed > 0 ? FULL_TURN / 2 : 0 }, () => {
      for (const vehicle of padded.matchAll(/\S+/g)) {
        drawAt(pen, { x: vehicle.index - 1 - travelled }, () => drawVehicle(pen, vehicle[0], paint));
      }
    });
  });
}

/**
 * Draws a frog that faces north.
 * @param {Pen} pen
 * @param {{skin: string, limbs: string}} look
 * @param {number} stretch From 0, sitting, to 1.
 */
function drawFrog(pen, { skin, limbs }, stretch) {
  oval(pen, "#00000045", 0, 0.06, 0.36);
  for (const side of [-1, 1]) {
    const knee = [side * mix(0.38, 0.26, stretch), mix(0.08, 0.36, stretch)];
    const foot = [side * mix(0.3, 0.24, stretch), mix(0.38, 0.62, stretch)];
    line(pen, limbs, 0.12, [side * 0.12, 0.2, ...knee, ...foot]);
    line(pen, limbs, 0.09, [side * 0.15, -0.08, side * 0.32, -0.14, side * 0.33, mix(-0.28, -0.44, stretch)]);
  }
  oval(pen, skin, 0, 0, 0.24, 0.33);
  polygon(pen, limbs, [0, -0.08, 0.07, 0.1, 0, 0.26, -0.07, 0.1]);
  for (const side of [-0.14, 0.14]) {
    oval(pen, "#ffffff", side, -0.26, 0.095);
    oval(pen, "#10151c", side, -0.29, 0.05);
  }
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 * @param {{skin: string, limbs: string}} look
 */
function drawHop(pen, { from, to, t }, look) {
  const [east, south] = [to.frog.column - from.frog.column, to.frog.row - from.frog.row];
  const place = { x: from.frog.column + east * ease(t) + 0.5, y: from.frog.row + south * ease(t) + 0.5 };
  if (from.squished) {
    drawAt(pen, place, () => {
      star(pen, look === FROG ? "#ffffff" : GHOST, 9, 0.62, 0.34);
      star(pen, look.limbs, 9, 0.52, 0.28);
      for (const x of [-0.13, 0.13]) {
        for (const lean of [-0.07, 0.07]) line(pen, "#10151c", 0.05, [x - 0.07, -lean, x + 0.07, lean]);
      }
    });
    return;
  }
  const hops = east !== 0 || south !== 0;
  const stretch = hops ? Math.sin(Math.PI * t) : 0;
  const angle = hops ? Math.atan2(east, -south) : ((from.frog.crossings % 2) * FULL_TURN) / 2;
  drawAt(pen, { ...place, angle, scale: 1.08 + 0.25 * stretch }, () => drawFrog(pen, look, stretch));
}

/**
 * Marks the cell to which `move` takes the frog.
 * @param {Pen} pen
 * @param {string} ink
 * @param {Frog} frog
 * @param {{hop: string}} [move]
 */
function markHop(pen, ink, { column, row }, move) {
  const hop = HOPS[move?.hop ?? ""];
  if (hop) mark(pen, ink, column + hop.east + 0.5, row + hop.south + 0.5, 0.52);
}

/**
 * @param {Pen} pen
 * @param {Scene<Board>} scene
 */
export function draw(pen, { run, ghost, mistake }) {
  drawAt(pen, { y: VERGE }, () => {
    drawGround(pen, run.from.frog);
    drawTraffic(pen, run);
    if (ghost) drawAt(pen, { alpha: GHOST_ALPHA }, () => drawHop(pen, ghost, { skin: GHOST, limbs: GHOST }));
    drawHop(pen, run, FROG);
    if (!mistake) return;
    const [{ frog: before }] = run.trail(2);
    markHop(pen, BETTER, before, mistake.better);
    markHop(pen, WRONG, before, mistake.played);
  });
}

/** @type {Controls<Board>} */
export const controls = {
  options: { length: "200" },
  // With sight=board the start does not tell.
  frames: (start, options) => start.frames || Number(options.length),
  help: () =>
    "Cross as often as you can. The traffic moves when you do: two cells in the outer lanes, one " +
    "in the middle, and one every other frame between. The match ends when it has all passed.",
  keys: () => [
    { key: "ArrowUp", name: "Up", pad: "Hop", place: "up", move: { hop: "UP" } },
    { key: "ArrowLeft", name: "Left", pad: "Hop", place: "left", move: { hop: "LEFT" } },
    { key: "ArrowDown", name: "Down", pad: "Hop", place: "down", move: { hop: "DOWN" } },
    { key: "ArrowRight", name: "Right", pad: "Hop", place: "right", move: { hop: "RIGHT" } },
    { key: " ", name: "Stay", move: { hop: "STAY" } },
  ],
};
