#include "sdk/games/cluclu/players/route_graph.h"

#include <utility>

#include "absl/container/flat_hash_map.h"

namespace botarena::cluclu {
namespace {

constexpr Work kWorkPerNode = 150;

struct Mind {
  int pose = kNone;
  IngotSet remembered;

  bool operator==(const Mind&) const = default;
};

struct MindHash {
  size_t operator()(const Mind& mind) const {
    return Scramble(mind.remembered.Digest() + mind.pose);
  }
};

}  // namespace

std::optional<RouteGraph> RouteGraph::Build(const Board& board,
                                            const Recall& recall,
                                            const Position& position, int ticks,
                                            size_t max_nodes, Effort& effort) {
  RouteGraph graph = {.nodes = {Node()}};
  std::vector<Mind> minds(1);
  absl::flat_hash_map<Mind, int, MindHash> numbers;
  const auto number = [&](const Mind& mind) {
    const auto [entry, is_new] = numbers.try_emplace(mind, minds.size());
    if (is_new) {
      minds.push_back(mind);
      graph.nodes.push_back({mind.pose});
      effort.Spend(kWorkPerNode);
    }
    return entry->second;
  };
  const auto link = [&](int node, const Step& step) {
    Mind after = {step.to, minds[node].remembered};
    const int arc = step.letter - UP;
    if (position.Takes(step) && !after.remembered.Has(step.ingot)) {
      graph.nodes[node].ingot[arc] = step.ingot;
      after.remembered.Add(step.ingot);
    }
    if (step.gate != kNone) graph.nodes[node].cell[arc] = board.CellOf(step.to);
    after.remembered = after.remembered & recall[step.to];
    const int next = number(after);
    graph.nodes[node].next[arc] = next;
  };
  graph.sources = {number({position.poses[0]}), number({position.poses[1]})};
  graph.within.push_back(minds.size());
  for (int node = kEnd + 1; graph.ticks() < ticks;) {
    for (; node < graph.within.back(); ++node) {
      for (const Step& step : board.steps(minds[node].pose)) {
        if (step.letter != WAIT && position.Allows(step)) link(node, step);
      }
      if (minds.size() > max_nodes) return std::nullopt;
    }
    graph.within.push_back(minds.size());
  }
  return graph;
}

}  // namespace botarena::cluclu
