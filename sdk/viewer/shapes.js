// Draws the shapes of an own game's view, or of a bot's log. Nothing in them is trusted to be well formed.

import { box, drawAt, label, line, mix, mixAngles, oval, polygon } from "./paint.js";

/** @import { Pen } from "./paint.js" */

/**
 * @typedef {object} Shape
 * @property {string} kind
 * @property {number[]} numbers
 * @property {string} words A text's, or an image's path.
 * @property {unknown} id
 * @property {string} colour
 * @property {number | undefined} width Of a line, or of an outline.
 * @property {number | undefined} size Of a text.
 * @property {number} opacity
 * @property {number} angle In radians.
 */

/** @typedef {{colours: string[], pixel: number, height: number, image: (path: string) => HTMLImageElement}} Tools */

const KINDS = ["rect", "circle", "line", "polygon", "image", "text"];
const USUAL_COLOUR = "#9aa5ba";

/** @param {unknown} value */
const numberOrNothing = (value) => (typeof value === "number" ? value : undefined);

/**
 * @param {unknown} given A view's `shapes`.
 * @returns {Shape[]}
 */
export function readShapes(given) {
  return (Array.isArray(given) ? given : []).flatMap((shape) => {
    const kind = KINDS.find((name) => shape?.[name] !== undefined);
    if (!kind) return [];
    const parts = [shape.at, shape[kind]].flat(2);
    const numbers = parts.filter((part) => typeof part === "number");
    const words = parts.find((part) => typeof part === "string") ?? (numbers.length > 2 ? numbers.at(-1) : "");
    return {
      kind,
      numbers,
      words: String(words),
      id: shape.id,
      colour: String(shape.color ?? USUAL_COLOUR),
      width: numberOrNothing(shape.width),
      size: numberOrNothing(shape.size),
      opacity: numberOrNothing(shape.opacity) ?? 1,
      angle: ((numberOrNothing(shape.angle) ?? 0) * Math.PI) / 180,
    };
  });
}

/**
 * A shape with an id moves towards its namesake in `to`. A line that gains points grows from its end.
 * @param {Shape[]} from
 * @param {Shape[]} to
 * @param {number} t From 0 to 1.
 * @returns {Shape[]}
 */
export function glide(from, to, t) {
  if (t === 0) return from;
  const targets = new Map(to.map((shape) => [shape.id, shape]));
  return from.map((shape) => {
    const target = shape.id === undefined ? undefined : targets.get(shape.id);
    if (target?.kind !== shape.kind) return shape;
    const before = shape.numbers;
    const numbers = target.numbers.map((value, i) => mix(before[i] ?? before.at((i % 2) - 2) ?? value, value, t));
    const opacity = mix(shape.opacity, target.opacity, t);
    return { ...shape, numbers, opacity, angle: mixAngles(shape.angle, target.angle, t) };
  });
}

/**
 * Fills a closed shape or, if it has a width, draws its outline.
 * @type {(pen: Pen, ink: string, shape: Shape, fill: (ink: string) => void) => void}
 */
const fillOrOutline = (pen, ink, { width }, fill) => {
  fill(width === undefined ? ink : "transparent");
  if (width === undefined) return;
  Object.assign(pen, { strokeStyle: ink, lineWidth: width });
  pen.closePath();
  pen.stroke();
};

/** @type {(pen: Pen, shape: Shape, tools: Tools) => void} */
const drawShape = (pen, shape, tools) => {
  const { kind, numbers, words, colour, angle } = shape;
  const [x, y, width, height] = numbers;
  const ink = tools.colours[Number(/^seat(\d)$/.exec(colour)?.[1])] ?? colour;
  // The canvas keeps this if it cannot read the shape's colour.
  pen.fillStyle = pen.strokeStyle = USUAL_COLOUR;
  if (kind === "line") {
    line(pen, ink, shape.width ?? 2 * tools.pixel, numbers);
  } else if (kind === "polygon") {
    fillOrOutline(pen, ink, shape, (fill) => polygon(pen, fill, numbers));
  } else if (kind === "circle") {
    fillOrOutline(pen, ink, shape, (fill) => oval(pen, fill, x, y, Math.abs(width)));
  } else if (kind === "text") {
    drawAt(pen, { x, y, angle }, () => label(pen, ink, words, 0, 0, shape.size ?? tools.height / 20));
  } else {
    drawAt(pen, { x: x + width / 2, y: y + height / 2, angle }, () => {
      if (kind === "rect") {
        fillOrOutline(pen, ink, shape, (fill) => box(pen, fill, -width / 2, -height / 2, width, height));
      } else if (tools.image(words).naturalWidth > 0) {
        pen.drawImage(tools.image(words), -width / 2, -height / 2, width, height);
      }
    });
  }
};

/** @type {(pen: Pen, shapes: Shape[], tools: Tools) => void} */
export const drawShapes = (pen, shapes, tools) => {
  for (const shape of shapes) drawAt(pen, { alpha: shape.opacity }, () => drawShape(pen, shape, tools));
};
