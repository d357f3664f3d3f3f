// The board's canvas, scaled to fit its space at the display's full resolution.

import { el, setText } from "./dom.js";
import { drawAt } from "./paint.js";
import { drawShapes } from "./shapes.js";

/** @import { Point } from "./paint.js" */
/** @import { Shape } from "./shapes.js" */
/** @import { AnyRenderer, Scene } from "./types.js" */

const SEATS = [0, 1, 2, 3, 4, 5, 6, 7];

export class BoardCanvas {
  #canvas = el("canvas", { role: "img", "aria-label": "The board", onclick: (event) => this.#tap(event) });
  #notice = el("p", { class: "viewer-notice", role: "status" });
  #warning = el("p", { class: "viewer-warning", role: "alert" });
  element = el("div", { class: "viewer-stage" }, this.#canvas, this.#notice, this.#warning);
  /** @type {(scene: Scene<unknown, unknown>, point: Point) => void} The point is in the board's units. */
  onTap = () => {};
  /** @type {Scene<unknown, unknown> | undefined} The last that was drawn. */
  #scene;
  /** @type {HTMLElement | undefined} What a renderer shows in place of the canvas. */
  #standIn;
  #observer;
  #availableSize = { width: 0, height: 0 };
  /** @type {string[]} */
  #colours = [];

  /** @param {() => void} onResize Must redraw the board. */
  constructor(onResize) {
    this.#observer = new ResizeObserver(([{ contentRect }]) => {
      const style = getComputedStyle(this.element);
      this.#colours = SEATS.map((seat) => style.getPropertyValue(`--seat-${seat}`).trim());
      this.#availableSize = contentRect;
      onResize();
    });
    this.#observer.observe(this.element);
  }

  /** @param {string} text Shown in place of a board. */
  showMessage(text) {
    this.#notice.textContent = text;
    this.#notice.hidden = false;
    this.#canvas.hidden = true;
    if (this.#standIn) this.#standIn.hidden = true;
  }

  /** @param {string} text Shown over the board, unless it is empty. */
  warn(text) {
    setText(this.#warning, text);
  }

  /**
   * @param {AnyRenderer} renderer
   * @param {Omit<Scene<unknown, unknown>, "colours" | "pixel">} scene
   * @param {Shape[]} drawings The bots' own.
   */
  draw(renderer, scene, drawings = []) {
    const { width, height } = renderer.size(scene.run.from);
    this.element.style.aspectRatio = `${width} / ${height}`;
    this.#notice.hidden = true;
    const scale = Math.min(this.#availableSize.width / width, this.#availableSize.height / height);
    const pen = this.#canvas.getContext("2d");
    if (scale === 0 || !pen) return;
    const whole = { ...scene, colours: this.#colours, pixel: 1 / scale };
    this.#scene = whole;
    this.#resize(width * scale, height * scale);
    if (this.#showStandIn(renderer.element?.(whole))) return;
    pen.save();
    pen.scale(this.#canvas.width / width, this.#canvas.height / height);
    pen.clearRect(0, 0, width, height);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    drawAt(pen, {}, () => renderer.draw(pen, whole));
    const unit = renderer.origin?.scale ?? 1;
    const [pixel, image] = [whole.pixel / unit, () => new Image()];
    const tools = { colours: this.#colours, pixel, height: height / unit / 2, image };
    drawAt(pen, renderer.origin ?? {}, () => drawShapes(pen, drawings, tools));
    pen.restore();
  }

  destroy() {
    this.#observer.disconnect();
  }

  /** @param {MouseEvent} event */
  #tap({ offsetX, offsetY }) {
    const scene = this.#scene;
    if (scene) this.onTap(scene, { x: offsetX * scene.pixel, y: offsetY * scene.pixel });
  }

  /** @param {HTMLElement | undefined} standIn Takes the canvas's size. It stays in place, or a frame would reload. */
  #showStandIn(standIn) {
    this.#canvas.hidden = Boolean(standIn);
    if (standIn && standIn !== this.#standIn) {
      this.#standIn?.remove();
      this.element.append((this.#standIn = standIn));
    }
    if (this.#standIn) this.#standIn.hidden = !standIn;
    if (standIn) Object.assign(standIn.style, { width: this.#canvas.style.width, height: this.#canvas.style.height });
    return Boolean(standIn);
  }

  /**
   * @param {number} width In CSS pixels.
   * @param {number} height
   */
  #resize(width, height) {
    const canvas = this.#canvas;
    const [pixelWidth, pixelHeight] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== pixelWidth) canvas.width = pixelWidth;
    if (canvas.height !== pixelHeight) canvas.height = pixelHeight;
    canvas.style.width = `${pixelWidth / devicePixelRatio}px`;
    canvas.style.height = `${pixelHeight / devicePixelRatio}px`;
  }
}
