#include "sdk/games/micromouse/players/fast_run.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <queue>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "sdk/games/hasher.h"

namespace botarena::micromouse {
namespace {

constexpr double kNoPath = std::numeric_limits<double>::infinity();
// The gates' distances from the middle of a doorway, in mm. The line between
// two outer gates around a corner just grazes the post.
constexpr std::array kGateOffsets = {-30.0, 0.0, 30.0};

// The length of a taut path from any point to a goal cell. Paths run straight
// between gates, a few points across each doorway, so they cut corners and
// take staircases on the diagonal.
class DistanceField {
 public:
  // `maze` must outlive the object.
  explicit DistanceField(const maze::Maze& maze)
      : maze_(maze), gates_of_(maze.grid.cells()) {
    for (int cell = 0; cell < maze.grid.cells(); ++cell) {
      for (const Heading side : {maze::kEast, maze::kSouth}) {
        if (maze.grid.IsOpen(cell, side)) AddGates(cell, side);
      }
    }
    Flood();
  }

  // In mm; infinite where no goal can be reached.
  double At(Vector point) const {
    double least = kNoPath;
    for (const int index : gates_of_[CellUnder(maze_.grid, point)]) {
      const Gate& gate = gates_[index];
      if (gate.distance >= least) continue;
      least = std::min(least, gate.distance + (gate.position - point).Length());
    }
    return least;
  }

 private:
  struct Gate {
    Vector position;
    // The cells on either side.
    std::array<int, 2> cells;
    double distance;
  };

  void AddGates(int cell, Heading side) {
    const int beyond = maze_.grid.Neighbour(cell, side);
    const Vector middle =
        CentreOf(maze_.grid, cell) + Along(side) * (kCellPitch / 2);
    const bool at_goal = maze_.IsGoal(cell) || maze_.IsGoal(beyond);
    for (const double offset : kGateOffsets) {
      gates_of_[cell].push_back(gates_.size());
      gates_of_[beyond].push_back(gates_.size());
      gates_.push_back({.position = middle + Along(side).Right() * offset,
                        .cells = {cell, beyond},
                        .distance = at_goal ? 0 : kNoPath});
    }
  }

  void Flood() {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    for (int i = 0; i < std::ssize(gates_); ++i) {
      if (gates_[i].distance == 0) waiting.emplace(0, i);
    }
    while (!waiting.empty()) {
      const auto [distance, index] = waiting.top();
      waiting.pop();
      const Gate& gate = gates_[index];
      if (distance > gate.distance) continue;
      for (const int cell : gate.cells) {
        for (const int other : gates_of_[cell]) {
          const double through =
              distance + (gates_[other].position - gate.position).Length();
          if (through >= gates_[other].distance) continue;
          gates_[other].distance = through;
          waiting.emplace(through, other);
        }
      }
    }
  }

  const maze::Maze& maze_;
  std::vector<Gate> gates_;
  // Indices into `gates_`, by cell.
  std::vector<std::vector<int>> gates_of_;
};

// A fast robot always has a wheel at full power.
constexpr std::array<Power, 7> kChoices = {{{255, 255},
                                            {255, 170},
                                            {170, 255},
                                            {255, 0},
                                            {0, 255},
                                            {255, -255},
                                            {-255, 255}}};

// Robots kept, over all the frames of a run, and the most kept in one frame.
constexpr double kWork = 100'000;
constexpr int kMinWidth = 50;
constexpr int kMaxWidth = 300;
// A full-speed frame's distance, in mm.
constexpr double kStride = kTopSpeed * kTickMs * kTicksPerFrame / 1000;
// The search gives up when it has taken this many times the frames that the
// distance needs at full speed, and some more to get going.
constexpr int kMaxSlowdown = 3;
constexpr int kSpareFrames = 50;
// A robot is judged by where it would be this many seconds on. That rewards
// speed in the right direction, and drops robots that are about to crash.
constexpr double kLookAheadSeconds = 0.05;

// How a robot came about: from which of the last frame's, by which choice.
struct Origin {
  uint16_t parent;
  uint8_t choice;

