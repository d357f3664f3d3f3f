// The parts of the viewer that need no canvas, and so no browser.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { hasScore } from "../../sdk/viewer/format.js";
import * as cluclu from "../../sdk/viewer/games/cluclu.js";
import * as frogger from "../../sdk/viewer/games/frogger.js";
import * as leapfrog from "../../sdk/viewer/games/leapfrog.js";
import * as maze from "../../sdk/viewer/games/maze.js";
import { MatchData, MOST_LIVE_VIEWS } from "../../sdk/viewer/match_data.js";
import { marksOf, mistakeAfter, mistakeUpTo, MOST_MARKS } from "../../sdk/viewer/mistakes.js";
import { glide, readShapes } from "../../sdk/viewer/shapes.js";
import { PlaybackCursor } from "../../sdk/viewer/playback_cursor.js";
import { ViewBuffer } from "../../sdk/viewer/view_buffer.js";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const viewsOf = (frames) => frames.map((frame) => ({ frame, scores: [0], think_ms: [], toy: `board ${frame}` }));

function runFor(cursor, seconds, frames, live = false) {
  for (let tick = 0; tick < seconds * 64; ++tick) cursor.advance(1 / 64, frames, live);
}

describe("a view buffer", () => {
  it("moves between neighbouring frames, and rests across a gap and at its ends", () => {
    const buffer = new ViewBuffer(viewsOf([3, 4, 9, 10]));
    const motions = [0, 3.25, 6.5, 10].map((position) => buffer.motionAt(position, "toy"));
    assert.deepEqual(
      motions.map(({ from, to, t }) => [from, to, t]),
      [
        ["board 3", "board 3", 0],
        ["board 3", "board 4", 0.25],
        ["board 4", "board 4", 0],
        ["board 10", "board 10", 0],
      ],
    );
    assert.deepEqual(
      [3.5, 4, 4.1, 10].map((position) => buffer.skipGap(position)),
      [3.5, 4, 9, 10],
    );
  });

  it("keeps a trail from reaching over a gap", () => {
    const { trail } = new ViewBuffer(viewsOf([1, 2, 7, 8, 9])).motionAt(9, "toy");
    assert.deepEqual(trail(2), ["board 8", "board 9"]);
    assert.deepEqual(trail(5), ["board 7", "board 8", "board 9"]);
  });

  it("takes a frame that is sent again, as after a reconnection, only once", () => {
    const buffer = new ViewBuffer([...viewsOf([0, 1, 2, 1]), { frame: 2, toy: "final" }]);
    assert.equal(buffer.length, 3);
    assert.equal(buffer.viewAt(2).toy, "final");
  });

  it("finds a seat's longest thought", () => {
    const times = [[], [1, 8], [5, 2]];
    const buffer = new ViewBuffer(times.map((think_ms, frame) => ({ frame, think_ms })));
    assert.deepEqual([buffer.longestThinkMs(0), buffer.longestThinkMs(1)], [5, 8]);
  });
});

describe("the pace", () => {
  it("of a replay is the game's, times the speed, up to the last frame", () => {
    const cursor = new PlaybackCursor(10);
    const frames = { first: 0, last: 100 };
    runFor(cursor, 2, frames);
    assert.equal(cursor.frame, 20);
    cursor.shiftSpeed(2);
    runFor(cursor, 1, frames);
    assert.equal(cursor.frame, 60);
    assert.equal(cursor.advance(60, frames, false), false);
    assert.equal(cursor.position, 100);
  });

  it("stays human when a live match is far too fast", () => {
    const cursor = new PlaybackCursor(10);
    runFor(cursor, 3, { first: 0, last: 5000 }, true);
    assert.equal(cursor.frame, 60);
  });

  it("keeps moving, close behind, when live views come in bursts", () => {
    const cursor = new PlaybackCursor(50);
    for (let last = 5; last <= 500; last += 5) {
      const before = cursor.position;
      runFor(cursor, 0.1, { first: 0, last }, true);
      assert.ok(cursor.position > before + 2 && cursor.position > last - 10, `${cursor.position} of ${last}`);
    }
  });

  it("begins at the first frame that a latecomer was sent", () => {
    const cursor = new PlaybackCursor(10);
    cursor.advance(0, { first: 700, last: 701 }, true);
    assert.equal(cursor.position, 700);
  });

  it("cuts a long match to its finish only after its opening", () => {
    const cursor = new PlaybackCursor(10);
    const frames = { first: 0, last: 3000 };
    runFor(cursor, 30, frames);
    cursor.skipToFinish(frames);
    assert.equal(cursor.frame, 300);
    runFor(cursor, 11, frames);
    cursor.skipToFinish(frames);
    assert.equal(cursor.frame, 2800);
  });
});

