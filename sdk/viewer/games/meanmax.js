// Draws Mean Max from above, in the game's own units.

import {
  box, clamp, drawAt, FULL_TURN, label, line, mix, mixAngles, mixPoints, noise, oval, polygon, ring, star,
} from "../paint.js";

/** @import { Pen } from "../paint.js" */
/** @import { Motion, Scene } from "../types.js" */

/**
 * @typedef {object} Vehicle
 * @property {number} id
 * @property {"REAPER" | "DESTROYER" | "DOOF" | "TANKER"} kind
 * @property {number} seat
 * @property {number} radius
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {number} water
 * @property {number} capacity
 */
/** @typedef {{id: number, radius: number, x: number, y: number, water: number}} Wreck */
/** @typedef {{id: number, kind: string, x: number, y: number}} Effect */
/** @typedef {{players: {rage: number}[], vehicles: Vehicle[], wrecks: Wreck[], effects: Effect[]}} Frame */
/** @typedef {{frame: Frame, grenades: Effect[], out: boolean[], messages: string[]}} Board */

const ARENA_RADIUS = 6000;
const TOWN_RADIUS = 3000;
const HALF_SIZE = 6600;
const EFFECT_RADIUS = 1000;
const TRAIL_FRAMES = 4;
const [DARK, WATER] = ["#15110d", "#4cc3f0"];

export const origin = { x: HALF_SIZE, y: HALF_SIZE };

export function size() {
  return { width: 2 * HALF_SIZE, height: 2 * HALF_SIZE };
}

/**
 * @param {Board} board
 * @param {number} seat
 */
export function describe({ frame, out }, seat) {
  const rage = frame.vehicles.some(({ kind }) => kind === "DOOF") ? [`rage ${frame.players[seat].rage}`] : [];
  return [...rage, ...(out[seat] ? ["out"] : [])].join(", ");
}

/**
 * Pairs the objects of two frames by id. One that appears or disappears is paired
 * with itself, and its `presence` fades between 0 and 1.
 * @template {{id: number}} Thing
 * @param {Thing[]} before
 * @param {Thing[]} after
 * @param {number} t
 */
function pairById(before, after, t) {
  const staying = before.map((start) => {
    const end = after.find(({ id }) => id === start.id);
    return { start, end: end ?? start, presence: end ? 1 : 1 - t };
  });
  const coming = after.filter((end) => !before.some(({ id }) => id === end.id));
  return [...staying, ...coming.map((end) => ({ start: end, end, presence: t }))];
}

/** @type {(pen: Pen, id: number, x: number, y: number) => void} */
const drawId = (pen, id, x, y) => label(pen, "#e9dcc3", `#${id}`, x, y, 250, DARK);

