// The parts of the viewer that need no canvas, and so no browser.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import * as cluclu from "../../server/web/site/games/cluclu.js";
import * as frogger from "../../server/web/site/games/frogger.js";
import * as leapfrog from "../../server/web/site/games/leapfrog.js";
import * as maze from "../../server/web/site/games/maze.js";
import { Footage, MOST_LIVE_VIEWS } from "../../server/web/site/viewer/footage.js";
import { marksOf, mistakeAfter, mistakeUpTo, MOST_MARKS } from "../../server/web/site/viewer/mistakes.js";
import { Playhead } from "../../server/web/site/viewer/playhead.js";
import { Reel } from "../../server/web/site/viewer/reel.js";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const viewsOf = (frames) => frames.map((frame) => ({ frame, scores: [0], think_ms: [], toy: `board ${frame}` }));

function runFor(playhead, seconds, span, live = false) {
  for (let tick = 0; tick < seconds * 64; ++tick) playhead.advance(1 / 64, span, live);
}

describe("a reel", () => {
  it("moves between neighbouring frames, and rests across a gap and at its ends", () => {
    const reel = new Reel(viewsOf([3, 4, 9, 10]));
    const motions = [0, 3.25, 6.5, 10].map((position) => reel.motionAt(position, "toy"));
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
      [3.5, 4, 4.1, 10].map((position) => reel.skipGap(position)),
      [3.5, 4, 9, 10],
    );
  });

  it("keeps a trail from reaching over a gap", () => {
    const { trail } = new Reel(viewsOf([1, 2, 7, 8, 9])).motionAt(9, "toy");
    assert.deepEqual(trail(2), ["board 8", "board 9"]);
    assert.deepEqual(trail(5), ["board 7", "board 8", "board 9"]);
  });

  it("takes a frame that is sent again, as after a reconnection, only once", () => {
    const reel = new Reel([...viewsOf([0, 1, 2, 1]), { frame: 2, toy: "final" }]);
    assert.equal(reel.length, 3);
    assert.equal(reel.viewAt(2).toy, "final");
  });

  it("finds a seat's longest thought", () => {
    const times = [[], [1, 8], [5, 2]];
    const reel = new Reel(times.map((think_ms, frame) => ({ frame, think_ms })));
    assert.deepEqual([reel.slowest(0), reel.slowest(1)], [5, 8]);
  });
});

describe("the pace", () => {
  it("of a replay is the game's, times the speed, up to the last frame", () => {
    const playhead = new Playhead(10);
    const span = { first: 0, last: 100 };
    runFor(playhead, 2, span);
    assert.equal(playhead.frame, 20);
    playhead.shiftSpeed(2);
    runFor(playhead, 1, span);
    assert.equal(playhead.frame, 60);
    assert.equal(playhead.advance(60, span, false), false);
    assert.equal(playhead.position, 100);
  });

  it("stays human when a live match is far too fast", () => {
    const playhead = new Playhead(10);
    runFor(playhead, 3, { first: 0, last: 5000 }, true);
    assert.equal(playhead.frame, 60);
  });

  it("keeps moving, close behind, when live views come in bursts", () => {
    const playhead = new Playhead(50);
    for (let last = 5; last <= 500; last += 5) {
      const before = playhead.position;
      runFor(playhead, 0.1, { first: 0, last }, true);
      assert.ok(playhead.position > before + 2 && playhead.position > last - 10, `${playhead.position} of ${last}`);
    }
  });

  it("begins at the first frame that a latecomer was sent", () => {
    const playhead = new Playhead(10);
    playhead.advance(0, { first: 700, last: 701 }, true);
    assert.equal(playhead.position, 700);
  });

  it("cuts a long match to its finish only after its opening", () => {
    const playhead = new Playhead(10);
    const span = { first: 0, last: 3000 };
    runFor(playhead, 30, span);
    playhead.abridge(span);
    assert.equal(playhead.frame, 300);
    runFor(playhead, 11, span);
    playhead.abridge(span);
    assert.equal(playhead.frame, 2800);
  });
});

describe("the controls", () => {
  const span = { first: 0, last: 50 };

  it("pause on a whole frame, and then there is nothing more to draw", () => {
    const playhead = new Playhead(10);
    playhead.advance(0.26, span, false);
    playhead.pause();
    runFor(playhead, 1, span);
    assert.equal(playhead.position, 3);
    assert.equal(playhead.advance(1, span, false), false);
  });

  it("count every step, however fast they come, and stop at the ends", () => {
    const playhead = new Playhead(10);
    const frames = [1, 1, 1, -1, -10, 100].map((stride) => {
      playhead.step(stride, span);
      return playhead.frame;
    });
    assert.deepEqual(frames, [1, 2, 3, 2, 0, 50]);
    assert.ok(playhead.paused);
  });

  it("keep the speed within its list", () => {
    const playhead = new Playhead(10);
    playhead.shiftSpeed(-99);
    assert.equal(playhead.speed, 0.25);
  });
});

describe("footage", () => {
  it("of a match without end stays bounded, and is shown in long stretches", () => {
    const footage = new Footage({ id: "a" });
    const { run } = footage;
    let [position, cuts] = [0, 0];
    for (let shown = 0; shown < 4 * MOST_LIVE_VIEWS; ++shown) {
      footage.takeNews({ views: viewsOf(range(10 * shown, 10 * shown + 9)) });
      const next = run.skipGap(position + 0.5);
      cuts += next > position + 1;
      position = Math.ceil(next);
      run.release(position);
      assert.ok(run.length <= MOST_LIVE_VIEWS && run.first <= position);
    }
    assert.ok(cuts >= 1 && cuts <= 8, `${cuts} cuts`);
  });

  it("keeps what was seen live when the replay is withheld, and says why", () => {
    const footage = new Footage({ id: "a" });
    footage.takeNews({ views: viewsOf([5, 6]) });
    footage.takeReplay({ withheld: "the round is not over" });
    assert.deepEqual([footage.running, footage.run.length, footage.remark], [false, 2, "The round is not over."]);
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
    const [start, end] = [0, 1].map((t) => cluclu.courseOf(player, { heading: "DOWN", bouncing: false }, t));
    assert.deepEqual([start.x, start.y, end.x, end.y, end.post], [2, 1.5, 2.5, 2, { x: 2, y: 2 }]);
  });

  it("of Frogger slides a slow lane only in every second frame", () => {
    const board = (lane) => ({ lanes: ["", lane.padEnd(23)] });
    const [still, moved] = [board("o>"), board("[o>")];
    assert.equal(frogger.queueIn({ from: still, to: board("o>"), t: 0.5, frame: 0 }, 1).travelled, 0);
    assert.deepEqual(frogger.queueIn({ from: still, to: moved, t: 0.5, frame: 1 }, 1), {
      cells: ">o[".padStart(24),
      travelled: 0.5,
    });
  });
});
