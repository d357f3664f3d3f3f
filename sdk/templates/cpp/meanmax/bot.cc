// The reaper drives to the nearest wreck, and the destroyer to the tanker
// nearest the reaper.
//
// To do better: prefer wrecks that are full or overlap, put the doof to work,
// and try out moves on a World, which has the referee's own rules.
#include <cmath>
#include <limits>
#include <vector>

#include "sdk/cpp/run_bot.h"
#include "sdk/games/meanmax/rules.h"

using namespace botarena::meanmax;
using Car = botarena::v1::meanmax::Vehicle;

// Waits if there are no `things`.
Command DriveToNearest(const auto& things, const Car& reaper) {
  Command command;
  double nearest = std::numeric_limits<double>::infinity();
  for (const auto& thing : things) {
    const double distance =
        std::hypot(thing.x() - reaper.x(), thing.y() - reaper.y());
    if (distance >= nearest) continue;
    nearest = distance;
    // Aiming against the reaper's drift keeps it from overshooting.
    command = {.action = DRIVE,
               .x = thing.x() - reaper.vx(),
               .y = thing.y() - reaper.vy(),
               .throttle = kMaxThrottle};
  }
  return command;
}

Move Play(const Start& start, const Frame& frame) {
  Car reaper;
  std::vector<Car> tankers;
  for (const Car& car : frame.vehicles()) {
    if (car.kind() == REAPER && car.seat() == start.seat()) reaper = car;
    if (car.kind() == TANKER) tankers.push_back(car);
  }
  return MoveOf({DriveToNearest(frame.wrecks(), reaper),
                 DriveToNearest(tankers, reaper), Command{.action = WAIT}},
                start.league());
}

int main(int argc, char** argv) { return botarena::RunBot(argc, argv, Play); }
