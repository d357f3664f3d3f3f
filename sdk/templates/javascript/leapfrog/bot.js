// Looks ahead for a dead end, which is enough for small teams only.
//
// To do better: find what the dead ends have in common, and never make one.
const { runBot } = require("./arena.js");

const MOVES_AHEAD = 16;
/** Each kind of move: the stones before and after it, and which of them the frog leaves. */
const STEPS = [
  { before: ">_", after: "_>", mover: 1 },
  { before: "><_", after: "_<>", mover: 1 },
  { before: "_<", after: "<_", mover: 2 },
  { before: "_><", after: "<>_", mover: 3 },
];

/** @param {string} stones */
const moves = (stones) => STEPS.filter(({ before }) => stones.includes(before)).map(({ before, after, mover }) =>
  ({ stone: stones.indexOf(before) + mover, row: stones.replace(before, after) }));

/**
 * Whether there are `count` more moves, or the teams change sides before that.
 * @param {string} stones @param {number} count @returns {boolean}
 */
const canGoOn = (stones, count) =>
  count === 0 || /^<*_>*$/.test(stones) || moves(stones).some(({ row }) => canGoOn(row, count - 1));

runBot("leapfrog", (_start, { stones }) => {
  const choices = moves(stones);
  return { stone: (choices.find(({ row }) => canGoOn(row, MOVES_AHEAD)) ?? choices[0]).stone };
});
