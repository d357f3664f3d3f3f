#include "sdk/games/maze/players/mapper.h"

#include <array>
#include <bit>
#include <vector>

namespace botarena::maze {
namespace {

// At most this many targets are compared, and none that is more than kMaxDetour
// steps further than the nearest.
constexpr size_t kMaxTargets = 6;
constexpr int kMaxDetour = 16;

// The steps that it is thought to take to get past a side not yet sensed.
constexpr int kUnknownSideSteps = 3;

// What the traits of a cell are worth in steps, found by trial. See Cost.
constexpr double kPerNeighbourUnknown = 1.7;
constexpr double kPerNeighbourSettled = -1.6;
constexpr double kPerPocketDoubling = 1.7;
constexpr double kPerStepOfRemoteness = -0.3;
constexpr double kIfSettledAnyway = 2.4;

// A cell with a side not yet sensed, and the steps to it.
struct Target {
  int cell;
  int steps;
};

int CountUnknown(const Chart& chart, int cell) {
  return std::popcount(chart.unknown(cell));
}

// Searches breadth first, and never past a cell that is a target itself.
std::vector<Target> NearestTargets(const Chart& chart, int from,
                                   Heading facing) {
  struct Stop {
    int cell;
    Heading heading;
    int steps;
  };
  const Grid& grid = chart.certain();
  std::vector<Stop> stops;
  std::vector<Sides> stopped_facing(grid.cells());
  const auto reach = [&](Stop stop) {
    Sides& seen = stopped_facing[stop.cell];
    if (seen & SideOf(stop.heading)) return;
    if (seen != 0 && chart.unknown(stop.cell)) return;
    seen |= SideOf(stop.heading) | SideOf(Opposite(stop.heading));
    stops.push_back(stop);
  };
  reach({from, facing, 0});
  std::vector<Target> targets;
  for (size_t i = 0; i < stops.size() && targets.size() < kMaxTargets; ++i) {
    const auto [cell, heading, steps] = stops[i];
    if (!targets.empty() && steps > targets[0].steps + kMaxDetour) break;
    if (chart.unknown(cell)) {
      targets.push_back({cell, steps});
      continue;
    }
    for (const Heading way : {heading, Opposite(heading)}) {
      if (!grid.IsOpen(cell, way)) continue;
      reach({grid.Neighbour(cell, way), heading, steps + 1});
    }
    reach({cell, Turned(heading, 1), steps + 1});
  }
  return targets;
}

// The cells that are joined to `from` by sides not yet sensed.
int PocketSize(const Chart& chart, int from) {
  std::vector<int> pocket = {from};
  std::vector<bool> inside(chart.certain().cells());
  inside[from] = true;
  for (size_t i = 0; i < pocket.size(); ++i) {
    for (const Heading way : kHeadings) {
      if (chart.Knows(pocket[i], way)) continue;
      const int next = chart.certain().Neighbour(pocket[i], way);
      if (!inside[next]) pocket.push_back(next);
      inside[next] = true;
    }
  }
  return pocket.size();
}

// The mean distance from `from` to the sides not yet sensed.
double Remoteness(const Chart& chart, int from) {
  const Grid& hopeful = chart.hopeful();
  std::vector<bool> reached(hopeful.cells());
  // The cells to reach at each of the next few distances, in rotation.
  std::array<std::vector<int>, kUnknownSideSteps + 1> due = {{{from}}};
  double distances = 0;
  int sides = 0;
  for (int distance = 0, waiting = 1; waiting > 0; ++distance) {
    std::vector<int>& now = due[distance % due.size()];
    for (const int cell : now) {
      --waiting;
      if (reached[cell]) continue;
      reached[cell] = true;
      sides += CountUnknown(chart, cell);
      distances += CountUnknown(chart, cell) * distance;
      for (const Heading way : kHeadings) {
        const int next = hopeful.Neighbour(cell, way);
        if (!hopeful.IsOpen(cell, way) || reached[next]) continue;
        const int steps = chart.Knows(cell, way) ? 1 : kUnknownSideSteps;
        due[(distance + steps) % due.size()].push_back(next);
        ++waiting;
      }
    }
    now.clear();
  }
  return distances / sides;
}

// The steps to a target, adjusted for what the visit does to the rest of the
// tour. Most waste is driving back for what was left behind. So the robot keeps
// to the edge of the unknown, and clears small pockets and outlying parts
// first.
double Cost(const Chart& chart, const Target& target) {
  const int unknown = CountUnknown(chart, target.cell);
  int neighbours_unknown = 0;
  // Neighbours whose last unknown side this visit would sense.
  int settled = 0;
  for (const Heading way : kHeadings) {
    if (chart.Knows(target.cell, way)) continue;
    const int beyond =
        CountUnknown(chart, chart.certain().Neighbour(target.cell, way));
    neighbours_unknown += beyond;
    settled += beyond == 1;
  }
  // Its one unknown side will be sensed if the neighbour there is visited.
  const bool settled_anyway = unknown == 1 && settled == 0;
  const unsigned pocket = PocketSize(chart, target.cell);
  const double doublings = std::bit_width(pocket * pocket) / 2.0;
  return target.steps + kPerNeighbourUnknown * neighbours_unknown / unknown +
         kPerNeighbourSettled * settled + kIfSettledAnyway * settled_anyway +
         kPerPocketDoubling * doublings +
         kPerStepOfRemoteness * Remoteness(chart, target.cell);
}

}  // namespace

std::optional<int> NextCellToMap(const Chart& chart, int cell,
                                 Heading heading) {
  std::optional<int> best;
  double least = 0;
  for (const Target& target : NearestTargets(chart, cell, heading)) {
    const double cost = Cost(chart, target);
    if (best && cost >= least) continue;
    best = target.cell;
    least = cost;
  }
  return best;
}

}  // namespace botarena::maze
