#include "sdk/games/players.h"

#include "sdk/base/random.h"
#include "sdk/games/maze/board.h"
#include "sdk/games/maze/players/routes.h"
#include "sdk/games/micromouse/players/fast_run.h"
#include "sdk/games/micromouse/players/steering.h"
#include "sdk/games/micromouse/rules.h"

namespace botarena::micromouse {
namespace {

using maze::Routes;
using maze::Turns;

// Frames kept back for each cell of the fast run: twice those at top speed.
constexpr int kReservePerCell = 18;

Heading NearestHeading(Vector direction) {
  return std::ranges::max(maze::kHeadings, {}, [&](Heading heading) {
    return Along(heading).Dot(direction);
  });
}

// Explores until the shortest route is certain, restarts, and drives a fast
// run.
class ReferenceBot {
 public:
  explicit ReferenceBot(const Start& start)
      : outline_(maze::MazeOf(start.outline())),
        chart_(outline_.grid.width(), outline_.grid.height()) {}

  Move Play(const Frame& frame) {
    const bool learnt = LearnFrom(frame, chart_);
    return exploring_ ? Explore(frame, learnt) : Race(frame);
  }

 private:
  Move Explore(const Frame& frame, bool learnt) {
    const Mouse mouse = MouseOf(frame.mouse());
    const int cell = CellUnder(outline_.grid, mouse.position);
    if (learnt || cell != cell_) {
      cell_ = cell;
      way_ = WayToExplore(chart_, outline_.goals, Turns::kFree, cell,
                          NearestHeading(mouse.heading));
      exploring_ = way_ && HasTimeToExplore(frame.race());
    }
    if (exploring_) return MoveOf(SteerOut(chart_.certain(), mouse, *way_));
    fast_run_ = PlanFastRun({chart_.certain(), outline_.goals});
    const bool can_restart = frame.race().attempt() < kAttempts;
    if (!can_restart) fast_run_.clear();
    return can_restart ? MoveOf(RESTART) : Race(frame);
  }

  bool HasTimeToExplore(const v1::micromouse::Race& race) const {
    if (race.attempt() == kAttempts && race.complete()) return false;
    const int frames_left = kMaxFrames - race.frames();
    if (frames_left > kReservePerCell * outline_.grid.cells()) return true;
    const int cells = KnownExit(outline_.grid.start(), maze::kNorth).steps;
    return cells == Routes::kNoRoute || frames_left > kReservePerCell * cells;
  }

  // With no fast run planned, it drives the known route as carefully as it
  // explored.
  Move Race(const Frame& frame) {
    if (frame.race().complete()) return MoveOf(STOP);
    if (played_ < fast_run_.size()) return MoveOf(fast_run_[played_++]);
    const Mouse mouse = MouseOf(frame.mouse());
    const Routes::Exit exit =
        KnownExit(CellUnder(outline_.grid, mouse.position),
                  NearestHeading(mouse.heading));
    if (exit.steps == Routes::kNoRoute) return MoveOf(STOP);
    return MoveOf(SteerOut(chart_.certain(), mouse, exit.way));
  }

  Routes::Exit KnownExit(int cell, Heading heading) const {
    return Routes(chart_.certain(), outline_.goals, Turns::kFree)
        .BestExit(cell, heading);
  }

  const Maze outline_;
  Chart chart_;
  bool exploring_ = true;
  // While it explores: the cell that it is in, and the way to leave it.
  int cell_ = -1;
  std::optional<Heading> way_;
  std::vector<Power> fast_run_;
  size_t played_ = 0;
};

Move PlayRandomly(const Start& /*start*/, const Frame& /*frame*/,
                  Random& random) {
  return MoveOf(
      Power{random.Between(0, kFullPower), random.Between(0, kFullPower)});
}

}  // namespace

const Players& ThePlayers() {
  static const Players kPlayers = {
      .bots = {{"solver",
                "explores, then drives a planned fast run through the turns",
                BotsOf<Start, ReferenceBot>()},
               {"random", "any forward power for each wheel",
                RandomBotsOf(PlayRandomly)}},
  };
  return kPlayers;
}

}  // namespace botarena::micromouse
