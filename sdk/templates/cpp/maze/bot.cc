// Explores depth first. It hands in its map when it is back home, and stops a
// race at the goal.
//
// To do better: reverse instead of turning round, skip cells whose walls are
// all known, and in a race restart and drive the shortest route.
#include <map>
#include <set>

#include "sdk/cpp/run_bot.h"
#include "sdk/games/maze/rules.h"

using namespace botarena::maze;

Move Head(Heading way, const Robot& robot) {
  if (way == robot.heading) return MoveOf(FORWARD);
  return MoveOf(Turned(way, 1) == robot.heading ? LEFT : RIGHT);
}

class Explorer {
 public:
  explicit Explorer(const Start& start)
      : chart_(start.outline().width(), start.outline().height()) {}

  Move Play(const Frame& frame) {
    if (frame.best_steps() > 0) return MoveOf(STOP);
    const Grid& known = chart_.certain();
    const Robot robot = Robot::In(frame, known);
    chart_.LearnCell(robot.cell, PassagesIn(frame));
    visited_.insert(robot.cell);

    for (Heading way : kHeadings) {
      if (!known.IsOpen(robot.cell, way)) continue;
      const int there = known.Neighbour(robot.cell, way);
      if (visited_.contains(there)) continue;
      way_back_[there] = Opposite(way);
      return Head(way, robot);
    }
    if (robot.cell == known.start()) return GuessOf(known);
    return Head(way_back_[robot.cell], robot);
  }

 private:
  Chart chart_;
  std::set<int> visited_;
  std::map<int, Heading> way_back_;
};

int main(int argc, char** argv) {
  return botarena::RunBot<Start, Explorer>(argc, argv);
}
