// The renderer of every own game. It shows a view by the game's own page, or else as shapes, or else as text.

import { el, setText } from "../dom.js";
import { FramedPage } from "./framed_page.js";
import { drawShapes, glide, readShapes } from "../shapes.js";

/** @import { Motion, Renderer, Scene } from "../types.js" */
/** @import { Shape } from "../shapes.js" */

/** @typedef {{text: string, json: string}} Board */
/** @typedef {{size?: {width: number, height: number}, shapes: Shape[], data?: unknown}} Drawing */

// A character's width and height, in em.
const GLYPH = { width: 0.61, height: 1.25 };
const PAGE_SIZE = { width: 16, height: 9 };

/** @param {string} json */
function readDrawing(json) {
  const { size, shapes, data } = json ? JSON.parse(json) : { size: null, shapes: null, data: undefined };
  const [width, height] = Array.isArray(size) ? size : [];
  return { size: width > 0 && height > 0 ? { width, height } : undefined, shapes: readShapes(shapes), data };
}

/** @implements {Renderer<Board, unknown>} */
export class OwnRenderer {
  #text = el("pre", { class: "viewer-text" });
  #element = el("div", { class: "viewer-own" }, this.#text);
  /** It only grows, so that the page does not jump. */
  #textSize = { width: 30, height: 14 };
  #options;
  /** @type {FramedPage | undefined} */
  #page;
  /** @type {{frame: number, board: Board} | undefined} The last view in the page's history. */
  #lastTold;
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  /** @type {Map<Board, Drawing>} The last few, since a long match has too many to keep. */
  #drawings = new Map();

  /**
   * @param {object} options
   * @param {(path: string) => string} options.addressOf Of a file in the game's folder.
   * @param {string} options.page The path of the game's own renderer; may be empty.
   * @param {string[]} options.names Of the bots, by seat.
   * @param {() => void} options.onLoad Called when there is more to draw.
   */
  constructor(options) {
    this.#options = options;
  }

  /** @param {Board} board */
  size(board) {
    const { size } = this.#drawingOf(board);
    const way = this.#wayToShow(board);
    if (way !== "text") return size ?? PAGE_SIZE;
    const lines = board.text.trimEnd().split("\n");
    const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
    const { width, height } = this.#textSize;
    return (this.#textSize = {
      width: Math.max(width, Math.min(longest, 200) * GLYPH.width + 2),
      height: Math.max(height, Math.min(lines.length, 100) * GLYPH.height + 2),
    });
  }

  /** @param {Scene<Board, unknown>} scene */
  element({ run, colours, pixel }) {
    const way = this.#wayToShow(run.from);
    if (way === "shapes") return undefined;
    if (way === "page") {
      this.#page ??= new FramedPage(this.#options.addressOf(this.#options.page), this.#options.onLoad);
      if (!this.#page.element.parentNode) this.#element.append(this.#page.element);
      const { data } = this.#drawingOf(run.from);
      const next = this.#drawingOf(run.to).data ?? data;
      const { names } = this.#options;
      const message = { frame: run.frame, data, next, progress: run.t, text: run.from.text, colors: colours, names };
      this.#page.show(message, () => this.#takeHistory(run));
    } else {
      setText(this.#text, run.from.text);
      this.#text.style.fontSize = `clamp(9px, ${1 / pixel}px, 1.5em)`;
    }
    this.#text.hidden = way !== "text";
    if (this.#page) this.#page.element.hidden = way !== "page";
    return this.#element;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Scene<Board, unknown>} scene
   */
  draw(pen, { run, colours, pixel }) {
    const shapes = glide(this.#drawingOf(run.from).shapes, this.#drawingOf(run.to).shapes, run.t);
    drawShapes(pen, shapes, { colours, pixel, height: this.size(run.from).height, image: (path) => this.#image(path) });
  }

  describe() {
    return "";
  }

  /** @param {Board} board */
  caption(board) {
    return this.#wayToShow(board) === "text" ? "" : board.text;
  }

  /** @param {Motion<Board>} run */
  #takeHistory(run) {
    const [last, ...later] = run.since(this.#lastTold?.frame ?? 0);
    // A replay takes the place of a live match's views, and may show more.
    const views = last.board === this.#lastTold?.board ? later : run.since(0);
    this.#lastTold = views.at(-1) ?? this.#lastTold;
    return views.map(({ frame, board }) => ({ frame, data: readDrawing(board.json).data }));
  }

  /** @param {Board} board */
  #wayToShow(board) {
    const { size, shapes, data } = this.#drawingOf(board);
    if (data !== undefined && this.#options.page) return "page";
    return size && (shapes.length > 0 || !board.text) ? "shapes" : "text";
  }

  /** @param {Board} board */
  #drawingOf(board) {
    const drawing = this.#drawings.get(board) ?? readDrawing(board.json);
    this.#drawings.delete(board);
    this.#drawings.set(board, drawing);
    if (this.#drawings.size > 4) this.#drawings.delete([...this.#drawings.keys()][0]);
    return drawing;
  }

  /** @param {string} path */
  #image(path) {
    const image = this.#images.get(path) ??
      el("img", { src: this.#options.addressOf(path), onload: this.#options.onLoad });
    this.#images.set(path, image);
    return image;
  }
}
