// Decides whether a stage can be won within a number of ticks.
//
// Both players are searched together, depth first and under the full rules. A
// line is dropped when a PriceBound refutes it. Prices go stale as ingots are
// taken, so a position that a quick probe cannot settle gets its own bound.
#pragma once

#include <cstddef>
#include <vector>

#include "sdk/games/cluclu/players/bound_builder.h"
#include "sdk/games/cluclu/players/refutation_table.h"

namespace botarena::cluclu {

enum class Verdict { kWon, kRefuted, kUnknown };

// One thread's search. Searches that share a RefutationTable share the work,
// and one that is started again skips what has been refuted.
class ExactSearch {
 public:
  // The references outlive the search.
  ExactSearch(const Board& board, RefutationTable& refutations, Effort& effort)
      : board_(board), refutations_(refutations), effort_(effort) {}

  // `bound` is for the start, and sets the ticks allowed. The search's own
  // bounds stay within `memory_bytes`. Unknown if the effort ran out.
  Verdict Run(const BoundBuilder& builder, const PriceBound& bound,
              bool even_split, size_t memory_bytes);

  // After kWon, the plan; after kUnknown, the moves that it was looking into.
  const Plan& line() const { return line_; }

 private:
  // A position, and how it was reached.
  struct Node {
    Position position;
    PriceBound::Cursor cursor;
    Letters letters = {};
    int slack = 0;
  };
  // The bound that a node's cursor belongs to.
  struct Scope {
    const BoundBuilder& builder;
    const PriceBound& bound;
    size_t free_bytes;
  };

  Goal GoalAt(const Node& node) const {
    return {node.cursor.ticks_left, even_split_};
  }
  // Adds the moves that `bound` allows to `children`, the most slack first.
  void Expand(const Node& node, const PriceBound& bound,
              std::vector<Node>& children) const;
  // Searches under `bound` alone, until `probe_ends_at_`.
  Verdict Probe(const Node& node, const PriceBound& bound);
  Verdict Visit(const Node& node, const Scope& scope);
  Verdict BranchWithOwnBound(const Node& node, const Scope& scope);
  Verdict Branch(const Node& node, const Scope& scope);

  const Board& board_;
  RefutationTable& refutations_;
  Effort& effort_;
  bool even_split_ = false;
  // The moves from the start to the position being searched.
  Plan line_;
  std::vector<Node> probe_stack_;
  Work probe_ends_at_ = 0;
};

}  // namespace botarena::cluclu