describe("the controls", () => {
  const frames = { first: 0, last: 50 };

  it("pause on a whole frame, and then there is nothing more to draw", () => {
    const cursor = new PlaybackCursor(10);
    cursor.advance(0.26, frames, false);
    cursor.pause();
    runFor(cursor, 1, frames);
    assert.equal(cursor.position, 3);
    assert.equal(cursor.advance(1, frames, false), false);
  });

  it("count every step, however fast they come, and stop at the ends", () => {
    const cursor = new PlaybackCursor(10);
    const reached = [1, 1, 1, -1, -10, 100].map((stride) => {
      cursor.step(stride, frames);
      return cursor.frame;
    });
    assert.deepEqual(reached, [1, 2, 3, 2, 0, 50]);
    assert.ok(cursor.paused);
  });

  it("keep the speed within its list", () => {
    const cursor = new PlaybackCursor(10);
    cursor.shiftSpeed(-99);
    assert.equal(cursor.speed, 0.25);
  });
});

describe("the data", () => {
  it("of a match without end stays bounded, and is shown in long stretches", () => {
    const matchData = new MatchData({ id: "a" });
    const { run } = matchData;
    let [position, cuts] = [0, 0];
    for (let shown = 0; shown < 4 * MOST_LIVE_VIEWS; ++shown) {
      matchData.applyUpdate({ views: viewsOf(range(10 * shown, 10 * shown + 9)) });
      const next = run.skipGap(position + 0.5);
      cuts += next > position + 1;
      position = Math.ceil(next);
      run.dropShown(position);
      assert.ok(run.length <= MOST_LIVE_VIEWS && run.first <= position);
    }
    assert.ok(cuts >= 1 && cuts <= 8, `${cuts} cuts`);
  });

  it("keeps what was seen live when the replay is withheld, and says why", () => {
    const matchData = new MatchData({ id: "a" });
    matchData.applyUpdate({ views: viewsOf([5, 6]) });
    matchData.applyReplay({ withheld: "the round is not over" });
    assert.deepEqual([matchData.running, matchData.run.length, matchData.remark], [false, 2, "The round is not over."]);
  });
});

describe("the timeline", () => {
  const mistakes = [
    { frame: 10, lost: 1 },
    { frame: 50, lost: 4 },
  ];

  it("marks each mistake by its place and its cost", () => {
    assert.deepEqual(marksOf(mistakes, 100), [
      { at: 0.1, weight: 0.25 },
      { at: 0.5, weight: 1 },
    ]);
  });

  it("merges mistakes that would overlap", () => {
    const many = range(1, 50_000).map((frame) => ({ frame, lost: 1 }));
    assert.equal(marksOf(many, 50_000).length, MOST_MARKS);
  });

  it("finds the mistakes on either side of a frame", () => {
    const around = (frame) => [mistakeUpTo(mistakes, frame)?.frame, mistakeAfter(mistakes, frame)?.frame];
    assert.deepEqual([9, 10, 50].map(around), [
      [undefined, 10],
      [10, 50],
      [50, undefined],
    ]);
  });
});

describe("a void match", () => {
  it("has no scores, however many seats it has", () => {
    const matchData = new MatchData({ seats: [{ score: 0 }, { score: 0 }] });
    assert.ok(hasScore(matchData.match, matchData.match.seats[1]));
    matchData.abandon("the server stopped");
    assert.ok(!hasScore(matchData.match, matchData.match.seats[1]));
  });
});