/** @param {Pen} pen */
function drawDesert(pen) {
  box(pen, DARK, -HALF_SIZE, -HALF_SIZE, 2 * HALF_SIZE, 2 * HALF_SIZE);
  oval(pen, "#43331f", 0, 0, ARENA_RADIUS);
  oval(pen, "#4f3d26", 0, 0, TOWN_RADIUS);
  for (let i = 0; i < 70; ++i) {
    const [angle, distance] = [FULL_TURN * noise(i), (ARENA_RADIUS - 200) * Math.sqrt(noise(i + 99))];
    oval(pen, "#00000022", distance * Math.cos(angle), distance * Math.sin(angle), 30 + 60 * noise(i + 5), 35);
  }
  ring(pen, "#a07c48", 90, 0, 0, ARENA_RADIUS + 45);
  pen.setLineDash([120, 194]);
  ring(pen, "#a07c4870", 40, 0, 0, TOWN_RADIUS);
  pen.setLineDash([]);
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 */
function drawPools(pen, { from, to, t }) {
  const wrecks = pairById(from.frame.wrecks, to.frame.wrecks, t);
  for (const { start, end, presence } of wrecks) {
    drawAt(pen, { x: start.x, y: start.y, alpha: presence }, () => {
      oval(pen, "#2a8fc055", 0, 0, start.radius);
      oval(pen, "#2a9fd880", 0, 0, start.radius * Math.sqrt(clamp(mix(start.water, end.water, t) / 10, 0, 1)));
      ring(pen, `${WATER}b0`, 25, 0, 0, start.radius);
      label(pen, "#e4f7ff", String((t < 0.5 ? start : end).water), 0, 0, 430);
      drawId(pen, start.id, 0, 0.72 * start.radius);
    });
  }
  for (const { start, presence } of pairById(from.frame.effects, to.frame.effects, t)) {
    const [fill, sheen] = start.kind === "TAR" ? ["#050403b8", "#6b5b4a"] : ["#41246bb0", "#b688f5"];
    drawAt(pen, { x: start.x, y: start.y, alpha: presence, scale: EFFECT_RADIUS * mix(0.7, 1, presence) }, () => {
      oval(pen, fill, 0, 0, 1);
      ring(pen, sheen, 0.03, 0, 0, 1);
      label(pen, sheen, start.kind.toLowerCase(), 0, 0.65, 0.3);
    });
    drawAt(pen, { alpha: presence }, () => drawId(pen, start.id, start.x, start.y - 700));
  }
}

/**
 * Each draws a vehicle of radius 1 that faces east.
 * @type {Record<Vehicle["kind"], (pen: Pen, colour: string, vehicle: Vehicle) => void>}
 */
const BODIES = {
  REAPER(pen, colour) {
    oval(pen, colour, 0, 0, 1);
    ring(pen, "#ffffff", 0.12, 0, 0, 0.94);
    polygon(pen, "#ffffff", [0.72, 0, -0.02, 0.37, -0.02, -0.37]);
    oval(pen, "#ffffff", -0.18, 0, 0.41);
  },
  DESTROYER(pen, colour) {
    star(pen, "#cfd4dc", 12, 1.08, 0.78);
    oval(pen, colour, 0, 0, 0.8);
    polygon(pen, DARK, [0.62, 0, 0.1, 0.45, -0.42, 0.45, -0.42, -0.45, 0.1, -0.45]);
  },
  DOOF(pen, colour) {
    oval(pen, DARK, 0, 0, 1);
    ring(pen, colour, 0.2, 0, 0, 0.9);
    polygon(pen, colour, [0.68, -0.1, 0.02, 0.36, 0.02, 0.06, -0.68, 0.1, -0.02, -0.36, -0.02, -0.06]);
  },
  TANKER(pen, _colour, { water, capacity }) {
    oval(pen, "#2b2e35", 0, 0, 1);
    ring(pen, "#6f7683", 0.05, 0, 0, 0.975);
    for (const x of [-0.62, -0.25, 0.42]) box(pen, "#08090b", x, -0.47, 0.26, 0.94, 0.06);
    box(pen, "#c9824a", 0.42, -0.33, 0.42, 0.66, [0.05, 0.18, 0.18, 0.05]);
    box(pen, "#14202e", 0.62, -0.25, 0.11, 0.5, 0.04);
    box(pen, "#b9c0cb", -0.82, -0.38, 1.2, 0.76, 0.2);
    for (let slot = 0; slot < capacity; ++slot) {
      box(pen, slot < water ? "#1c9be0" : "#59606c", -0.72 + slot / capacity, -0.26, 0.78 / capacity, 0.52, 0.03);
    }
  },
};

/** @param {Vehicle} vehicle If it is not moving, it faces the centre. */
function angleOf({ x, y, vx, vy }) {
  return vx || vy ? Math.atan2(vy, vx) : Math.atan2(-y, -x);
}

/**
 * @param {Pen} pen
 * @param {Scene<Board>} scene
 */
function drawVehicles(pen, { run: { from, to, t, trail }, colours, pixel }) {
  const vehicles = pairById(from.frame.vehicles, to.frame.vehicles, t).map(({ start, end, presence }) => ({
    vehicle: start,
    place: mixPoints(start, end, t),
    angle: mixAngles(angleOf(start), angleOf(end), t),
    alpha: presence * (from.out[start.seat] ? 0.5 : 1),
  }));
  const looters = vehicles.filter(({ vehicle }) => vehicle.seat >= 0);
  const past = trail(TRAIL_FRAMES).flatMap(({ frame }) => frame.vehicles);
  for (const { vehicle, place } of looters) {
    const points = [...past.filter(({ id }) => id === vehicle.id), place];
    if (points.length > TRAIL_FRAMES) points[0] = mixPoints(points[0], points[1], t);
    drawAt(pen, { alpha: 0.25 }, () => line(pen, colours[vehicle.seat], 150, points.flatMap(({ x, y }) => [x, y])));
  }
  for (const { vehicle, place, angle, alpha } of vehicles) {
    drawAt(pen, { alpha }, () => oval(pen, "#00000048", place.x + 40, place.y + 70, vehicle.radius));
    drawAt(pen, { ...place, angle, alpha, scale: vehicle.radius }, () =>
      BODIES[vehicle.kind](pen, colours[vehicle.seat], vehicle));
  }
  for (const { vehicle, place, alpha } of vehicles) {
    drawAt(pen, { alpha }, () => drawId(pen, vehicle.id, place.x, place.y + vehicle.radius + 150));
  }
  for (const { vehicle, place } of looters) {
    const message = to.messages[vehicle.id];
    if (message) label(pen, colours[vehicle.seat], message, place.x, place.y - 650, Math.max(280, 10 * pixel), DARK);
  }
}

/**
 * @param {Pen} pen
 * @param {Scene<Board>} scene
 */
export function draw(pen, scene) {
  const { from, to, t } = scene.run;
  pen.translate(HALF_SIZE, HALF_SIZE);
  drawDesert(pen);
  drawPools(pen, scene.run);
  // A grenade bursts during its turn, and its ring stays while playback is paused on that turn.
  const spread = from === to ? 1 : t;
  for (const { x, y } of to.grenades) {
    drawAt(pen, { x, y, scale: EFFECT_RADIUS * Math.sqrt(spread), alpha: mix(1, 0.35, spread) }, () => {
      star(pen, "#ff8a2b", 11, 1, 0.62);
      star(pen, "#ffe27a", 11, 0.6, 0.36);
      ring(pen, "#ffb35c", 0.05, 0, 0, 1);
    });
  }
  drawVehicles(pen, scene);
}
