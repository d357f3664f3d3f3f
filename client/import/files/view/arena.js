// Shows a match with the game's own Drawer, at the moment that the arena's viewer names.

/**
 * @typedef {object} Drawer As in the engine's core/Drawer.js.
 * @property {unknown} demo
 * @property {boolean} loading
 * @property {(canvas: Element, width: number, height: number) => void} init
 * @property {() => boolean} isReady
 * @property {(frames: string[][], agents: object[]) => void} initFrames
 * @property {(frame: number, progress: number, speed: number) => void} update
 * @property {(listener: (error: {message: string}) => void) => void} addErrorListener
 */
/** @typedef {{number: number, key_frame: string}} Data A view's. Frames without a key frame repeat the last. */
/**
 * @typedef {object} Message
 * @property {number} frame
 * @property {number} progress
 * @property {Data} data
 * @property {string} text
 * @property {string[]} names
 * @property {{frame: number, data?: Data}[]} [history]
 */

const JOINED_LATE = "The graphics need a match from its start, so they come with the replay.";
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const notice = /** @type {HTMLElement} */ (document.querySelector("pre"));

/** @type {{frame: number, json: string}[]} From the first on, without a gap. */
const keyFrames = [];
/** How many of them the Drawer has. */
let loaded = 0;
/** @type {Message | undefined} */
let message;

/** @type {(name: string, colour: string) => string} A picture's address. */
const avatarOf = (name, colour) => {
  const picture = Object.assign(document.createElement("canvas"), { width: 100, height: 100 });
  const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 100, 100);
  Object.assign(pen, { fillStyle: "#fff", font: "bold 64px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(name.replace("builtin:", "").slice(0, 1).toUpperCase(), 50, 54);
  return picture.toDataURL();
};

/**
 * @param {Drawer} drawer
 * @param {string[]} colours The game's own, which its art is drawn in.
 * @param {Message} scene
 * @returns {boolean} False if it must be called again.
 */
function show(drawer, colours, { frame, progress, data, text, names }) {
  if (!drawer.isReady() || drawer.loading) return false;
  const [from, to] = keyFrames.slice(data.number);
  notice.hidden = Boolean(from);
  if (!from) {
    notice.textContent = `${text}\n${JOINED_LATE}`;
    return true;
  }
  // A turn takes a frame for each seat that it asks, and its animation is spread over them all.
  const part = to ? (frame + progress - from.frame) / (to.frame - from.frame) : 0;
  const number = part > 0 ? data.number + 1 : data.number;
  if (number >= loaded) {
    // The Drawer takes its frames only all at once.
    loaded = keyFrames.length;
    const agents = names.map((name, index) =>
      ({ index, name, color: colours[index], avatar: avatarOf(name, colours[index]) }));
    drawer.initFrames(keyFrames.map(({ json }, index) => [`KEY_FRAME ${index}`, json]), agents);
    return false;
  }
  drawer.update(number, part > 0 ? part : 1, 1);
  return true;
}

async function start() {
  // All that the Drawer uses of jQuery.
  const listen = (/** @type {string} */ type, /** @type {() => void} */ listener) =>
    canvas.addEventListener(type, listener);
  Object.assign(window, { $: () => ({ off() {}, bind: listen, mousemove: listen.bind(null, "mousemove") }) });
  // Games that were made for PixiJS 4 look for some of its classes there.
  const { PIXI } = /** @type {{PIXI?: {extras?: object}}} */ (/** @type {unknown} */ (window));
  if (PIXI) PIXI.extras ??= PIXI;

  const { Drawer } = await import(new URL("core/Drawer.js", import.meta.url).href);
  /** @type {Drawer} */
  const drawer = new Drawer();
  drawer.demo = undefined;
  drawer.addErrorListener((error) => console.warn(error.message));
  const width = Math.min(Drawer.WIDTH, Math.max(innerWidth * devicePixelRatio, Drawer.WIDTH / 2));
  drawer.init(canvas, width, (width * Drawer.HEIGHT) / Drawer.WIDTH);

  /** @type {Message | undefined} */
  let shown;
  const tick = () => {
    if (message && message !== shown && show(drawer, Drawer.playerColors, message)) shown = message;
    requestAnimationFrame(tick);
  };
  tick();
}

addEventListener("message", (/** @type {MessageEvent<Message>} */ event) => {
  if (event.source !== parent || !event.data.history) return;
  message = event.data;
  for (const { frame, data } of event.data.history) {
    if (data?.number === keyFrames.length) keyFrames.push({ frame, json: data.key_frame });
  }
});
parent.postMessage("history", "*");
start().catch((error) => (notice.textContent = `The game's graphics cannot be shown: ${error}`));
