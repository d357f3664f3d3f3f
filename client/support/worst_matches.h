// The few matches of a series that went worst for a bot.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "client/support/series.h"

namespace botarena::client {

// Lower is worse: first whether the bot held out, then its place, and then its
// lead over its best rival or, with one seat, its score.
using Merit = std::tuple<bool, int, double>;
Merit MeritOf(const v1::Match& match, int seat, bool higher_is_better);

class WorstMatches {
 public:
  struct Entry {
    // Comes before the merit in the order.
    double lead = 0;
    Merit merit;
    int64_t seed = 0;
    std::string words;
    std::string command;
  };

  // `lead` is how much better than another version it did on that level.
  void Add(const Series& series, const SeriesMatch& played, int seat,
           double lead = 0);

  // The worst first.
  const std::vector<Entry>& entries() const { return entries_; }
  void Print(const std::string& bot) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace botarena::client
