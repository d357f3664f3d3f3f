// Player 1 wanders, always taking the way that it has tried least. Player 2 never launches.
//
// To do better: head for the ingots, each a $ in the frame's map, and then bring in player 2.
const { runBot } = require("./arena.js");

/** @type {Record<string, number>} */
const tries = {};

runBot("cluclu", (_start, { players: [player] }) => {
  const place = `${player.x} ${player.y} ${player.heading} `;
  /** @type {string[]} */
  const letters = player.legal.filter((/** @type {string} */ letter) => letter !== "WAIT");
  const [letter = "WAIT"] = letters.sort((a, b) => (tries[place + a] ?? 0) - (tries[place + b] ?? 0));
  tries[place + letter] = (tries[place + letter] ?? 0) + 1;
  return { player1: letter, player2: "WAIT" };
});
