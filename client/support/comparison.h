// Plays two versions of a bot until it is clear which is better.
#pragma once

#include <array>
#include <vector>

#include "client/support/series.h"
#include "client/support/worst_matches.h"
#include "sdk/stats/sequential_test.h"

namespace botarena::client {

// The share of its rivals that `seat` beat; a tie is half.
double ShareBeaten(const v1::Match& match, int seat);
// The first run's lead, as a share of the better of the two.
double LeadInShareOfBetter(const std::array<v1::SeatResult, 2>& runs,
                           bool higher_is_better);

// On each level, each version plays once from each seat, against the same
// opponents.
class Comparison {
 public:
  struct Settings {
    // NEW, then OLD.
    std::vector<BotSpec> versions;
    // The pool for the other seats.
    std::vector<BotSpec> opponents;
    int most_matches = 0;
    // A smaller difference is no real one; 0 for the default.
    double margin = 0;
    int64_t first_level = 0;
  };

  Comparison(Series& series, Settings settings);

  // Fails if there is nothing to compare. After that the series is spent.
  absl::Status Run();

  const SequentialTest& test() const { return test_; }
  int matches() const { return matches_; }
  int timeouts() const { return timeouts_; }
  // NEW's, on the levels where it fell furthest behind.
  const WorstMatches& worst() const { return worst_; }
  void PrintConclusion(const std::string& new_name,
                       const std::string& old_name) const;

 private:
  // Match i is version i % 2 in seat i / 2 % seats.
  MatchPlan PlanMatch(int index) const;
  void AddResult(int index, const SeriesMatch& played);
  void NoteFailure(int version, const SeriesMatch& played);
  bool BothAlwaysFail() const;

  Series& series_;
  Settings settings_;
  const int seats_ = series_.seats();
  SequentialTest test_;
  // On the present level: each version's last run, NEW's lead and its worst
  // match.
  std::array<v1::SeatResult, 2> runs_;
  double lead_ = 0;
  SeriesMatch worst_on_level_;
  double lead_sum_ = 0;
  WorstMatches worst_;
  std::array<int, 2> failures_ = {};
  int matches_ = 0;
  int timeouts_ = 0;
};

}  // namespace botarena::client
