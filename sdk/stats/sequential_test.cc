#include "sdk/stats/sequential_test.h"

#include <algorithm>
#include <cmath>

namespace botarena {
namespace {

struct BettingStrategy {
  // The strategy's share of the starting wealth.
  double share;
  // The part of its wealth that the worst possible sample would lose.
  double stake;
};

// Large stakes win fastest on steady differences, small ones on noisy ones.
constexpr BettingStrategy kStrategies[] = {
    {0.35, 0.95}, {0.22, 0.5}, {0.22, 0.25}, {0.14, 0.1}, {0.07, 0.03}};

constexpr int kBisections = 24;

}  // namespace

std::string VerdictName(Verdict verdict) {
  switch (verdict) {
    case Verdict::kBetter:
      return "better";
    case Verdict::kWorse:
      return "worse";
    case Verdict::kSame:
      return "same";
    case Verdict::kUndecided:
      break;
  }
  return "undecided";
}

void SequentialTest::BettingTest::Bet(double sample) {
  static_assert(std::size(kStrategies) ==
                std::tuple_size_v<decltype(log_growth_)>);
  const double gain = side_ * (sample - claim_) / (1 + side_ * claim_);
  for (size_t i = 0; i < log_growth_.size(); ++i) {
    log_growth_[i] += std::log1p(kStrategies[i].stake * gain);
  }
}

double SequentialTest::BettingTest::Wealth() const {
  double wealth = 0;
  for (size_t i = 0; i < log_growth_.size(); ++i) {
    wealth += kStrategies[i].share * std::exp(log_growth_[i]);
  }
  return wealth;
}

SequentialTest::SequentialTest(SequentialOptions options) : options_(options) {}

void SequentialTest::Add(double difference) {
  if (verdict_ != Verdict::kUndecided || std::isnan(difference)) return;
  differences_.push_back(std::clamp(difference, -1.0, 1.0));
  for (BettingTest* test : {&above_zero_, &below_zero_, &above_lower_margin_,
                            &below_upper_margin_}) {
    test->Bet(differences_.back());
  }
  if (HasRefuted(above_zero_)) {
    verdict_ = Verdict::kBetter;
  } else if (HasRefuted(below_zero_)) {
    verdict_ = Verdict::kWorse;
  } else if (HasRefuted(above_lower_margin_) &&
             HasRefuted(below_upper_margin_)) {
    verdict_ = Verdict::kSame;
  }
}

Interval SequentialTest::interval() const {
  const double mean = MeanInterval(differences_).estimate;
  return {mean, Bound(1, mean), Bound(-1, mean)};
}

// By Ville's inequality, fair bets ever multiply a wealth by k with a chance of
// at most 1 / k. Each side gets half of the error rate.
bool SequentialTest::HasRefuted(const BettingTest& test) const {
  return test.Wealth() >= 2 / options_.error_rate;
}

double SequentialTest::Bound(int side, double mean) const {
  double refuted = -side;
  double standing = mean;
  for (int i = 0; i < kBisections; ++i) {
    const double claim = (refuted + standing) / 2;
    BettingTest test(claim, side);
    for (const double difference : differences_) test.Bet(difference);
    (HasRefuted(test) ? refuted : standing) = claim;
  }
  return refuted;
}

}  // namespace botarena
