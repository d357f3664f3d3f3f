#include "sdk/games/cluclu/players/exact_search.h"

#include <algorithm>
#include <cstdlib>

namespace botarena::cluclu {
namespace {

constexpr Work kWorkPerProbe = 120;
constexpr Work kWorkPerVisit = 400;
// A probe may cost about a tenth of what a new bound would.
constexpr Work kProbeWorkPerEntry = 4;

bool CanSplitEvenly(const Position& position, int ticks_left) {
  const int left = position.left.size();
  const int lead = std::abs(position.lead);
  return lead <= left && left + lead <= 2 * ticks_left;
}

}  // namespace

Verdict ExactSearch::Run(const BoundBuilder& builder, const PriceBound& bound,
                         bool even_split, size_t memory_bytes) {
  even_split_ = even_split;
  line_.clear();
  return Branch({board_.start(), bound.start()},
                {builder, bound, memory_bytes});
}

void ExactSearch::Expand(const Node& node, const PriceBound& bound,
                         std::vector<Node>& children) const {
  const size_t first_child = children.size();
  bound.ForEachMove(
      node.position, node.cursor,
      [&](const Step& first, const Step& second,
          const PriceBound::Cursor& cursor, int slack) {
        const Position after = node.position.After(first, second);
        if (even_split_ && !CanSplitEvenly(after, cursor.ticks_left)) return;
        const auto place = std::find_if(
            children.begin() + first_child, children.end(),
            [slack](const Node& child) { return child.slack < slack; });
        children.insert(place,
                        {after, cursor, {first.letter, second.letter}, slack});
      });
}

Verdict ExactSearch::Probe(const Node& node, const PriceBound& bound) {
  if (node.position.left.empty()) return Verdict::kWon;
  effort_.Spend(kWorkPerProbe);
  if (effort_.spent() > probe_ends_at_) return Verdict::kUnknown;
  const size_t first_child = probe_stack_.size();
  Expand(node, bound, probe_stack_);
  Verdict verdict = Verdict::kRefuted;
  for (size_t i = first_child;
       i < probe_stack_.size() && verdict == Verdict::kRefuted; ++i) {
    const Node child = probe_stack_[i];
    line_.push_back(child.letters);
    verdict = Probe(child, bound);
    if (verdict != Verdict::kWon) line_.pop_back();
  }
  probe_stack_.resize(first_child);
  return verdict;
}

Verdict ExactSearch::Visit(const Node& node, const Scope& scope) {
  const Goal goal = GoalAt(node);
  effort_.Spend(kWorkPerVisit);
  if (refutations_.IsRefuted(node.position, goal)) return Verdict::kRefuted;
  if (effort_.Exhausted()) return Verdict::kUnknown;
  line_.push_back(node.letters);
  refutations_.Enter(node.position, goal);
  probe_ends_at_ = effort_.spent() + kProbeWorkPerEntry * goal.ticks *
                                         scope.bound.graph().nodes.size();
  Verdict verdict = Probe(node, scope.bound);
  if (verdict == Verdict::kUnknown) verdict = BranchWithOwnBound(node, scope);
  if (verdict == Verdict::kRefuted) refutations_.Refute(node.position, goal);
  refutations_.Leave(node.position, goal);
  if (verdict == Verdict::kRefuted) line_.pop_back();
  return verdict;
}

Verdict ExactSearch::BranchWithOwnBound(const Node& node, const Scope& scope) {
  // Most of the memory is left for the bounds further down.
  const size_t share = scope.free_bytes / 4;
  if (scope.builder.BytesWith(scope.bound) > share) return Branch(node, scope);
  BoundBuilder builder = scope.builder;
  const std::optional<PriceBound> bound = builder.BuildForPosition(
      node.position, node.cursor.ticks_left, share, effort_);
  if (!bound) return Branch(node, scope);
  return Branch(
      {node.position, bound->start()},
      {builder, *bound, scope.free_bytes - builder.BytesWith(*bound)});
}

Verdict ExactSearch::Branch(const Node& node, const Scope& scope) {
  std::vector<Node> children;
  Expand(node, scope.bound, children);
  // A child that another thread is searching goes to the back, once.
  const size_t distinct = children.size();
  for (size_t i = 0; i < children.size(); ++i) {
    const Node child = children[i];
    if (i < distinct && refutations_.IsBusy(child.position, GoalAt(child))) {
      children.push_back(child);
    } else if (const Verdict verdict = Visit(child, scope);
               verdict != Verdict::kRefuted) {
      return verdict;
    }
  }
  return Verdict::kRefuted;
}

}  // namespace botarena::cluclu
