// Proves that a position cannot be won in time, by Lagrangian relaxation.
//
// Put a price on each duty that any winning pair of routes must do. If the best
// that the two players can earn, each by itself, is less than the sum of the
// prices, there is no such pair. Any prices give a valid proof, and the sums
// are exact, so looking for good prices can fail but never mislead.
//
// There are two kinds of duty. Each ingot must be taken. And if the ingots
// round a cell and the players in it make an odd number, then a route must end
// there or cross one of its gates without taking anything.
#pragma once

#include <array>
#include <vector>

#include "sdk/games/cluclu/players/route_graph.h"

namespace botarena::cluclu {

// A price for each ingot, then for each cell. Only their proportions matter.
using Prices = std::vector<double>;

// How to look for better prices. A step is a fraction of the mean price, and
// shrinks from round to round.
struct StepSchedule {
  int rounds = 0;
  double first_step = 0;
  double shrink = 1;
};

class PriceBound {
 public:
  // Where a line of play from the bound's position has got to.
  struct Cursor {
    std::array<int, 2> nodes = {};
    int ticks_left = 0;
    // What the players must still earn.
    int owed = 0;
  };

  // A stretch of a route between two takings of one ingot.
  struct Loop {
    int ingot;
    std::vector<int> poses;
  };

  // `graph` starts from `position`. Improves `prices`, and stops as soon as
  // they refute the position. `board` outlives the bound.
  PriceBound(const Board& board, const Position& position, RouteGraph graph,
             const Prices& prices, StepSchedule schedule, Effort& effort);

  const Prices& prices() const { return prices_; }
  const RouteGraph& graph() const { return graph_; }
  Cursor start() const { return {graph_.sources, graph_.ticks(), total_}; }

  // The loops of the best routes in the later rounds, shortest first.
  const std::vector<Loop>& loops() const { return loops_; }
  bool Refutes() const { return Slack(start()) < 0; }

  // Calls `visit` with each move from `position` that is not refuted: its two
  // steps, then the cursor and the slack after it.
  template <typename Visit>
  void ForEachMove(const Position& position, const Cursor& cursor,
                   Visit visit) const {
    if (cursor.ticks_left == 0) return;
    board_.ForEachMove(position, [&](const Step& first, const Step& second) {
      Cursor next = {
          {graph_.Follow(cursor.nodes[0], first.letter),
           graph_.Follow(cursor.nodes[1], second.letter)},
          cursor.ticks_left - 1,
          cursor.owed - Earned(position, first) - Earned(position, second)};
      if (Slack(next) < 0) return;
      // Serving a cell that is even earns nothing, and makes it odd again.
      board_.ForEachFlip(
          position, first, second, [&](int cell, const Position& before) {
            if (CellPrice(cell) > 0 && !board_.IsOdd(cell, before)) {
              next.owed += 2 * CellPrice(cell);
            }
          });
      if (const int slack = Slack(next); slack >= 0) {
        visit(first, second, next, slack);
      }
    });
  }

  // The sum of all prices, which is the scale of a slack.
  static constexpr int kTotal = 1 << 18;

 private:
  // How much more the players could earn than they owe. If this is negative,
  // the line cannot win.
  int Slack(const Cursor& cursor) const {
    const int* best = Layer(cursor.ticks_left);
    return best[cursor.nodes[0]] + best[cursor.nodes[1]] - cursor.owed;
  }

  int DutyOfCell(int cell) const { return board_.ingots() + cell; }
  int CellPrice(int cell) const {
    return cell == kNone ? 0 : whole_prices_[DutyOfCell(cell)];
  }
  int IngotPrice(int ingot) const {
    return ingot == kNone ? 0 : whole_prices_[ingot];
  }
  int Earned(const Position& position, const Step& step) const {
    if (position.Takes(step)) return IngotPrice(step.ingot);
    if (step.gate == kNone) return 0;
    return CellPrice(step.cell) + CellPrice(board_.CellOf(step.to));
  }
  const int* Layer(int ticks_left) const {
    return &best_[layer_starts_[ticks_left]];
  }

  void FindDuties(const Position& position);
  void Normalise(Prices& prices) const;
  // Fills the tables for `prices`, and returns the slack at the start.
  int Evaluate(const Prices& prices, Effort& effort);
  void PriceArcs();
  // Adds the duties that the best route from `source` does to `done`.
  void TraceRoute(int source, bool note_loops, std::vector<int>& done);
  void Improve(StepSchedule schedule, Effort& effort);

  struct Arcs {
    std::array<int, RouteGraph::kArcs> next;
    std::array<int, RouteGraph::kArcs> earns;
  };

  const Board& board_;
  RouteGraph graph_;
  // Indices into the prices.
  std::vector<int> duties_;
  Prices prices_;
  std::vector<int> whole_prices_;
  int total_ = 0;
  std::vector<Arcs> arcs_;
  // The most that can be earned from each node, in a layer for each number of
  // ticks left.
  std::vector<int> best_;
  std::vector<size_t> layer_starts_;
  std::vector<Loop> loops_;
};

}  // namespace botarena::cluclu
