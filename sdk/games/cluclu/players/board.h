// A stage compiled for search: every pose numbered, with its legal steps.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "sdk/games/cluclu/rules.h"

namespace botarena::cluclu {

inline constexpr int kNone = -1;
// A distance that no run can cover.
inline constexpr int kNever = kMaxTicks + 1;

// A Stride with its pose, cell, gate and ingot given by number.
struct Step {
  Letter letter = WAIT;
  // The pose that it leads to.
  int to = 0;
  // The cell occupied, the gate crossed and its ingot; each may be kNone.
  int cell = kNone;
  int gate = kNone;
  int ingot = kNone;
  RubberSet reveals = 0;
  RubberSet needs_hidden = 0;
};

// The state of a run, apart from the time.
struct Position {
  IngotSet left;
  RubberSet revealed = 0;
  std::array<uint16_t, 2> poses = {};
  // How many more ingots the first player has taken than the second.
  int16_t lead = 0;

  Position After(const Step& first, const Step& second) const {
    Position next = *this;
    next.revealed |= first.reveals | second.reveals;
    next.poses = {static_cast<uint16_t>(first.to),
                  static_cast<uint16_t>(second.to)};
    next.lead += Takes(first) - Takes(second);
    if (first.ingot != kNone) next.left.Remove(first.ingot);
    if (second.ingot != kNone) next.left.Remove(second.ingot);
    return next;
  }

  bool Takes(const Step& step) const {
    return step.ingot != kNone && left.Has(step.ingot);
  }
  bool Allows(const Step& step) const {
    return (step.needs_hidden & revealed) == 0;
  }

  // A form that this position shares with the one with the players exchanged.
  Position Canonical() const {
    if (poses[0] <= poses[1]) return *this;
    return {left, revealed, {poses[1], poses[0]}, static_cast<int16_t>(-lead)};
  }
  Position WithoutLead() const { return {left, revealed, poses}; }

  bool operator==(const Position&) const = default;

  template <typename H>
  friend H AbslHashValue(H hash, const Position& p) {
    return H::combine(std::move(hash), p.left.Digest(), p.revealed,
                      p.poses[0] << 16 | p.poses[1], p.lead);
  }
};

// Immutable. Distances suppose that no rubber is ever revealed, so they are
// never too long.
class Board {
 public:
  explicit Board(const Stage& stage);

  const Position& start() const { return start_; }
  int poses() const { return static_cast<int>(steps_.size()); }
  int cells() const { return static_cast<int>(ingots_at_.size()); }
  int ingots() const { return static_cast<int>(cells_of_.size()); }

  const std::vector<Step>& steps(int pose) const { return steps_[pose]; }
  // The cell of `pose`; for a player that waits, its start cell.
  int CellOf(int pose) const { return cell_of_pose_[pose]; }
  const std::array<int, 2>& CellsOf(int ingot) const {
    return cells_of_[ingot];
  }
  // How many of a cell's gates hold one of the ingots `left`.
  int Degree(int cell, const IngotSet& left) const {
    int degree = 0;
    for (const int ingot : ingots_at_[cell]) degree += left.Has(ingot);
    return degree;
  }

  // Whether the ingots round a cell and the players in it are an odd number.
  // Taking an ingot never changes that; any other crossing does, on both sides.
  bool IsOdd(int cell, const Position& position) const {
    int count = Degree(cell, position.left);
    for (const int pose : position.poses) count += CellOf(pose) == cell;
    return count % 2 == 1;
  }

  // No run from `position` is won in fewer ticks: a player takes at most one
  // ingot in a tick, and must get to each.
  int PlainBound(const Position& position) const;
  // The fewest ticks from `pose` until `ingot` is taken, or kNever.
  int TicksTo(int pose, int ingot) const { return ticks_to_[ingot][pose]; }

  // True only if a player will be out of legal letters before the ingots left
  // can be taken. It may miss such positions.
  bool IsDoomed(const Position& position) const;

  // The position after legal moves from the start.
  Position After(const Plan& moves) const;

  // Calls `visit` with the two steps of each legal move that does not collide.
  template <typename Visit>
  void ForEachMove(const Position& position, Visit visit) const {
    for (const Step& first : steps_[position.poses[0]]) {
      if (!position.Allows(first)) continue;
      for (const Step& second : steps_[position.poses[1]]) {
        const bool collide =
            (first.cell == second.cell && first.cell != kNone) ||
            (first.gate == second.gate && first.gate != kNone);
        if (!collide && position.Allows(second)) visit(first, second);
      }
    }
  }

  // Calls `flip` with each cell that a move makes odd or even, and the position
  // just before. A cell may be flipped more than once.
  template <typename Flip>
  void ForEachFlip(Position position, const Step& first, const Step& second,
                   Flip flip) const {
    for (const int player : {0, 1}) {
      const Step& step = player == 0 ? first : second;
      if (position.Takes(step)) {
        position.left.Remove(step.ingot);
      } else if (step.gate != kNone && step.cell != CellOf(step.to)) {
        flip(step.cell, position);
        flip(CellOf(step.to), position);
      }
      position.poses[player] = step.to;
    }
  }

 private:
  void NumberPoses(const Stage& stage);
  void MeasureDistances();
  void MeasureLifetimes();

  Position start_;
  std::vector<std::vector<Step>> steps_;
  std::vector<int> cell_of_pose_;
  std::vector<std::array<int, 2>> cells_of_;
  std::vector<std::vector<int>> ingots_at_;
  std::vector<std::vector<int16_t>> ticks_to_;
  // For each pose, the most ticks that it can go on for, or kNever.
  std::vector<int> lifetimes_;
};

}  // namespace botarena::cluclu
