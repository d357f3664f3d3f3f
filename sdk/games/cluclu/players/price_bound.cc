#include "sdk/games/cluclu/players/price_bound.h"

#include <algorithm>
#include <utility>

namespace botarena::cluclu {
namespace {

constexpr Work kWorkPerArcsPriced = 10;
constexpr Work kWorkPerEntry = 2;
// The share of the latest round in the direction of descent.
constexpr double kLatestRoundWeight = 0.5;

// Nested calls of std::max, which returns a reference, compile to branches.
int Larger(int a, int b) { return a > b ? a : b; }

}  // namespace

PriceBound::PriceBound(const Board& board, const Position& position,
                       RouteGraph graph, const Prices& prices,
                       StepSchedule schedule, Effort& effort)
    : board_(board),
      graph_(std::move(graph)),
      prices_(prices.size()),
      whole_prices_(prices.size()),
      arcs_(graph_.nodes.size()) {
  size_t entries = 0;
  for (int left = 0; left <= graph_.ticks(); ++left) {
    layer_starts_.push_back(entries);
    entries += graph_.within[graph_.ticks() - left];
  }
  best_.resize(entries);
  FindDuties(position);
  for (const int duty : duties_) prices_[duty] = prices[duty];
  Normalise(prices_);
  Improve(schedule, effort);
  std::ranges::stable_sort(loops_, {},
                           [](const Loop& loop) { return loop.poses.size(); });
}

void PriceBound::FindDuties(const Position& position) {
  for (int ingot = 0; ingot < board_.ingots(); ++ingot) {
    if (position.left.Has(ingot)) duties_.push_back(ingot);
  }
  for (int cell = 0; cell < board_.cells(); ++cell) {
    if (board_.IsOdd(cell, position)) duties_.push_back(DutyOfCell(cell));
  }
}

void PriceBound::Normalise(Prices& prices) const {
  double sum = 0;
  for (const int duty : duties_) sum += prices[duty];
  for (const int duty : duties_) {
    prices[duty] = sum > 0 ? prices[duty] / sum : 1.0 / duties_.size();
  }
}

void PriceBound::PriceArcs() {
  for (size_t i = RouteGraph::kEnd + 1; i < arcs_.size(); ++i) {
    const RouteGraph::Node& node = graph_.nodes[i];
    const int here = CellPrice(board_.CellOf(node.pose));
    // With no tick left, a route ends where it is.
    best_[i] = here;
    arcs_[i].next = node.next;
    for (int arc = 0; arc < RouteGraph::kArcs; ++arc) {
      const bool bounces =
          node.cell[arc] == kNone && node.next[arc] != RouteGraph::kEnd;
      // A crossing takes its ingot, or serves the cells on both sides.
      arcs_[i].earns[arc] = bounces
                                ? 0
                                : std::max(IngotPrice(node.ingot[arc]),
                                           here + CellPrice(node.cell[arc]));
    }
  }
}

int PriceBound::Evaluate(const Prices& prices, Effort& effort) {
  total_ = 0;
  for (const int duty : duties_) {
    total_ += whole_prices_[duty] = static_cast<int>(prices[duty] * kTotal);
  }
  PriceArcs();
  for (int left = 1; left <= graph_.ticks(); ++left) {
    const int* later = Layer(left - 1);
    int* now = &best_[layer_starts_[left]];
    const int nodes = graph_.within[graph_.ticks() - left];
    for (int node = 0; node < nodes; ++node) {
      const auto& [next, earns] = arcs_[node];
      now[node] =
          Larger(Larger(earns[0] + later[next[0]], earns[1] + later[next[1]]),
                 Larger(earns[2] + later[next[2]], earns[3] + later[next[3]]));
    }
  }
  effort.Spend(kWorkPerArcsPriced * arcs_.size() +
               kWorkPerEntry * best_.size());
  return Slack(start());
}

void PriceBound::TraceRoute(int source, bool note_loops,
                            std::vector<int>& done) {
  std::vector<int> poses;
  // For each ingot, the index in `poses` just after it was last taken.
  std::vector<int> taken_at(board_.ingots(), kNone);
  poses.reserve(graph_.ticks());
  int at = source;
  for (int left = graph_.ticks(); left > 0; --left) {
    const auto& [next, earns] = arcs_[at];
    int arc = 0;
    while (earns[arc] + Layer(left - 1)[next[arc]] != Layer(left)[at]) ++arc;
    if (next[arc] == RouteGraph::kEnd) break;
    const RouteGraph::Node& node = graph_.nodes[at];
    const int ingot = node.ingot[arc];
    if (ingot != kNone && earns[arc] == IngotPrice(ingot)) {
      ++done[ingot];
      if (note_loops && taken_at[ingot] != kNone) {
        loops_.push_back(
            {ingot, {poses.begin() + taken_at[ingot], poses.end()}});
      }
      taken_at[ingot] = std::ssize(poses);
    } else if (node.cell[arc] != kNone) {
      ++done[DutyOfCell(board_.CellOf(node.pose))];
      ++done[DutyOfCell(node.cell[arc])];
    }
    at = next[arc];
    poses.push_back(graph_.nodes[at].pose);
  }
  ++done[DutyOfCell(board_.CellOf(graph_.nodes[at].pose))];
}

// Subgradient descent with momentum: a duty that the best routes do too often
// gets cheaper, and one that they neglect gets dearer.
void PriceBound::Improve(StepSchedule schedule, Effort& effort) {
  int slack = Evaluate(prices_, effort);
  int least_slack = slack;
  Prices trial = prices_;
  std::vector<double> excess(prices_.size());
  std::vector<int> done;
  double step = schedule.first_step / duties_.size();
  for (int round = 0; round < schedule.rounds; ++round) {
    if (slack < 0 || effort.Exhausted()) break;
    done.assign(prices_.size(), 0);
    for (const int source : graph_.sources) {
      TraceRoute(source, round >= schedule.rounds / 2, done);
    }
    const double usual = 1 + static_cast<double>(slack) / kTotal;
    for (const int duty : duties_) {
      excess[duty] += kLatestRoundWeight * (done[duty] - usual - excess[duty]);
      trial[duty] = std::max(0.0, trial[duty] - step * excess[duty]);
    }
    step *= schedule.shrink;
    Normalise(trial);
    slack = Evaluate(trial, effort);
    if (slack < least_slack) {
      least_slack = slack;
      prices_ = trial;
    }
  }
  if (slack > least_slack) Evaluate(prices_, effort);
}

}  // namespace botarena::cluclu
