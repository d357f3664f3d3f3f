// Decides whether a new bot is better than an old one, as soon as the results
// allow. See docs/ratings.md.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "sdk/stats/intervals.h"

namespace botarena {

enum class Verdict { kUndecided, kBetter, kWorse, kSame };

// "undecided", "better", "worse" or "same".
std::string VerdictName(Verdict verdict);

struct SequentialOptions {
  // A mean difference smaller than this is no real difference. Halving it takes
  // two to four times as many seeds to say so. Between 0 and 1.
  double margin = 0.05;
  // The chance that the interval ever misses the true mean. Each kind of wrong
  // verdict has at most half this chance. Between 0 and 1.
  double error_rate = 0.05;
};

// Assumes only that the differences are independent draws from one
// distribution, so its error rates hold however often it is looked at.
class SequentialTest {
 public:
  explicit SequentialTest(SequentialOptions options = {});

  // Takes one seed's NEW minus OLD, cut to -1..1. Give them in the order of the
  // seeds: the order in which matches end may depend on their results. Ignored
  // once there is a verdict.
  void Add(double difference);

  // kBetter or kWorse once the interval excludes 0, and kSame once it lies
  // within the margin.
  Verdict verdict() const { return verdict_; }
  int samples() const { return static_cast<int>(differences_.size()); }

  // The mean difference's interval. Unlike Add, it slows as the samples grow.
  Interval interval() const;

 private:
  // Bets on each sample against the claim that the mean is `claim` or lies on
  // the other side of it from `side`, which is 1 or -1. If the claim is true
  // the wealth is unlikely ever to grow much, so growth refutes it.
  class BettingTest {
   public:
    BettingTest(double claim, int side) : claim_(claim), side_(side) {}
    void Bet(double sample);
    double Wealth() const;

   private:
    double claim_;
    int side_;
    // The growth under each betting strategy that the wealth is split among.
    std::array<double, 5> log_growth_ = {};
  };

  bool HasRefuted(const BettingTest& test) const;
  // The interval's lower end if `side` is 1, and its upper end if it is -1.
  double Bound(int side, double mean) const;

  SequentialOptions options_;
  std::vector<double> differences_;
  BettingTest above_zero_{0, 1};
  BettingTest below_zero_{0, -1};
  BettingTest above_lower_margin_{-options_.margin, 1};
  BettingTest below_upper_margin_{options_.margin, -1};
  Verdict verdict_ = Verdict::kUndecided;
};

}  // namespace botarena
