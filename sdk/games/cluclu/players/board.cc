#include "sdk/games/cluclu/players/board.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_map.h"

namespace botarena::cluclu {
namespace {

using Links = std::vector<std::vector<int>>;

int CellNumber(const Stage& stage, Place cell) {
  return cell.line / 2 * stage.width() + cell.column / 2;
}

Step StepOf(const Stage& stage, const Pose& pose, const Stride& stride) {
  Step step = {.letter = stride.after.heading,
               .reveals = stride.reveals,
               .needs_hidden = stride.needs_hidden};
  if (step.letter != WAIT) step.cell = CellNumber(stage, pose.cell);
  if (const std::optional<Place> gate = stride.gate) {
    step.gate = gate->line * 2 * stage.width() + gate->column;
    if (stage.At(*gate) == kIngot) step.ingot = stage.NumberAt(*gate);
  }
  return step;
}

// Breadth-first search from the poses in `queue`, which are 1 tick away.
std::vector<int16_t> Distances(const Links& links, std::vector<int> queue) {
  std::vector<int16_t> distances(links.size(), kNever);
  for (const int pose : queue) distances[pose] = 1;
  for (size_t i = 0; i < queue.size(); ++i) {
    const int further = distances[queue[i]] + 1;
    for (const int next : links[queue[i]]) {
      if (further >= distances[next]) continue;
      distances[next] = further;
      queue.push_back(next);
    }
  }
  return distances;
}

}  // namespace

Board::Board(const Stage& stage) : ingots_at_(stage.width() * stage.height()) {
  for (const Place gate : stage.ingots()) {
    const Place before = {gate.column - 1 + gate.column % 2,
                          gate.line - 1 + gate.line % 2};
    start_.left.Add(ingots());
    const std::array cells = {CellNumber(stage, before),
                              CellNumber(stage, gate)};
    for (const int cell : cells) ingots_at_[cell].push_back(ingots());
    cells_of_.push_back(cells);
  }
  NumberPoses(stage);
  MeasureDistances();
  MeasureLifetimes();
}

int Board::PlainBound(const Position& position) const {
  int bound = (position.left.size() + 1) / 2;
  const auto [first, second] = position.poses;
  for (int ingot = 0; ingot < ingots(); ++ingot) {
    if (!position.left.Has(ingot)) continue;
    bound = std::max(bound,
                     std::min(TicksTo(first, ingot), TicksTo(second, ingot)));
  }
  return bound;
}

bool Board::IsDoomed(const Position& position) const {
  const int lifetime =
      std::min(lifetimes_[position.poses[0]], lifetimes_[position.poses[1]]);
  return lifetime < kNever && lifetime < PlainBound(position);
}

Position Board::After(const Plan& moves) const {
  Position position = start_;
  for (const Letters& letters : moves) {
    const auto step = [&](int player) {
      return *std::ranges::find(steps_[position.poses[player]], letters[player],
                                &Step::letter);
    };
    position = position.After(step(0), step(1));
  }
  return position;
}

void Board::NumberPoses(const Stage& stage) {
  std::vector<Pose> found;
  absl::flat_hash_map<std::tuple<int, Letter, bool, bool>, uint16_t> numbers;
  const auto number = [&](const Pose& pose) {
    const auto [entry, is_new] =
        numbers.try_emplace({CellNumber(stage, pose.cell), pose.heading,
                             pose.bouncing, pose.zigzag_barred},
                            found.size());
    if (is_new) found.push_back(pose);
    return entry->second;
  };
  start_.poses = {number({stage.start(0)}), number({stage.start(1)})};
  while (steps_.size() < found.size()) {
    const Pose pose = found[steps_.size()];
    cell_of_pose_.push_back(CellNumber(stage, pose.cell));
    std::vector<Step>& steps = steps_.emplace_back();
    for (const Letter letter : kLetters) {
      const Stride stride = StrideOf(stage, 0, pose, letter);
      if (stride.fault != nullptr) continue;
      steps.push_back(StepOf(stage, pose, stride));
      steps.back().to = number(stride.after);
    }
  }
}

void Board::MeasureDistances() {
  Links backwards(poses());
  Links before_taking(ingots());
  for (int pose = 0; pose < poses(); ++pose) {
    for (const Step& step : steps_[pose]) {
      backwards[step.to].push_back(pose);
      if (step.ingot != kNone) before_taking[step.ingot].push_back(pose);
    }
  }
  for (int ingot = 0; ingot < ingots(); ++ingot) {
    ticks_to_.push_back(Distances(backwards, before_taking[ingot]));
  }
}

void Board::MeasureLifetimes() {
  lifetimes_.assign(poses(), kNever);
  for (bool changed = true; changed;) {
    changed = false;
    for (int pose = poses() - 1; pose >= 0; --pose) {
      int longest = 0;
      for (const Step& step : steps_[pose]) {
        longest = std::max(longest, 1 + lifetimes_[step.to]);
      }
      if (longest >= lifetimes_[pose]) continue;
      lifetimes_[pose] = longest;
      changed = true;
    }
  }
}

}  // namespace botarena::cluclu
