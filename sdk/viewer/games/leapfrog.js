// Draws Leapfrog from the side. A long row scrolls to keep the empty stone visible.

import {
  BETTER, box, clamp, drawAt, ease, GHOST, GHOST_ALPHA, label, line, mark, mix, noise, oval, polygon, WRONG,
} from "../paint.js";

/** @import { Pen } from "../paint.js" */
/** @import { Controls, Motion, Scene } from "../types.js" */

/** @typedef {{stones: string, landed: number}} Board */
/** @typedef {{first: number, visible: number}} Camera The visible stones. */
/** @typedef {{skin: string, limbs: string, belly: string}} Look */

const WIDTH = 16;
const HEIGHT = 7;
const SHORE = 2.5;
const MARGIN = 0.4;
const NARROWEST_STONE_PIXELS = 32;
const FEWEST_VISIBLE = 11;
// The camera follows the empty stone's mean position over this many frames.
const CAMERA_FRAMES = 4;
/** @type {Record<string, Look>} */
const TEAMS = {
  ">": { skin: "#7fdc4f", limbs: "#52ad35", belly: "#e2f7b8" },
  "<": { skin: "#ff9248", limbs: "#d9662a", belly: "#ffe3b8" },
};

export function size() {
  return { width: WIDTH, height: HEIGHT };
}

/** @param {Board} board A frog is across once it is on its new side, with no frog of the other team ahead. */
export function describe({ stones }) {
  const [left, right] = [">", "<"].map((team) => stones.split(team).length - 1);
  const [westEnd, eastStart] = [Math.min(right, stones.indexOf(">")), Math.max(right, stones.lastIndexOf("<"))];
  const across = [...stones].filter((frog, i) => (frog === "<" && i < westEnd) || (frog === ">" && i > eastStart));
  return `${across.length} of ${left + right} frogs across`;
}

/** @param {{stone: number}} [move] */
export function nameMove(move) {
  return move ? `moving from stone ${move.stone}` : "an illegal move";
}

/** @param {Pen} pen */
function drawRiver(pen) {
  const sky = pen.createLinearGradient(0, 0, 0, SHORE);
  sky.addColorStop(0, "#16233f");
  sky.addColorStop(1, "#3b5a7d");
  box(pen, sky, 0, 0, WIDTH, SHORE);
  oval(pen, "#f5efcf", 13.2, 0.95, 0.42);
  for (let i = 0; i < 24; ++i) oval(pen, "#ffffff70", WIDTH * noise(i), 1.5 * noise(i + 50), 0.018);
  for (let i = 0; i < 20; ++i) {
    oval(pen, i % 2 ? "#17352f" : "#1d423a", i * 0.85, SHORE, 0.8, 0.35 + 0.55 * noise(i + 7));
  }
  const water = pen.createLinearGradient(0, SHORE, 0, HEIGHT);
  water.addColorStop(0, "#1f5f7d");
  water.addColorStop(1, "#0f2c47");
  box(pen, water, 0, SHORE, WIDTH, HEIGHT - SHORE);
  for (let i = 0; i < 36; ++i) {
    const [x, y] = [WIDTH * noise(i + 100), mix(SHORE + 0.15, HEIGHT, noise(i + 200))];
    line(pen, "#ffffff12", 0.04, [x, y, x + 0.3 + 0.6 * noise(i), y]);
  }
}

/**
 * Draws a frog that sits at the origin and faces right.
 * @param {Pen} pen
 * @param {Look} look
 * @param {number} stretch From 0, sitting, to 1.
 */
function drawFrog(pen, { skin, limbs, belly }, stretch) {
  const hand = mix(-0.02, -0.1, stretch);
  line(pen, limbs, 0.07, [0.14, -0.24, mix(0.17, 0.3, stretch), hand, mix(0.27, 0.4, stretch), hand]);
  oval(pen, skin, -0.03, -0.26, 0.33, 0.21, -0.55);
  oval(pen, belly, 0.09, -0.24, 0.2, 0.09, -0.85);
  oval(pen, skin, 0.19, -0.43, 0.21, 0.14, -0.1);
  oval(pen, limbs, mix(-0.17, -0.3, stretch), -0.14, 0.19, 0.125, -0.4);
  line(pen, limbs, 0.075, [mix(-0.28, -0.42, stretch), -0.03, mix(0.02, -0.7, stretch), mix(-0.02, 0.14, stretch)]);
  oval(pen, skin, 0.14, -0.56, 0.1);
  oval(pen, "#ffffff", 0.155, -0.57, 0.072);
  oval(pen, "#10151c", 0.175, -0.57, 0.04);
  line(pen, "#10151c90", 0.02, [0.2, -0.39, 0.3, -0.385, 0.38, -0.42]);
}

/**
 * Draws stone i at x = i.
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 * @param {Camera} camera
 */
function drawRow(pen, { from, to, t }, { first, visible }) {
  const [source, target] = [to, from].map(({ stones }) => stones.indexOf("_"));
  /** @type {(stone: number, x: number, lift: number, angle: number) => void} */
  const place = (stone, x, lift, angle) => {
    const team = from.stones[stone];
    drawAt(pen, { x, y: -lift }, () => {
      pen.scale(team === ">" ? 1 : -1, 1);
      pen.rotate(angle);
      drawFrog(pen, TEAMS[team], Math.min(2 * lift, 1));
    });
  };
  const end = Math.min(first + visible + 1, from.stones.length);
  for (let stone = Math.max(Math.floor(first) - 1, 0); stone < end; ++stone) {
    oval(pen, "#ffffff1c", stone, 0.17, 0.5, 0.15);
    oval(pen, "#59636f", stone, 0.1, 0.43, 0.17);
    oval(pen, "#8b96a3", stone, 0.02, 0.41, 0.12);
    if (stone !== source && stone !== target) place(stone, stone, 0, 0);
  }
  if (source === target) return;
  const height = Math.abs(target - source) === 1 ? 0.45 : 1.05;
  const arc = Math.sin(Math.PI * t);
  place(source, mix(source, target, ease(t)), height * arc, 0.35 * arc * (4 * t - 1));
}

