#include "client/support/worst_matches.h"

#include <algorithm>
#include <cmath>

#include "client/support/output.h"
#include "sdk/base/text.h"
#include "sdk/cli/report.h"
#include "sdk/match/results.h"

namespace botarena::client {

Merit MeritOf(const v1::Match& match, int seat, bool higher_is_better) {
  const double sign = higher_is_better ? 1 : -1;
  const v1::SeatResult& own = match.seats(seat);
  if (match.seats_size() == 1)
    return {!HasFailed(own), HasScore(own), sign * ScoreOf(own)};
  double lead = HUGE_VAL;
  for (const v1::SeatResult& other : match.seats()) {
    if (&other != &own)
      lead = std::min(lead, sign * (ScoreOf(own) - ScoreOf(other)));
  }
  return {!HasFailed(own), -own.rank(), lead};
}

void WorstMatches::Add(const Series& series, const SeriesMatch& played,
                       int seat, double lead) {
  constexpr size_t kMostKept = 3;
  const v1::Match& match = played.match;
  Entry entry = {lead,
                 MeritOf(match, seat, series.game().facts().higher_is_better),
                 played.place.seed};
  const auto key = [](const Entry& it) { return std::pair(it.lead, it.merit); };
  const auto place = std::ranges::upper_bound(entries_, key(entry), {}, key);
  if (place - entries_.begin() == kMostKept) return;
  entry.words = absl::StrCat(played.DescribeLevel(), ": ",
                             match.seats_size() > 1
                                 ? absl::StrCat("#", match.seats(seat).rank(),
                                                " from seat ", seat, ", ")
                                 : "",
                             DescribeSeat(match, seat));
  entry.command = series.CommandFor(played);
  entries_.insert(place, std::move(entry));
  if (entries_.size() > kMostKept) entries_.pop_back();
}

void WorstMatches::Print(const std::string& bot) const {
  if (entries_.empty()) return;
  client::Print("\nThe worst matches of ", bot,
                ", and how to play them again:");
  for (const Entry& entry : entries_)
    client::Print("  ", entry.words, "\n    ",
                  Printable(entry.command, kMaxFileBytes));
}

}  // namespace botarena::client
