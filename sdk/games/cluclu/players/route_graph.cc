#include "sdk/games/cluclu/players/route_graph.h"

#include "absl/container/flat_hash_map.h"

namespace botarena::cluclu {
namespace {

constexpr Work kWorkPerNode = 150;

struct RouteState {
  int pose = kNone;
  IngotSet remembered;

  bool operator==(const RouteState&) const = default;
};

struct RouteStateHash {
  size_t operator()(const RouteState& state) const {
    return Scramble(state.remembered.Digest() + state.pose);
  }
};

}  // namespace

std::optional<RouteGraph> RouteGraph::Build(const Board& board,
                                            const IngotMemory& memory,
                                            const Position& position, int ticks,
                                            size_t max_nodes, Effort& effort) {
  RouteGraph graph = {.nodes = {Node()}};
  std::vector<RouteState> states(1);
  absl::flat_hash_map<RouteState, int, RouteStateHash> numbers;
  const auto number = [&](const RouteState& state) {
    const auto [entry, is_new] = numbers.try_emplace(state, states.size());
    if (is_new) {
      states.push_back(state);
      graph.nodes.push_back({state.pose});
      effort.Spend(kWorkPerNode);
    }
    return entry->second;
  };
  const auto link = [&](int node, const Step& step) {
    RouteState after = {step.to, states[node].remembered};
    const int arc = step.letter - UP;
    if (position.Takes(step) && !after.remembered.Has(step.ingot)) {
      graph.nodes[node].ingot[arc] = step.ingot;
      after.remembered.Add(step.ingot);
    }
    if (step.gate != kNone) graph.nodes[node].cell[arc] = board.CellOf(step.to);
    after.remembered = after.remembered & memory[step.to];
    const int next = number(after);
    graph.nodes[node].next[arc] = next;
  };
  graph.sources = {number({position.poses[0]}), number({position.poses[1]})};
  graph.within.push_back(states.size());
  for (int node = kEnd + 1; graph.ticks() < ticks;) {
    for (; node < graph.within.back(); ++node) {
      for (const Step& step : board.steps(states[node].pose)) {
        if (step.letter != WAIT && position.Allows(step)) link(node, step);
      }
      if (states.size() > max_nodes) return std::nullopt;
    }
    graph.within.push_back(states.size());
  }
  return graph;
}

}  // namespace botarena::cluclu
