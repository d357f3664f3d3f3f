#include "server/ranking/leaderboards.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/ranking/solo.h"

namespace botarena::server {
namespace {

constexpr int kLargestPage = 5000;

absl::Status AddRivals(Sql& sql, const std::vector<Value>& round_and_version,
                       v1::BotReport& report) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT bot, version, wins, ties, losses FROM ("
                "SELECT second_id AS rival_id, wins, ties, losses "
                "FROM pair_totals WHERE round_id = ?1 AND first_id = ?2 "
                "UNION ALL SELECT first_id, losses, ties, wins "
                "FROM pair_totals WHERE round_id = ?1 AND second_id = ?2) "
                "AS met JOIN versions ON id = rival_id "
                "ORDER BY wins + ties + losses DESC, id",
                round_and_version));
  for (const Row& row : rows) {
    v1::BotReport::Rival& rival = *report.add_rivals();
    rival.set_bot(row.Text(0));
    rival.set_version(row.Text(1));
    rival.set_wins(row.Int(2));
    rival.set_ties(row.Int(3));
    rival.set_losses(row.Int(4));
  }
  return absl::OkStatus();
}

absl::Status AddSeats(Sql& sql, const std::vector<Value>& round_and_version,
                      int seats, v1::BotReport& report) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT seat, matches, firsts FROM seat_totals "
                "WHERE round_id = ?1 AND version_id = ?2",
                round_and_version));
  for (int seat = 0; seat < seats; ++seat) {
    v1::BotReport::Seat& played = *report.add_seats();
    for (const Row& row : rows) {
      if (row.Int(0) != seat) continue;
      played.set_matches(row.Int(1));
      played.set_firsts(row.Int(2));
    }
  }
  return absl::OkStatus();
}

absl::Status AddHistory(Sql& sql, const std::vector<Value>& round_and_version,
                        v1::BotReport& report) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT snapshot FROM rating_history "
                "WHERE round_id = ?1 AND version_id = ?2 ORDER BY matches",
                round_and_version));
  for (const Row& row : rows) {
    if (!report.add_history()->ParseFromString(row.Text(0))) {
      return absl::DataLossError("a rating's history is damaged");
    }
  }
  return absl::OkStatus();
}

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

absl::StatusOr<v1::BotReport> ReadBotReport(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetBotReportRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Round round,
                         FindRound(sql, ladder, request.round()));
  if (round.scale != v1::SCALE_ELO) {
    return Invalid("bots never meet on ", ladder.name, ", which has one seat");
  }
  ARENA_ASSIGN_OR_RETURN(const std::vector<RatedVersion> ranked,
                         Rank(sql, ratings, round));
  const auto version = std::ranges::find_if(ranked, [&](const auto& entry) {
    return absl::EqualsIgnoreCase(entry.standing.bot(), request.bot());
  });
  if (version == ranked.end()) {
    return absl::NotFoundError(
        absl::StrCat(Quoted(request.bot()), " has no result on ", ladder.name));
  }
  const std::vector<Value> round_and_version = {round.id, version->id};
  v1::BotReport report;
  ARENA_RETURN_IF_ERROR(AddRivals(sql, round_and_version, report));
  ARENA_RETURN_IF_ERROR(AddSeats(sql, round_and_version, round.seats, report));
  ARENA_RETURN_IF_ERROR(AddHistory(sql, round_and_version, report));
  return report;
}

}  // namespace botarena::server
