#include "sdk/games/cluclu/players/beam_search.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace botarena::cluclu {
namespace {

constexpr Work kWorkPerCandidate = 200;
constexpr Work kWorkPerIngotSorted = 50;
constexpr int kKeptPerClockCheck = 256;
// Upper estimates, which allow for containers that double.
constexpr size_t kBytesPerKept = 256;
constexpr size_t kBytesPerWidth = 4096;

// The estimate of what is left to do, in no particular unit: for each ingot,
// each cell beside one, and each odd cell.
constexpr int kIngotCost = 1000;
constexpr int kCellCost = 300;
constexpr int kOddCellCost = 550;
// A player far from every ingot adds up to this, and half of it at a distance
// of kHalfRemoteTicks.
constexpr int kRemoteCost = 2000;
constexpr int kHalfRemoteTicks = 6;
// What the estimate drops by for a slack as large as an ingot's mean price.
constexpr int64_t kSlackGain = 2000;

class Estimator {
 public:
  explicit Estimator(const Board& board)
      : board_(board), by_distance_(board.poses()) {}

  // What a move adds to the cost of the ingots and the cells.
  int Change(const Position& position, const Step& first,
             const Step& second) const {
    int change = 0;
    board_.ForEachFlip(
        position, first, second, [&](int cell, const Position& before) {
          change += board_.IsOdd(cell, before) ? -kOddCellCost : kOddCellCost;
        });
    IngotSet left = position.left;
    for (const Step* step : {&first, &second}) {
      if (!position.Takes(*step)) continue;
      left.Remove(step->ingot);
      change -= kIngotCost;
      for (const int cell : board_.CellsOf(step->ingot)) {
        if (board_.Degree(cell, left) == 0) change -= kCellCost;
      }
    }
    return change;
  }

  int Remoteness(const Position& position, Effort& effort) {
    int cost = 0;
    for (const int pose : position.poses) {
      const int ticks = TicksToNearest(pose, position.left, effort);
      cost += kRemoteCost * ticks / (ticks + kHalfRemoteTicks);
    }
    return cost;
  }

  int Gain(int slack) const {
    return kSlackGain * slack * board_.ingots() / PriceBound::kTotal;
  }

 private:
  int TicksToNearest(int pose, const IngotSet& left, Effort& effort) {
    std::vector<uint8_t>& ingots = by_distance_[pose];
    const auto ticks_to = [&](int ingot) {
      return board_.TicksTo(pose, ingot);
    };
    if (ingots.empty()) {
      ingots.resize(board_.ingots());
      std::iota(ingots.begin(), ingots.end(), 0);
      std::ranges::stable_sort(ingots, {}, ticks_to);
      effort.Spend(kWorkPerIngotSorted * board_.ingots());
    }
    const auto nearest =
        std::ranges::find_if(ingots, [&](int i) { return left.Has(i); });
    effort.Spend(nearest - ingots.begin());
    return nearest == ingots.end() ? 0 : ticks_to(*nearest);
  }

  const Board& board_;
  // For each pose, the ingots from nearest to furthest. Filled in on first use.
  std::vector<std::vector<uint8_t>> by_distance_;
  static_assert(kMaxIngots <= 256);
};

class BeamSearch {
 public:
  BeamSearch(const Board& board, const Beam& beam, Effort& effort)
      : board_(board), beam_(beam), effort_(effort), estimator_(board) {}

  BeamResult Run() {
    BeamResult result;
    bool complete = true;
    layer_ = {{.position = beam_.start}};
    if (beam_.bound != nullptr) layer_[0].cursor = beam_.bound->start();
    const int max_ticks =
        beam_.bound != nullptr ? layer_[0].cursor.ticks_left : kMaxTicks;
    for (int tick = 1; tick <= max_ticks && !layer_.empty(); ++tick) {
      if (complete) result.bound = tick;
      if (!FitsInMemory() || !Expand()) return result;
      result.plan = Winner();
      if (result.plan) return result;
      complete &= Select();
    }
    if (complete) result.bound = max_ticks + 1;
    return result;
  }

 private:
  struct Link {
    // An index into `links_`.
    int parent = kNone;
    Letters letters = {};
  };
  struct Candidate {
    Position position;
    PriceBound::Cursor cursor;
    // The sum of the estimator's changes since the start.
    int cost = 0;
    // Its own index into `links_` once it is kept.
    int kept_as = kNone;
    Link link;
  };

  bool FitsInMemory() const {
    return links_.size() * kBytesPerKept + layer_.size() * kBytesPerWidth <=
           beam_.memory_bytes;
  }

  // False if the effort ran out.
  bool Expand() {
    candidates_.clear();
    ranking_.clear();
    for (const Candidate& from : layer_) {
      if (from.kept_as % kKeptPerClockCheck == 0 && effort_.Exhausted())
        return false;
      const auto add = [&](const Step& a, const Step& b,
                           const PriceBound::Cursor& cursor = {},
                           int slack = 0) {
        const Position position = from.position.After(a, b);
        if (board_.IsDoomed(position)) return;
        const int cost = from.cost + estimator_.Change(from.position, a, b);
        ranking_.emplace_back(cost + estimator_.Remoteness(position, effort_) -
                                  estimator_.Gain(slack),
                              candidates_.size());
        candidates_.push_back({position,
                               cursor,
                               cost,
                               kNone,
                               {from.kept_as, {a.letter, b.letter}}});
        effort_.Spend(kWorkPerCandidate);
      };
      if (beam_.bound != nullptr) {
        beam_.bound->ForEachMove(from.position, from.cursor, add);
      } else {
        board_.ForEachMove(from.position, add);
      }
    }
    return true;
  }

  // The plan of the candidate that has won, with the most even split.
  std::optional<Plan> Winner() const {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates_) {
      if (candidate.position.left.empty() &&
          (best == nullptr || candidate.position.lead == 0)) {
        best = &candidate;
      }
    }
    if (best == nullptr) return std::nullopt;
    Plan plan = {best->link.letters};
    for (int at = best->link.parent; at != kNone; at = links_[at].parent) {
      plan.push_back(links_[at].letters);
    }
    std::ranges::reverse(plan);
    return plan;
  }

  // Keeps the best candidates that are new. False if it left any out.
  bool Select() {
    std::ranges::sort(ranking_);
    layer_.clear();
    for (const auto& [rank, index] : ranking_) {
      if (std::ssize(layer_) == beam_.width) return false;
      Candidate& candidate = candidates_[index];
      if (!seen_.insert(candidate.position.WithoutLead().Canonical()).second) {
        continue;
      }
      candidate.kept_as = std::ssize(links_);
      links_.push_back(candidate.link);
      layer_.push_back(candidate);
    }
    return true;
  }

  const Board& board_;
  const Beam beam_;
  Effort& effort_;
  Estimator estimator_;
  std::vector<Candidate> layer_;
  std::vector<Candidate> candidates_;
  // Each candidate's estimate and index.
  std::vector<std::pair<int, int>> ranking_;
  std::vector<Link> links_;
  // Positions kept in any tick so far. Reaching one again has only lost time.
  absl::flat_hash_set<Position> seen_;
};

}  // namespace

int WidestBeam(int ticks, size_t memory_bytes) {
  return std::min<size_t>(
      memory_bytes / (kBytesPerWidth + ticks * kBytesPerKept),
      std::numeric_limits<int>::max() / kMaxTicks);
}

BeamResult SearchBeam(const Board& board, const Beam& beam, Effort& effort) {
  return BeamSearch(board, beam, effort).Run();
}

}  // namespace botarena::cluclu
