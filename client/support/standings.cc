#include "client/support/standings.h"

#include <cmath>
#include "absl/strings/str_format.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {

absl::StatusOr<v1::Leaderboard> FetchStandings(const Client& client,
                                               const std::string& ladder,
                                               int round) {
  v1::GetLeaderboardRequest request;
  request.set_ladder(ladder);
  request.set_round(round);
  v1::Leaderboard board;
  while (true) {
    ARENA_ASSIGN_OR_RETURN(const v1::Leaderboard page,
                           client.GetLeaderboard(request));
    board.MergeFrom(page);
    if (page.entries().empty() || board.entries_size() >= page.total()) {
      return board;
    }
    request.set_round(page.round());
    request.set_offset(board.entries_size());
  }
}

std::string FormatRating(double rating, v1::Scale scale) {
  if (scale == v1::SCALE_BEST_SCORE) return FormatNumber(rating);
  if (scale == v1::SCALE_MEAN_SCORE && std::abs(rating) < 10'000) {
    return absl::StrFormat("%.5g", rating);
  }
  const int digits = scale == v1::SCALE_PERCENT_OF_PAR ? 1 : 0;
  return absl::StrFormat("%.*f", digits, rating);
}

std::string FormatInterval(const v1::Standing& standing, v1::Scale scale) {
  return absl::StrCat(FormatRating(standing.low(), scale), " to ",
                      FormatRating(standing.high(), scale));
}

std::string FormatRank(const v1::Standing& standing) {
  return standing.rank() > 0 ? absl::StrCat(standing.rank()) : "";
}

void PrintRatings(
    const google::protobuf::RepeatedPtrField<v1::Standing>& entries,
    v1::Scale scale, const std::string& par) {
  Table rows = {{">#", "bot",
                 scale == v1::SCALE_ELO          ? ">rating"
                 : scale == v1::SCALE_MEAN_SCORE ? ">mean score"
                                                 : ">% of " + par,
                 ">95% interval", ">matches", "version", ""}};
  for (const v1::Standing& entry : entries) {
    rows.push_back(
        {FormatRank(entry), entry.bot(), FormatRating(entry.rating(), scale),
         FormatInterval(entry, scale), absl::StrCat(entry.matches()),
         entry.version(),
         absl::StrCat(entry.entry() == v1::ENTRY_HOUSE ? "baseline " : "",
                      entry.provisional() ? "provisional" : "")});
  }
  PrintTable(rows);
}

std::string DescribeClosingRound(const v1::Ladder& ladder) {
  const v1::ClosingRound& round = ladder.closing_round();
  const std::string stuck = Printable(ladder.stuck(), 500);
  if (!ladder.has_closing_round()) {
    return stuck.empty() ? "" : "the closing round is stuck: " + stuck;
  }
  if (round.frozen()) {
    return absl::StrCat("final standings, frozen after a closing round of ",
                        Counted(round.played(), "match"));
  }
  return absl::StrCat(
      "the closing round has played ", round.played(), " of ",
      Counted(round.planned(), "match"),
      round.has_expected_end()
          ? ", and should end at " + DescribeTime(round.expected_end())
          : "",
      stuck.empty() ? "" : ", and is stuck: " + stuck);
}

}  // namespace botarena::client
