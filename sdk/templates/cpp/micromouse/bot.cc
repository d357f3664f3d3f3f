// Drives from the middle of one cell to the next, by the shortest route that it
// has not ruled out.
//
// To do better: keep the speed up between cells, then RESTART and race along
// the route that you found.
#include <algorithm>
#include <cmath>
#include <vector>

#include "sdk/cpp/run_bot.h"
#include "sdk/games/micromouse/rules.h"

using namespace botarena::micromouse;

// Floods the maze from the goals, until the flood reaches `from`.
int NextCell(const Grid& grid, const Start& start, int from) {
  std::vector<int> flood;
  for (const auto& goal : start.outline().goals()) {
    flood.push_back(grid.CellAt(goal.x(), goal.y()));
  }
  for (size_t i = 0; i < flood.size(); ++i) {
    for (Heading way : botarena::maze::kHeadings) {
      if (!grid.IsOpen(flood[i], way)) continue;
      const int other = grid.Neighbour(flood[i], way);
      if (other == from) return flood[i];
      if (std::ranges::count(flood, other) == 0) flood.push_back(other);
    }
  }
  return from;
}

int Clamped(double power) {
  return std::clamp<int>(std::lround(power), -kFullPower, kFullPower);
}

// Each power pulls towards the target, and is damped by the speed it has made.
Power Steer(const Mouse& mouse, Vector target) {
  const Vector way = target - mouse.position;
  const double ahead = way.Dot(mouse.heading);
  const double angle = std::atan2(way.Dot(mouse.heading.Right()), ahead);
  const int forward = Clamped((std::abs(angle) < 0.2 ? 8 * ahead : 0) -
                              0.3 * (mouse.left_speed + mouse.right_speed));
  const double turn =
      500 * angle - 0.25 * (mouse.left_speed - mouse.right_speed);
  return {.left = Clamped(forward + turn), .right = Clamped(forward - turn)};
}

class Driver {
 public:
  explicit Driver(const Start& start)
      : start_(start),
        chart_(start.outline().width(), start.outline().height()),
        target_(chart_.hopeful().start()) {}

  Move Play(const Frame& frame) {
    if (frame.race().complete()) return MoveOf(STOP);
    LearnFrom(frame, chart_);
    const Grid& grid = chart_.hopeful();
    const Mouse mouse = MouseOf(frame.mouse());
    if ((CentreOf(grid, target_) - mouse.position).Length() < 25) {
      target_ = NextCell(grid, start_, target_);
    }
    return MoveOf(Steer(mouse, CentreOf(grid, target_)));
  }

 private:
  const Start& start_;
  Chart chart_;
  int target_;
};

int main(int argc, char** argv) {
  return botarena::RunBot<Start, Driver>(argc, argv);
}
