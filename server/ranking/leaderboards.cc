#include "server/ranking/leaderboards.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "server/ranking/solo.h"

namespace botarena::server {
namespace {

constexpr int kLargestPage = 5000;

absl::Status DropWithdrawn(Sql& sql, const Round& round,
                           std::vector<RatedVersion>& versions) {
  ARENA_ASSIGN_OR_RETURN(const Rows rows,
                         sql.Query("SELECT folded_bot FROM withdrawals "
                                   "JOIN rounds USING (ladder) WHERE id = ?1",
                                   {round.id}));
  std::set<std::string> withdrawn;
  for (const Row& row : rows) withdrawn.insert(row.Text(0));
  std::erase_if(versions, [&withdrawn](const RatedVersion& version) {
    return withdrawn.contains(absl::AsciiStrToLower(version.standing.bot()));
  });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<RatedVersion>> RateVersions(Sql& sql,
                                                       Ratings& ratings,
                                                       const Round& round) {
  if (round.scale == v1::SCALE_BEST_SCORE) return RankByBestScore(sql, round);
  if (round.scale == v1::SCALE_PERCENT_OF_PAR) {
    return RateByPercentOfPar(sql, round);
  }
  ARENA_ASSIGN_OR_RETURN(const auto fit, ratings.Current(round));
  const auto versions = std::views::values(fit->versions);
  return std::vector<RatedVersion>(versions.begin(), versions.end());
}

absl::StatusOr<std::vector<RatedVersion>> Rank(Sql& sql, Ratings& ratings,
                                               const Round& round) {
  ARENA_ASSIGN_OR_RETURN(std::vector<RatedVersion> versions,
                         RateVersions(sql, ratings, round));
  ARENA_RETURN_IF_ERROR(DropWithdrawn(sql, round, versions));
  if (round.scale != v1::SCALE_BEST_SCORE) {
    return RankNewest(std::move(versions));
  }
  int rank = 0;
  for (RatedVersion& version : versions) version.standing.set_rank(++rank);
  return versions;
}

absl::StatusOr<v1::Leaderboard> ReadLeaderboard(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetLeaderboardRequest& request) {
  if (request.offset() < 0 || request.limit() < 0 ||
      request.limit() > kLargestPage) {
    return Invalid("the offset is at least 0, and the limit is from 0 to ",
                   kLargestPage);
  }
  ARENA_ASSIGN_OR_RETURN(const Round round,
                         FindRound(sql, ladder, request.round()));
  ARENA_ASSIGN_OR_RETURN(std::vector<RatedVersion> ranked,
                         Rank(sql, ratings, round));
  v1::Leaderboard board;
  board.set_ladder(ladder.name);
  board.set_round(round.number);
  board.set_scale(round.scale);
  board.set_total(static_cast<int>(ranked.size()));
  const int limit = request.limit() == 0 ? kLargestPage : request.limit();
  for (RatedVersion& version :
       ranked | std::views::drop(request.offset()) | std::views::take(limit)) {
    *board.add_entries() = std::move(version.standing);
  }
  return board;
}

}  // namespace botarena::server
