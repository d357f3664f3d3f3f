// Sets of the board's cells, and the hops that are safe from them.
#pragma once

#include <array>
#include <bit>
#include <bitset>

#include "sdk/games/frogger/rules.h"

namespace botarena::frogger {

// A strip of the board, as high as the board is. Its rows lie end to end in a
// set of bits, so one shift moves every frog in the set.
template <int kFirstColumn, int kWidth>
struct Strip {
  using Cells = std::bitset<kRows * kWidth>;

  static Cells InRow(int row, Columns columns = kAllColumns) {
    return Cells(columns >> kFirstColumn & ((1U << kWidth) - 1))
           << row * kWidth;
  }
  static bool Has(const Cells& cells, int row, int column) {
    return column >= kFirstColumn && column < kFirstColumn + kWidth &&
           cells[row * kWidth + column - kFirstColumn];
  }
  static void Add(Cells& cells, int row, int column) {
    cells[row * kWidth + column - kFirstColumn] = true;
  }

  // The hops within the strip that survive one frame.
  class SafeHops {
   public:
    [[gnu::flatten]] SafeHops(const Traffic& traffic, int time) {
      constexpr Columns kLeftEdge = 1U << kFirstColumn;
      constexpr Columns kRightEdge = kLeftEdge << (kWidth - 1);
      const std::array<SafeColumns, kRows> safe = traffic.SafeInEachRow(time);
#pragma GCC unroll kRows
      for (int row = 0; row < kRows; ++row) {
        stay_ |= InRow(row, safe[row].to_stay);
        left_ |= InRow(row, safe[row].to_hop_left & ~kLeftEdge);
        right_ |= InRow(row, safe[row].to_hop_right & ~kRightEdge);
        land_ |= InRow(row, safe[row].to_land);
      }
    }

    // The cells that they lead to from `cells`.
    [[gnu::flatten]] Cells From(const Cells& cells) const {
      return (cells & stay_) | (cells & left_) >> 1 | (cells & right_) << 1 |
             ((cells << kWidth | cells >> kWidth) & land_);
    }
    // The cells from which they lead into `cells`.
    [[gnu::flatten]] Cells Into(const Cells& cells) const {
      const Cells landings = cells & land_;
      return (cells & stay_) | (cells << 1 & left_) | (cells >> 1 & right_) |
             landings << kWidth | landings >> kWidth;
    }

   private:
    Cells stay_, left_, right_, land_;
  };
};

using WholeBoard = Strip<0, kColumns>;
// Its 63 cells fit one machine word.
using ConfinedStrip =
    Strip<std::countr_zero(kConfinedColumns), std::popcount(kConfinedColumns)>;

}  // namespace botarena::frogger
