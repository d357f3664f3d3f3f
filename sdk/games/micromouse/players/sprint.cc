#include "sdk/games/micromouse/players/sprint.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "sdk/games/micromouse/players/distance_field.h"
#include "sdk/games/support/hasher.h"

namespace botarena::micromouse {
namespace {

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
constexpr int kPatience = 3;
constexpr int kSpareFrames = 50;
// A robot is judged by where it would be this many seconds on. That rewards
// speed in the right direction, and drops robots that are about to crash.
constexpr double kForesight = 0.05;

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
uint64_t LikenessOf(const Mouse& mouse) {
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
           std::ssize(history_) < kPatience * frames + kSpareFrames) {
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
        mouse.position + mouse.heading * (mouse.speed() * kForesight);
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
      if (!kept.insert(LikenessOf(candidate.mouse)).second) continue;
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

std::vector<Power> PlanSprint(const maze::Maze& maze) {
  return Search(maze).Run();
}

}  // namespace botarena::micromouse
