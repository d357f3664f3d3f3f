// Draws Clu Clu Land. The unit is a cell. Between ticks a player is shown on the edge
// by which it enters its cell, so that a swing is a quarter circle round a post.

import { count } from "../format.js";
import {
  box, drawAt, FULL_TURN, GHOST, GHOST_ALPHA, label, line, mixPoints, oval, polygon, ring, star,
} from "../paint.js";

/** @import { Pen, Point } from "../paint.js" */
/** @import { Controls, Motion, Scene } from "../types.js" */

/** @typedef {"WAIT" | "UP" | "DOWN" | "LEFT" | "RIGHT"} Letter */
/** @typedef {{x: number, y: number, heading: Letter, bouncing: boolean, ingots: number, legal: Letter[]}} Player */
/** @typedef {{fast: boolean, map: string[], players: Player[], failed: boolean}} Board */

const MARGIN = 0.3;
const PLAYER_RADIUS = 0.25;

export const origin = { x: MARGIN, y: MARGIN };
/** @type {Record<Letter, Point>} */
const DIRECTIONS = {
  WAIT: { x: 0, y: 0 },
  UP: { x: 0, y: -1 },
  DOWN: { x: 0, y: 1 },
  LEFT: { x: -1, y: 0 },
  RIGHT: { x: 1, y: 0 },
};
const COLOURS = ["#ff6b81", "#4fe0b0"];
const [FLOOR, WALL, RUBBER] = ["#151433", "#5b57d6", "#ff9d3c"];
const ZIGZAG = [-0.5, 0, -0.3, 0, -0.2, 0.07, -0.07, -0.07, 0.07, 0.07, 0.2, -0.07, 0.3, 0, 0.5, 0];

/** @param {Board} board */
export function size({ map }) {
  return { width: (map[0].length - 1) / 2 + 2 * MARGIN, height: (map.length - 1) / 2 + 2 * MARGIN };
}

/** @param {Board} board */
export function describe({ map, players, fast }) {
  const left = map.join("").split("$").length - 1;
  const taken = players.map(({ ingots }) => ingots).join(" + ");
  return `${count(left, "ingot")} left, ${taken} taken${fast ? ", fast stage" : ""}`;
}

/**
 * Draws the contents of a gate, the edge between two cells, along the x axis.
 * @param {Pen} pen
 * @param {string} gate
 */
function drawGate(pen, gate) {
  if (gate === "#") line(pen, WALL, 0.12, [-0.5, 0, 0.5, 0]);
  if (gate === "R") line(pen, RUBBER, 0.08, ZIGZAG);
  if (gate === "r") for (const x of [-0.27, -0.09, 0.09, 0.27]) oval(pen, `${RUBBER}90`, x, 0, 0.028);
  if (gate === "~") box(pen, FLOOR, -0.44, -MARGIN, 0.88, 2 * MARGIN);
  if (gate === "~") for (const y of [-0.16, 0, 0.16]) line(pen, "#62d6ff60", 0.03, [-0.3, y, 0.3, y]);
}

