// Draws the board. The arena's viewer posts a message whenever the picture should change.

/** @typedef {{discs: number[][], four: number[][]}} Data As the referee gives it. */

const CELL = 200;
const pen = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));

/** @type {(x: number, y: number, radius: number, colour: string) => void} */
const disc = (x, y, radius, colour) => {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc((x + 0.5) * CELL, (5.5 - y) * CELL, radius * CELL, 0, 2 * Math.PI);
  pen.fill();
};

addEventListener("message", (event) => {
  /** @type {{data: Data, next: Data, progress: number, colors: string[]}} */
  const { data, next, progress, colors } = event.data;
  pen.fillStyle = "#1f2b4d";
  pen.fillRect(0, 0, 7 * CELL, 6 * CELL);
  for (let cell = 0; cell < 42; ++cell) disc(cell % 7, Math.floor(cell / 7), 0.42, "#0b1020");
  for (const [x, y, seat] of data.discs) disc(x, y, 0.4, colors[seat]);
  for (const [x, y] of data.four) disc(x, y, 0.14, "#ffffff");
  // The next disc falls while the viewer moves on to the next frame.
  for (const [x, y, seat] of next.discs.slice(data.discs.length)) {
    disc(x, 6 + (y - 6) * progress ** 2, 0.4, colors[seat]);
  }
});
