#include "sdk/games/cluclu/players/bound_builder.h"

#include <algorithm>
#include <utility>

namespace botarena::cluclu {
namespace {

constexpr StepSchedule kFromScratch = {
    .rounds = 30, .first_step = .12, .shrink = .94};
constexpr StepSchedule kAfterLearning = {
    .rounds = 12, .first_step = .03, .shrink = .93};
constexpr StepSchedule kPolish = {
    .rounds = 40, .first_step = .04, .shrink = .93};
constexpr StepSchedule kAfterMoves = {
    .rounds = 18, .first_step = .06, .shrink = .9};

constexpr int kMaxLoopsPerLearn = 8;
constexpr int kFirstNodesPerPose = 2;
constexpr int kMostNodesPerPose = 12;

// A node's share of a graph, of the hash table that builds it, and of a bound.
size_t BytesPerNode(int ticks) { return 400 + sizeof(int) * (ticks + 1); }

}  // namespace

BoundBuilder::BoundBuilder(const Board& board)
    : board_(&board),
      memory_(board.poses()),
      prices_(board.ingots(), 1.0),
      enough_nodes_(kFirstNodesPerPose * board.poses()) {
  prices_.resize(board.ingots() + board.cells(), 0.0);
}

void BoundBuilder::AllowLargerGraphs() {
  enough_nodes_ = std::min(enough_nodes_ + board_->poses(),
                           kMostNodesPerPose * board_->poses());
}

bool BoundBuilder::RefutesAtOnce(int ticks, size_t memory_bytes,
                                 Effort& effort) {
  const std::optional<PriceBound> bound =
      Price(board_->start(), ticks, kFromScratch, memory_bytes, effort);
  return bound && bound->Refutes();
}

std::optional<PriceBound> BoundBuilder::BuildForStart(int ticks,
                                                      size_t memory_bytes,
                                                      Effort& effort) {
  const Position& start = board_->start();
  for (StepSchedule schedule = kFromScratch;; schedule = kAfterLearning) {
    std::optional<PriceBound> bound =
        Price(start, ticks, schedule, memory_bytes, effort);
    if (!bound || bound->Refutes() || effort.Exhausted()) return bound;
    // One call of Learn can double the graph, and cannot be undone.
    if (3 * BytesWith(*bound) > memory_bytes) break;
    if (!Learn(*bound, enough_nodes_)) break;
  }
  return Price(start, ticks, kPolish, memory_bytes, effort);
}

std::optional<PriceBound> BoundBuilder::BuildForPosition(
    const Position& position, int ticks, size_t memory_bytes, Effort& effort) {
  std::optional<PriceBound> bound =
      Price(position, ticks, kAfterMoves, memory_bytes, effort);
  if (bound && !bound->Refutes()) Learn(*bound, enough_nodes_ * 3 / 2);
  return bound;
}

size_t BoundBuilder::BytesWith(const PriceBound& bound) const {
  return memory_.size() * sizeof(IngotSet) +
         3 * prices_.size() * sizeof(double) +
         bound.graph().nodes.size() * BytesPerNode(bound.graph().ticks());
}

std::optional<PriceBound> BoundBuilder::Price(const Position& position,
                                              int ticks, StepSchedule schedule,
                                              size_t memory_bytes,
                                              Effort& effort) {
  std::optional<RouteGraph> graph =
      RouteGraph::Build(*board_, memory_, position, ticks,
                        memory_bytes / BytesPerNode(ticks), effort);
  if (!graph) return std::nullopt;
  PriceBound bound(*board_, position, *std::move(graph), prices_, schedule,
                   effort);
  prices_ = bound.prices();
  return bound;
}

bool BoundBuilder::Learn(const PriceBound& bound, int max_nodes) {
  if (std::ssize(bound.graph().nodes) > max_nodes) return false;
  int learnt = 0;
  for (const PriceBound::Loop& loop : bound.loops()) {
    bool is_new = false;
    for (const int pose : loop.poses) {
      is_new |= !memory_[pose].Has(loop.ingot);
      memory_[pose].Add(loop.ingot);
    }
    learnt += is_new;
    if (learnt == kMaxLoopsPerLearn) break;
  }
  return learnt > 0;
}

}  // namespace botarena::cluclu
