// Helpers for renderers: interpolation, and shapes on a canvas.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {string | CanvasGradient} Ink */
/** @typedef {{x: number, y: number}} Point */

export const FULL_TURN = 2 * Math.PI;
/** The colour and the opacity of the run that is shown for comparison. */
export const GHOST = "#e8eefc";
export const GHOST_ALPHA = 0.45;
/** The colours that mark what went wrong, and what would have been better. */
export const WRONG = "#ff3b4e";
export const BETTER = "#3dffa0";

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(from: number, to: number, t: number) => number} */
export const mix = (from, to, t) => from + (to - from) * t;

/** @type {(from: Point, to: Point, t: number) => Point} */
export const mixPoints = (from, to, t) => ({ x: mix(from.x, to.x, t), y: mix(from.y, to.y, t) });

/** @type {(from: number, to: number, t: number) => number} Interpolates along the shorter arc. */
export const mixAngles = (from, to, t) => from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * t;

/** @type {(t: number) => number} The smoothstep curve: slow at both ends. */
export const ease = (t) => t * t * (3 - 2 * t);

/** @type {(seed: number) => number} A repeatable pseudo-random number from 0 to 1, for scenery. */
export const noise = (seed) => Math.abs(Math.sin(seed * 12.9898 + 1) * 43758.5453) % 1;

/**
 * Runs `draw` with a transform and an opacity, and then restores the canvas's state.
 * @param {Pen} pen
 * @param {{x?: number, y?: number, angle?: number, scale?: number, alpha?: number}} place
 * @param {() => void} draw
 */
export function drawAt(pen, { x = 0, y = 0, angle = 0, scale = 1, alpha = 1 }, draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  pen.globalAlpha *= alpha;
  draw();
  pen.restore();
}

/** @type {(pen: Pen, ink: Ink, x: number, y: number, radius: number, radiusY?: number, angle?: number) => void} */
export const oval = (pen, ink, x, y, radius, radiusY = radius, angle = 0) => {
  pen.fillStyle = ink;
  pen.beginPath();
  pen.ellipse(x, y, radius, radiusY, angle, 0, FULL_TURN);
  pen.fill();
};

/** @type {(pen: Pen, ink: Ink, thickness: number, x: number, y: number, radius: number) => void} */
export const ring = (pen, ink, thickness, x, y, radius) => {
  pen.strokeStyle = ink;
  pen.lineWidth = thickness;
  pen.beginPath();
  pen.arc(x, y, radius, 0, FULL_TURN);
  pen.stroke();
};

/**
 * A ring that stands out on any ground.
 * @type {(pen: Pen, ink: Ink, x: number, y: number, radius: number) => void}
 */
export const mark = (pen, ink, x, y, radius) => {
  ring(pen, "#0b0d11", 0.34 * radius, x, y, radius);
  ring(pen, ink, 0.2 * radius, x, y, radius);
};

/**
 * @type {(pen: Pen, ink: Ink, x: number, y: number, width: number,
 *     height: number, corners?: number | number[]) => void}
 */
export const box = (pen, ink, x, y, width, height, corners = 0) => {
  pen.fillStyle = ink;
  pen.beginPath();
  pen.roundRect(x, y, width, height, corners);
  pen.fill();
};

/** @type {(pen: Pen, coordinates: number[]) => void} */
const trace = (pen, coordinates) => {
  pen.beginPath();
  for (let i = 0; i < coordinates.length; i += 2) pen.lineTo(coordinates[i], coordinates[i + 1]);
};

/**
 * Draws a line through `coordinates`: x, y, x, y and so on.
 * @type {(pen: Pen, ink: Ink, thickness: number, coordinates: number[]) => void}
 */
export const line = (pen, ink, thickness, coordinates) => {
  pen.strokeStyle = ink;
  pen.lineWidth = thickness;
  trace(pen, coordinates);
  pen.stroke();
};

/** @type {(pen: Pen, ink: Ink, coordinates: number[]) => void} */
export const polygon = (pen, ink, coordinates) => {
  pen.fillStyle = ink;
  trace(pen, coordinates);
  pen.fill();
};

/** @type {(pen: Pen, ink: Ink, points: number, outer: number, inner: number) => void} Centred on the origin. */
export const star = (pen, ink, points, outer, inner) => {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const radius = i % 2 ? inner : outer;
    return [radius * Math.sin((i * Math.PI) / points), -radius * Math.cos((i * Math.PI) / points)];
  });
  polygon(pen, ink, corners.flat());
};

/**
 * Centred text. It is scaled down from a usual size, since a browser rounds or
 * refuses a font of a fraction of a pixel.
 * @type {(pen: Pen, ink: Ink, text: string, x: number, y: number, height: number, halo?: string) => void}
 */
export const label = (pen, ink, text, x, y, height, halo) => {
  drawAt(pen, { x, y, scale: height / 32 }, () => {
    pen.font = "700 32px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (halo) {
      pen.strokeStyle = halo;
      pen.lineWidth = 7;
      pen.strokeText(text, 0, 2);
    }
    pen.fillStyle = ink;
    pen.fillText(text, 0, 2);
  });
};
