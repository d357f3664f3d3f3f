// Writes what it is told to draw into the canvas's title.
import { assets } from "../assets.js";
import { describe } from "../config.js";

export class Drawer {
  static WIDTH = 160;
  static HEIGHT = 90;
  static playerColors = ["#ff0000", "#0000ff"];

  addErrorListener() {}

  init(canvas) {
    this.canvas = canvas;
    window.$(canvas).mousemove(() => {});
    fetch(assets.sprites[0]).then((reply) => reply.json()).then((sheet) => (this.sheet = sheet));
  }

  isReady() {
    return Boolean(this.sheet);
  }

  initFrames(frames, agents) {
    Object.assign(this, { frames, agents });
  }

  update(frame, progress) {
    const lots = this.frames.slice(0, frame + 1).map(([, json]) => JSON.parse(json).lot);
    this.canvas.title = describe(this.agents.map(({ name }) => name), lots, progress);
  }
}
