// Speaks the arena's json protocol.

/**
 * Plays one match. The game's .proto file names the fields of its start, frames and moves.
 * @param {string} game
 * @param {(start: any, frame: any) => object} play Gives the move for a frame.
 */
exports.runBot = async (game, play) => {
  let start;
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    const message = JSON.parse(line)[game];
    console.log(JSON.stringify(start ? { [game]: play(start, message) } : { ready: true }));
    start ??= message;
  }
};
