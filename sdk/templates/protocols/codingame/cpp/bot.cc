// The reaper drives to the nearest wreck, and the destroyer to the tanker
// nearest the reaper.
//
// To do better: prefer wrecks that are full or overlap, avoid crowds, and put
// the doof to work.
#include <cmath>
#include <iostream>
#include <vector>

constexpr int kReaper = 0;
constexpr int kTanker = 3;
constexpr int kWreck = 4;

struct Unit {
  int id, kind, player;
  double mass;
  int radius, x, y, vx, vy, water, capacity;
};

void DriveToNearest(int kind, const std::vector<Unit>& units,
                    const Unit& reaper) {
  const auto distance = [&](const Unit& unit) {
    return std::hypot(unit.x - reaper.x, unit.y - reaper.y);
  };
  const Unit* goal = nullptr;
  for (const Unit& unit : units) {
    if (unit.kind == kind &&
        (goal == nullptr || distance(unit) < distance(*goal)))
      goal = &unit;
  }
  if (goal == nullptr) {
    std::cout << "WAIT\n";
  } else {
    // Aiming against the reaper's drift keeps it from overshooting.
    std::cout << goal->x - reaper.vx << ' ' << goal->y - reaper.vy << " 300\n";
  }
}

int main() {
  while (true) {
    int scores_and_rages[6];
    for (int& number : scores_and_rages) std::cin >> number;
    int count = 0;
    if (!(std::cin >> count)) return 0;
    std::vector<Unit> units(count);
    Unit reaper = {};
    for (Unit& unit : units) {
      std::cin >> unit.id >> unit.kind >> unit.player >> unit.mass >>
          unit.radius >> unit.x >> unit.y >> unit.vx >> unit.vy >> unit.water >>
          unit.capacity;
      if (unit.kind == kReaper && unit.player == 0) reaper = unit;
    }
    DriveToNearest(kWreck, units, reaper);
    DriveToNearest(kTanker, units, reaper);
    std::cout << "WAIT" << std::endl;
  }
}