/**
 * @param {Motion<Board>} motion
 * @param {number} pixel
 * @returns {Camera}
 */
function cameraOn({ to, t, trail }, pixel) {
  const fitting = Math.max(FEWEST_VISIBLE, Math.floor(WIDTH / pixel / NARROWEST_STONE_PIXELS));
  const visible = Math.min(to.stones.length, fitting);
  const boards = trail(CAMERA_FRAMES);
  const [before, after] = [boards, [...boards, to].slice(-CAMERA_FRAMES)].map(
    (some) => some.reduce((sum, { stones }) => sum + stones.indexOf("_"), 0) / some.length,
  );
  return { first: clamp(mix(before, after, t) - (visible - 1) / 2, 0, to.stones.length - visible), visible };
}

/**
 * @param {Camera} camera
 * @returns {{x: number, scale: number}} Where the first stone is on the board, and how wide a stone is.
 */
function placeOfRow({ first, visible }) {
  const scale = Math.min((WIDTH - 2 * MARGIN) / visible, 2);
  return { x: WIDTH / 2 - (first + (visible - 1) / 2) * scale, scale };
}

/**
 * Draws a miniature of the whole row, and marks the visible part.
 * @param {Pen} pen
 * @param {string} stones
 * @param {Camera} camera
 */
function drawOverview(pen, stones, { first, visible }) {
  const pitch = (WIDTH - 2 * MARGIN) / stones.length;
  box(pen, "#ffffff28", MARGIN + first * pitch, 0.15, visible * pitch, 0.5, 0.1);
  [...stones].forEach((frog, i) => {
    if (frog in TEAMS) box(pen, TEAMS[frog].skin, MARGIN + (i + 0.15) * pitch, 0.27, 0.7 * pitch, 0.26, 0.1);
  });
}

/**
 * @param {Pen} pen
 * @param {string} ink
 * @param {{stone: number}} [move]
 */
function markStone(pen, ink, move) {
  if (!move) return;
  mark(pen, ink, move.stone - 1, -0.18, 0.47);
  label(pen, ink, String(move.stone), move.stone - 1, -0.9, 0.3, "#0b0d11");
}

/**
 * @param {Pen} pen
 * @param {Scene<Board, number>} scene
 */
export function draw(pen, { run, ghost, choice, mistake, pixel }) {
  drawRiver(pen);
  const camera = cameraOn(run, pixel);
  if (camera.visible < run.from.stones.length) drawOverview(pen, run.from.stones, camera);
  drawAt(pen, { ...placeOfRow(camera), y: ghost ? 3.9 : 4.6 }, () => {
    drawRow(pen, run, camera);
    markStone(pen, BETTER, mistake?.better);
    markStone(pen, WRONG, mistake?.played);
    if (choice === undefined) return;
    for (const stone of movableIn(run.from.stones)) {
      const ink = stone === choice ? "#ffd84d" : "#ffffff40";
      drawAt(pen, { x: stone - 1, y: -0.8 }, () => polygon(pen, ink, [0, 0, -0.17, -0.24, 0.17, -0.24]));
      label(pen, stone === choice ? ink : GHOST, String(stone), stone - 1, 0.56, 0.3);
    }
  });
  if (!ghost) return;
  const ghostCamera = cameraOn(ghost, pixel);
  drawAt(pen, { ...placeOfRow(ghostCamera), y: 6.2, alpha: GHOST_ALPHA }, () => drawRow(pen, ghost, ghostCamera));
}

/**
 * @param {string} stones
 * @returns {number[]} The stones, from 1, whose frogs can move.
 */
function movableIn(stones) {
  const gap = stones.indexOf("_");
  /** @type {[string, number][]} */
  const patterns = [["><_", -2], [">_", -1], ["_<", 1], ["_><", 2]];
  return patterns
    .filter(([pattern, offset]) => gap + offset >= 0 && stones.startsWith(pattern, gap + Math.min(offset, 0)))
    .map(([, offset]) => gap + offset + 1);
}

/** @type {Controls<Board, number>} */
export const controls = {
  options: { sizes: "fixed" },
  help: () =>
    "The teams must change sides. A frog goes only forward: to the empty stone, or over one " +
    "frog of the other team. Tap a marked frog, or pick it and jump.",
  tap({ stones }, { run, pixel }, point) {
    const { x, scale } = placeOfRow(cameraOn(run, pixel));
    const stone = Math.round((point.x - x) / scale) + 1;
    return point.y > SHORE && movableIn(stones).includes(stone) ? { stone } : undefined;
  },
  suggest: ({ stones }) => movableIn(stones)[0],
  keys({ stones }, choice) {
    const movable = movableIn(stones);
    return [
      { key: "ArrowLeft", name: "Left frog", choice: movable.filter((stone) => stone < choice).at(-1) },
      { key: "ArrowRight", name: "Right frog", choice: movable.find((stone) => stone > choice) },
      { key: "Enter", name: "Jump", move: { stone: choice } },
    ];
  },
};