/** @param {Pen} pen */
function drawIngot(pen) {
  polygon(pen, "#d99a1c", [-0.21, 0.11, -0.14, -0.11, 0.14, -0.11, 0.21, 0.11]);
  polygon(pen, "#ffd84d", [-0.165, 0.03, -0.125, -0.11, 0.125, -0.11, 0.165, 0.03]);
  line(pen, "#fff8d6", 0.03, [-0.08, -0.055, 0.02, -0.055]);
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 */
function drawStage(pen, { from, to, t }) {
  const marks = from.map.flatMap((text, row) =>
    [...text].map((mark, column) =>
      ({ mark, next: to.map[row][column], x: column / 2, y: row / 2, odd: (column % 2) + 2 * (row % 2) })));
  for (const { mark, x, y } of marks.filter(({ odd }) => odd === 3)) {
    if (mark === "#") continue;
    box(pen, (x + y) % 2 ? FLOOR : "#19183b", x - 0.5, y - 0.5, 1, 1);
    if (mark !== "O") continue;
    oval(pen, "#030208", x, y, 0.3);
    ring(pen, "#7a4fd0", 0.04, x, y, 0.3);
    ring(pen, "#7a4fd050", 0.03, x, y, 0.17);
  }
  for (const { mark, next, x, y, odd } of marks.filter((each) => each.odd === 1 || each.odd === 2)) {
    const [dx, dy] = odd === 1 ? [0, 1] : [1, 0];
    const buried = [-1, 1].every((side) => (from.map[2 * y + side * dy]?.[2 * x + side * dx] ?? "#") === "#");
    if (mark === "$") drawAt(pen, { x, y, scale: next === "$" ? 1 : Math.min(1, 5 * (1 - t)) }, () => drawIngot(pen));
    else if (!buried) drawAt(pen, { x, y, angle: (dx * FULL_TURN) / 4 }, () => drawGate(pen, mark));
  }
  for (const { x, y } of marks.filter(({ mark }) => mark === "+")) {
    oval(pen, "#8c93d9", x, y, 0.085);
    oval(pen, "#eef0ff", x - 0.015, y - 0.015, 0.05);
  }
}

/**
 * @param {Player} player
 * @param {Point} direction
 * @param {number} distance From the middle of the player's cell.
 */
function offset({ x, y }, direction, distance) {
  return { x: x + 0.5 + direction.x * distance, y: y + 0.5 + direction.y * distance };
}

/**
 * Where a player is, part of the way through a tick.
 * @param {Player} player Before the tick.
 * @param {{heading: Letter, bouncing: boolean}} next After it.
 * @param {number} t
 * @returns {Point & {angle: number, post?: Point}}
 */
export function positionOf(player, next, t) {
  const [entry, exit] = [DIRECTIONS[player.heading], DIRECTIONS[next.heading]];
  const swings = player.heading !== "WAIT" && entry.x * exit.x + entry.y * exit.y === 0;
  if (!swings) {
    const start = offset(player, entry, player.bouncing ? PLAYER_RADIUS : -0.5);
    const end = offset(player, exit, next.bouncing ? PLAYER_RADIUS : 0.5);
    return { ...mixPoints(start, end, t), angle: Math.atan2(exit.y, exit.x) };
  }
  const post = offset(player, { x: exit.x - entry.x, y: exit.y - entry.y }, 0.5);
  const [sin, cos] = [Math.sin((t * FULL_TURN) / 4), Math.cos((t * FULL_TURN) / 4)];
  return {
    x: post.x + (entry.x * sin - exit.x * cos) / 2,
    y: post.y + (entry.y * sin - exit.y * cos) / 2,
    angle: Math.atan2(entry.y * cos + exit.y * sin, entry.x * cos + exit.x * sin),
    post,
  };
}

/**
 * @param {Pen} pen
 * @param {Motion<Board>} motion
 * @param {number} index
 * @param {string} colour
 */
function drawPlayer(pen, { from, to, t }, index, colour) {
  const [player, next] = [from.players[index], to.players[index]];
  const rests = player.x === next.x && player.y === next.y && player.bouncing === next.bouncing;
  const { x, y, angle, post } = positionOf(player, rests ? player : next, rests ? 0 : t);
  if (post) line(pen, colour, 0.07, [x, y, post.x, post.y]);
  if (post) oval(pen, colour, post.x, post.y, 0.11);
  drawAt(pen, { x, y }, () => {
    if (from.failed) star(pen, "#ffffff", 10, 0.44, 0.27);
    if (next.heading === "WAIT") {
      ring(pen, colour, 0.05, 0, 0, PLAYER_RADIUS);
      label(pen, colour, String(index + 1), 0, 0, 0.3);
      return;
    }
    drawAt(pen, { angle }, () => {
      polygon(pen, colour, [-0.12, 0, -0.38, -0.16, -0.32, 0, -0.38, 0.16]);
      oval(pen, colour, 0, 0, PLAYER_RADIUS);
      for (const side of [-0.11, 0.11]) {
        oval(pen, "#ffffff", 0.16, side, 0.085);
        oval(pen, "#10151c", 0.19, side, 0.045);
      }
    });
    label(pen, "#10151c", String(index + 1), -0.06 * Math.cos(angle), -0.06 * Math.sin(angle), 0.22);
  });
}

/**
 * Draws an arrow for each legal direction, and highlights the chosen one.
 * @param {Pen} pen
 * @param {Player} player
 * @param {Letter} chosen
 * @param {string} colour
 */
function drawDirections(pen, player, chosen, colour) {
  for (const heading of player.legal.filter((letter) => letter !== "WAIT")) {
    const points = [0, 0.2, 0.4, 0.6, 0.8, 0.95].map((t) => positionOf(player, { heading, bouncing: false }, t));
    const ink = heading === chosen ? colour : `${colour}50`;
    line(pen, ink, heading === chosen ? 0.07 : 0.04, points.flatMap(({ x, y }) => [x, y]));
    drawAt(pen, points[points.length - 1], () => polygon(pen, ink, [0.12, 0, -0.06, 0.11, -0.06, -0.11]));
  }
}

/**
 * @param {Pen} pen
 * @param {Scene<Board, Letter[]>} scene
 */
export function draw(pen, { run, ghost, choice }) {
  const { width, height } = size(run.from);
  box(pen, "#292760", 0, 0, width, height);
  drawAt(pen, { x: MARGIN, y: MARGIN }, () => {
    drawStage(pen, run);
    COLOURS.forEach((_, index) => {
      if (ghost) drawAt(pen, { alpha: GHOST_ALPHA }, () => drawPlayer(pen, ghost, index, GHOST));
    });
    COLOURS.forEach((colour, index) => {
      if (choice) drawDirections(pen, run.from.players[index], choice[index], colour);
      drawPlayer(pen, run, index, colour);
    });
  });
}

/** @type {{letter: Letter, name: string, place: "up" | "down" | "left" | "right", keys: string[]}[]} */
const STEERING = [
  { letter: "UP", name: "Up", place: "up", keys: ["w", "ArrowUp"] },
  { letter: "LEFT", name: "Left", place: "left", keys: ["a", "ArrowLeft"] },
  { letter: "DOWN", name: "Down", place: "down", keys: ["s", "ArrowDown"] },
  { letter: "RIGHT", name: "Right", place: "right", keys: ["d", "ArrowRight"] },
];

/** @type {Controls<Board, Letter[]>} */
export const controls = {
  help: () =>
    "Take every ingot in few ticks, and keep the players apart. Choose a way for each, then play " +
    "the tick. A player waits until it is launched, and then goes straight on unless it swings.",
  suggest: ({ players }) =>
    players.map(({ heading, legal }) => (legal.includes(heading) ? heading : (legal.at(0) ?? heading))),
  keys: ({ players }, choice) => [
    ...players.flatMap(({ legal }, index) =>
      STEERING.map(({ letter, name, place, keys }) => {
        // Choosing a launch direction a second time cancels the launch.
        const picked = choice[index] === letter && legal.includes("WAIT") ? "WAIT" : letter;
        const letters = choice.map((other, whose) => (whose === index ? picked : other));
        return {
          key: keys[index], name, place, pad: `Player ${index + 1}`, colour: COLOURS[index],
          choice: legal.includes(letter) ? letters : undefined, isChosen: choice[index] === letter,
        };
      }),
    ),
    { key: " ", name: "Play the tick", move: { player1: choice[0], player2: choice[1] } },
  ],
};
