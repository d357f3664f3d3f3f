#include "sdk/stats/profile.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "absl/types/span.h"
#include "sdk/stats/covariance.h"
#include "sdk/stats/intervals.h"

namespace botarena::stats {
namespace {

// While players times links is at most this, each player's path takes in every
// link. Beyond it, the links between other players count to second order only.
constexpr size_t kMaxLinkVisits = 2'000'000;
// A link whose difference changes by less than this, in logits, over a
// symmetric interval is taken by its series to fourth order.
constexpr double kSmallChange = 0.25;
// The search for an interval's end stops after a step of this share of the
// distance. The next would be about its square.
constexpr double kLastStep = 1e-4;
constexpr int kMaxSearchSteps = 100;

// The log-posterior along the line on which one player moves away from the
// reference, and the others give way.
class ProfilePath {
 public:
  ProfilePath(const Covariance& covariance, int player)
      : covariance_(covariance),
        player_(player),
        precision_(1 / covariance.Variance(player)),
        symmetric_reach_(kZ95 / std::sqrt(precision_)),
        second_(precision_) {}

  // Takes `link` beyond the second order.
  void Add(const Link& link) {
    const double rate = (covariance_.Between(player_, link.first) -
                         covariance_.Between(player_, link.second)) *
                        precision_;
    const double second = link.precision() * rate * rate;
    if (std::abs(rate) * symmetric_reach_ < kSmallChange) {
      third_ += second * rate * (1 - 2 * link.chance);
      fourth_ +=
          second * rate * rate * (1 - 6 * link.chance * (1 - link.chance));
    } else {
      second_ = std::max(second_ - second, 0.0);
      exact_.push_back({link.games, link.chance, rate});
    }
  }

  // `side` is 1 for up and -1 for down. Newton's method on the root of twice
  // the drop, which is nearly linear, within a bracket.
  double ReachTo(int side) const {
    double inside = 0;
    double outside = std::numeric_limits<double>::infinity();
    double reach = symmetric_reach_;
    for (int steps = 0; steps < kMaxSearchSteps; ++steps) {
      const auto [drop, slope] = DropAt(side * reach);
      const double root = std::sqrt(2 * drop);
      (root < kZ95 ? inside : outside) = reach;
      const double step = (kZ95 - root) * root / (side * slope);
      if (std::abs(step) < kLastStep * reach) return reach + step;
      const double limit = std::min(outside, 3 * reach);
      reach = inside < reach + step && reach + step < limit
                  ? reach + step
                  : std::midpoint(inside, limit);
    }
    return reach;
  }

 private:
  struct Term {
    double games;
    double chance;
    // The change in the link's difference, for each logit that the player
    // moves.
    double rate;
  };

  struct Drop {
    double value;
    double slope;
  };

  // How far the log-posterior is below its peak once the player has moved by
  // `x`.
  Drop DropAt(double x) const {
    Drop drop = {x * x * (second_ / 2 + x * (third_ / 6 + x * fourth_ / 24)),
                 x * (second_ + x * (third_ / 2 + x * fourth_ / 6))};
    for (const auto& [games, chance, rate] : exact_) {
      const double wins = chance * std::exp(rate * x);
      const double all = wins + (1 - chance);
      drop.value += games * (std::log(all) - chance * rate * x);
      drop.slope += games * rate * (wins / all - chance);
    }
    return drop;
  }

  const Covariance& covariance_;
  int player_;
  double precision_;
  double symmetric_reach_;
  // The derivatives at the peak of the drop, without `exact_`.
  double second_;
  double third_ = 0;
  double fourth_ = 0;
  std::vector<Term> exact_;
};

// The links of each player.
class LinksByPlayer {
 public:
  LinksByPlayer(size_t players, const std::vector<Link>& links)
      : starts_(players + 1), links_(2 * links.size()) {
    for (const Link& link : links) {
      ++starts_[link.first];
      ++starts_[link.second];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Link& link : links) {
      links_[--starts_[link.first]] = &link;
      links_[--starts_[link.second]] = &link;
    }
  }

  absl::Span<const Link* const> Of(size_t player) const {
    return {links_.data() + starts_[player],
            starts_[player + 1] - starts_[player]};
  }

 private:
  std::vector<size_t> starts_;
  std::vector<const Link*> links_;
};

}  // namespace

std::vector<Reach> ProfileReaches(const PrecisionMatrix& precisions,
                                  const std::vector<double>& strengths) {
  Covariance covariance(precisions,
                        GroupByStrength(strengths, EqualStrengths::kTogether));
  covariance.MeasureFromWellKnownPlayers();
  const std::vector<Link>& links = precisions.links();
  const LinksByPlayer own(strengths.size(), links);
  std::vector<Reach> reaches;
  for (int player = 0; player < std::ssize(strengths); ++player) {
    ProfilePath path(covariance, player);
    if (strengths.size() * links.size() <= kMaxLinkVisits) {
      for (const Link& link : links) path.Add(link);
    } else {
      for (const Link* link : own.Of(player)) path.Add(*link);
    }
    reaches.push_back({path.ReachTo(-1), path.ReachTo(1)});
  }
  return reaches;
}

std::vector<Reach> SymmetricReaches(const PrecisionMatrix& precisions,
                                    const std::vector<double>& strengths) {
  const Covariance covariance(
      precisions, GroupByStrength(strengths, EqualStrengths::kSplit));
  std::vector<Reach> reaches;
  for (int player = 0; player < std::ssize(strengths); ++player) {
    const double reach = kZ95 * std::sqrt(covariance.Variance(player));
    reaches.push_back({reach, reach});
  }
  return reaches;
}

}  // namespace botarena::stats
