// A Frogger bot that uses 30 ms of the processor in each frame, and stays put.
const lines = require("node:readline").createInterface({ input: process.stdin });

/** @returns {number} the microseconds of the processor used so far */
function used() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

lines.once("line", () => {
  console.log('{"ready": true}');
  lines.on("line", () => {
    const end = used() + 30_000;
    while (used() < end);
    console.log('{"frogger": {"hop": "STAY"}}');
  });
});