describe("a renderer", () => {
  const pressed = (keys, key) => keys.find((known) => known.key === key);

  it("of leapfrog offers just the frogs that can move", () => {
    const { suggest, keys } = leapfrog.controls;
    const offered = (stones) => {
      const choices = [];
      for (let choice = suggest({ stones }); choice; choice = pressed(keys({ stones }, choice), "ArrowRight").choice) {
        choices.push(choice);
      }
      return choices;
    };
    assert.deepEqual([">>_<<", "><_><", "_><", "><_", "_<>", "<<_>>"].map(offered), [
      [2, 4],
      [1, 5],
      [3],
      [1],
      [2],
      [],
    ]);
  });

  it("of leapfrog counts a frog as across only once it has passed the other team", () => {
    const rows = [">_<<<<", "<>_<<<", "<<<_><", "<<<<>_", "<<<<_>"];
    assert.deepEqual(rows.map((stones) => parseInt(leapfrog.describe({ stones }))), [0, 1, 3, 4, 5]);
  });

  it("of the maze hands in the passages that were sensed", () => {
    const guess = (sides) => {
      const board = { outline: { width: 2, height: 2, goals: [] }, sides };
      return pressed(maze.controls.keys({ board, robot: {} }), "Enter").move.map;
    };
    assert.equal(guess("cdff"), "6c-11");
    assert.equal(guess("85ff"), "40-10");
  });

  it("of Clu Clu Land launches a player, and takes the launch back", () => {
    const players = [
      { heading: "WAIT", legal: ["UP", "WAIT"] },
      { heading: "LEFT", legal: ["RIGHT"] },
    ];
    const keys = (choice) => cluclu.controls.keys({ players }, choice);
    const suggested = cluclu.controls.suggest({ players });
    assert.deepEqual(pressed(keys(suggested), " ").move, { player1: "WAIT", player2: "RIGHT" });
    assert.equal(pressed(keys(suggested), "s").choice, undefined);
    assert.deepEqual(pressed(keys(suggested), "w").choice, ["UP", "RIGHT"]);
    assert.deepEqual(pressed(keys(["UP", "RIGHT"]), "w").choice, suggested);
  });

  it("of Clu Clu Land swings a player from gate to gate round the post between them", () => {
    const player = { x: 2, y: 1, heading: "RIGHT", bouncing: false };
    const [start, end] = [0, 1].map((t) => cluclu.positionOf(player, { heading: "DOWN", bouncing: false }, t));
    assert.deepEqual([start.x, start.y, end.x, end.y, end.post], [2, 1.5, 2.5, 2, { x: 2, y: 2 }]);
  });

  it("of Frogger slides a slow lane only in every second frame", () => {
    const board = (lane) => ({ lanes: ["", lane.padEnd(23)] });
    const [still, moved] = [board("o>"), board("[o>")];
    assert.equal(frogger.laneCells({ from: still, to: board("o>"), t: 0.5, frame: 0 }, 1).travelled, 0);
    assert.deepEqual(frogger.laneCells({ from: still, to: moved, t: 0.5, frame: 1 }, 1), {
      cells: ">o[".padStart(24),
      travelled: 0.5,
    });
  });
});

describe("an own game's shapes", () => {
  const halfway = (from, to) => glide(readShapes(from), readShapes(to), 0.5).map(({ numbers }) => numbers);

  it("glide only if they have an id", () => {
    const at = (x) => [{ circle: [x, 0, 1], id: "a" }, { circle: [x, 0, 1] }];
    assert.deepEqual(halfway(at(0), at(4)), [[2, 0, 1], [0, 0, 1]]);
  });

  it("grow a line from its end", () => {
    assert.deepEqual(halfway([{ line: [1, 1], id: 0 }], [{ line: [[1, 1], [1, 5]], id: 0 }]), [[1, 1, 1, 3]]);
  });

  it("leave out what is no shape", () => {
    assert.deepEqual(readShapes([null, 5, { star: [1] }, { text: [1, 2, 30] }]).map(({ words }) => words), ["30"]);
    assert.deepEqual(readShapes("none"), []);
  });
});
