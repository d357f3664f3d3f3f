// The routes of one player, ignoring the other and with a limited memory.
//
// It remembers having taken an ingot only while it stays near, and may take the
// ingot again once it has forgotten. Every real route is among these, and there
// are few enough states to find the best one by dynamic programming. In vehicle
// routing this is called the ng-route relaxation.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sdk/games/cluclu/players/board.h"
#include "sdk/games/cluclu/players/effort.h"

namespace botarena::cluclu {

// For each pose, the ingots that a player there still remembers taking.
using IngotMemory = std::vector<IngotSet>;

// A node is a pose and the ingots remembered. Nodes are numbered in the order
// in which the players can reach them.
struct RouteGraph {
  // An arc for each direction. Waiting never helps a lone player, so it has
  // none.
  static constexpr int kArcs = 4;
  // Where an illegal letter leads. A route that ends early stays here.
  static constexpr int kEnd = 0;

  struct Node {
    int pose = kNone;
    // By letter, from UP: the next node, the ingot taken and the cell entered.
    std::array<int, kArcs> next = {kEnd, kEnd, kEnd, kEnd};
    std::array<int16_t, kArcs> ingot = {kNone, kNone, kNone, kNone};
    std::array<int16_t, kArcs> cell = {kNone, kNone, kNone, kNone};
  };

  // The routes of up to `ticks` from `position`, or nothing if they need more
  // than `max_nodes`.
  static std::optional<RouteGraph> Build(const Board& board,
                                         const IngotMemory& memory,
                                         const Position& position, int ticks,
                                         size_t max_nodes, Effort& effort);

  int ticks() const { return static_cast<int>(within.size()) - 1; }

  int Follow(int node, Letter letter) const {
    return letter == WAIT ? node : nodes[node].next[letter - UP];
  }

  std::vector<Node> nodes;
  // Each player's first node.
  std::array<int, 2> sources = {};
  // The nodes below within[t] are those that can be reached in t ticks.
  std::vector<int> within;
};

}  // namespace botarena::cluclu