  auto operator<=>(const Origin&) const = default;
};

struct Candidate {
  Mouse mouse;
  Origin origin;
  // Still to drive, in mm.
  double distance = 0;
};

// Robots with the same key are so alike that only the best is worth keeping.
uint64_t SimilarityKey(const Mouse& mouse) {
  const auto bin = [](double value, double size) {
    return static_cast<int>(std::floor(value / size));
  };
  Hasher hasher;
  hasher.Add(bin(mouse.position.x, 8), bin(mouse.position.y, 8),
             bin(mouse.heading.x, 0.15), bin(mouse.heading.y, 0.15),
             bin(mouse.left_speed - mouse.right_speed, 200));
  return hasher.hash();
}

class Search {
 public:
  explicit Search(const maze::Maze& maze)
      : maze_(maze), field_(maze), beam_{Mouse::AtStart(maze.grid)} {}

  std::vector<Power> Run() {
    const double frames = field_.At(beam_[0].position) / kStride;
    if (std::isinf(frames)) return {};
    const size_t width =
        std::clamp<double>(kWork / frames, kMinWidth, kMaxWidth);
    while (!beam_.empty() &&
           std::ssize(history_) < kMaxSlowdown * frames + kSpareFrames) {
      Expand();
      if (arrival_) return Retrace(arrival_->second);
      Select(width);
    }
    return {};
  }

 private:
  void Expand() {
    candidates_.clear();
    for (uint16_t parent = 0; parent < beam_.size(); ++parent) {
      for (uint8_t choice = 0; choice < kChoices.size(); ++choice) {
        Try({parent, choice});
      }
    }
  }

  void Try(Origin origin) {
    const Grid& grid = maze_.grid;
    Mouse mouse = beam_[origin.parent];
    const int first_cell = CellUnder(grid, mouse.position);
    for (int tick = 0; tick < kTicksPerFrame; ++tick) {
      mouse.Tick(kChoices[origin.choice]);
      if (Touches(grid, mouse.position)) return;
      const int cell = CellUnder(grid, mouse.position);
      if (cell != first_cell && maze_.IsGoal(cell)) {
        if (!arrival_ || tick < arrival_->first) arrival_ = {tick, origin};
        return;
      }
    }
    const Vector soon =
        mouse.position + mouse.heading * (mouse.speed() * kLookAheadSeconds);
    if (Touches(grid, soon)) return;
    // The field grows again inside a goal cell.
    const int cell = CellUnder(grid, soon);
    const double sign = cell != first_cell && maze_.IsGoal(cell) ? -1 : 1;
    candidates_.push_back({mouse, origin, sign * field_.At(soon)});
  }

  void Select(size_t width) {
    std::ranges::sort(candidates_, {}, [](const Candidate& candidate) {
      return std::tie(candidate.distance, candidate.origin);
    });
    beam_.clear();
    std::vector<Origin>& origins = history_.emplace_back();
    absl::flat_hash_set<uint64_t> kept(2 * width);
    for (const Candidate& candidate : candidates_) {
      if (beam_.size() == width) break;
      if (!kept.insert(SimilarityKey(candidate.mouse)).second) continue;
      beam_.push_back(candidate.mouse);
      origins.push_back(candidate.origin);
    }
  }

  std::vector<Power> Retrace(Origin origin) const {
    std::vector<Power> powers = {kChoices[origin.choice]};
    for (auto frame = history_.rbegin(); frame != history_.rend(); ++frame) {
      origin = (*frame)[origin.parent];
      powers.push_back(kChoices[origin.choice]);
    }
    std::ranges::reverse(powers);
    return powers;
  }

  const maze::Maze& maze_;
  const DistanceField field_;
  std::vector<Mouse> beam_;
  std::vector<Candidate> candidates_;
  // The origins of each frame's beam.
  std::vector<std::vector<Origin>> history_;
  // The earliest tick of this frame at which a robot entered a goal, and how.
  std::optional<std::pair<int, Origin>> arrival_;
};

}  // namespace

std::vector<Power> PlanFastRun(const maze::Maze& maze) {
  return Search(maze).Run();
}

}  // namespace botarena::micromouse
