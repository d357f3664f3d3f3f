// The functions that CodinGame gives every bot in JavaScript.
const { readSync } = require("node:fs");

let unread = Buffer.alloc(0);

/** @returns {string} The next line, without its ending. At the end of the input the program exits. */
globalThis.readline = () => {
  while (!unread.includes("\n")) {
    const piece = Buffer.allocUnsafe(1 << 16);
    const count = readSync(0, piece);
    if (count === 0) process.exit();
    unread = Buffer.concat([unread, piece.subarray(0, count)]);
  }
  const end = unread.indexOf("\n");
  const line = unread.toString("utf8", 0, end);
  unread = unread.subarray(end + 1);
  return line;
};
globalThis.print = console.log;
globalThis.printErr = console.error;
