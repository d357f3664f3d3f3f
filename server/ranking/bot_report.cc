#include "server/ranking/bot_report.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/results.h"
#include "server/ranking/solo.h"

namespace botarena::server {
namespace {

// The worst matches, and the history in a game of one seat, are drawn from this
// many of the ranked version's newest.
constexpr int kReportedMatches = 500;
constexpr int kWorstMatches = 10;

// A version's part in a match that counts.
struct Appearance {
  v1::Match match;
  int seat = 0;

  const v1::SeatResult& result() const { return match.seats(seat); }

  double Percent(const Round& round) const {
    return PercentOfPar(result(), match.par().score(), round.higher_is_better);
  }

  // The lower, the worse.
  std::pair<double, int> Merit(const Round& round) const {
    if (round.scale == v1::SCALE_PERCENT_OF_PAR) return {Percent(round), 0};
    const int score = result().score() * (round.higher_is_better ? 1 : -1);
    if (round.scale == v1::SCALE_ELO) return {-result().rank(), score};
    return {result().outcome() == v1::OUTCOME_FINISHED ? 1 : 0, score};
  }
};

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

// The totals still hold the matches that count for nobody, and the withdrawn.
void TakeOutStruck(const Standings& standings, const RatedVersion& version,
                   v1::BotReport& report) {
  auto& rivals = *report.mutable_rivals();
  for (const Placings& match : standings.struck()) {
    const auto own = std::ranges::find(match, version.id, &Placing::version_id);
    if (own == match.end()) continue;
    v1::BotReport::Seat& seat =
        *report.mutable_seats(static_cast<int>(own - match.begin()));
    seat.set_matches(seat.matches() - 1);
    if (own->rank == 1) seat.set_firsts(seat.firsts() - 1);
    for (const Placing& other : match) {
      const RatedVersion* rated = standings.Find(other.version_id);
      const auto rival = std::ranges::find_if(rivals, [rated](const auto& it) {
        return rated && it.bot() == rated->standing.bot() &&
               it.version() == rated->standing.version();
      });
      if (rival == rivals.end()) continue;
      if (own->rank < other.rank) rival->set_wins(rival->wins() - 1);
      if (own->rank == other.rank) rival->set_ties(rival->ties() - 1);
      if (own->rank > other.rank) rival->set_losses(rival->losses() - 1);
    }
  }
  rivals.erase(std::remove_if(rivals.begin(), rivals.end(),
                              [&standings](const v1::BotReport::Rival& it) {
                                return standings.VersionsOf(it.bot()).empty() ||
                                       it.wins() + it.ties() + it.losses() <= 0;
                              }),
               rivals.end());
}

// Newest first.
absl::StatusOr<std::vector<Appearance>> ReadAppearances(
    Sql& sql, const Round& round, const RatedVersion& version) {
  // With its own count as the limit, the search ends before older versions.
  const int limit = std::min(version.standing.matches(), kReportedMatches);
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT summary, seat FROM seats JOIN matches USING (serial) "
                "WHERE folded_bot = ?1 AND version_id = ?2 AND round_id = ?3 "
                "AND awaits_par = 0 AND outcome <> ?4 "
                "ORDER BY serial DESC LIMIT ?5",
                {absl::AsciiStrToLower(version.standing.bot()), version.id,
                 round.id, v1::OUTCOME_VOID, limit}));
  std::vector<Appearance> appearances;
  for (const Row& row : rows) {
    auto& [match, seat] = appearances.emplace_back();
    seat = row.Int(1);
    if (!match.ParseFromString(row.Text(0)) || seat >= match.seats_size()) {
      return absl::DataLossError("a stored match is damaged");
    }
    if (round.scale == v1::SCALE_PERCENT_OF_PAR && !round.is_closing_round &&
        !match.has_par()) {
      appearances.pop_back();
    }
  }
  return appearances;
}

// No snapshots are stored in percent of par, since taking the newest matches
// out of the totals gives them.
void RetraceHistory(const Round& round, PercentTotals totals,
                    const std::vector<Appearance>& appearances,
                    v1::BotReport& report) {
  auto& history = *report.mutable_history();
  for (const Appearance& appearance : appearances) {
    if (history.empty() ||
        totals.matches * 11 <= history.rbegin()->matches() * 10) {
      v1::Standing standing;
      RateByPercent(totals, standing);
      v1::BotReport::Snapshot& snapshot = *history.Add();
      *snapshot.mutable_time() = appearance.match.ended();
      snapshot.set_matches(standing.matches());
      snapshot.set_rating(standing.rating());
      snapshot.set_low(standing.low());
      snapshot.set_high(standing.high());
    }
    totals.Remove(appearance.Percent(round));
  }
  std::reverse(history.pointer_begin(), history.pointer_end());
}

}  // namespace

absl::StatusOr<v1::BotReport> ReadBotReport(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetBotReportRequest& request,
    const std::function<v1::Match(StoredMatch)>& publish) {
  ARENA_ASSIGN_OR_RETURN(const Round round,
                         FindRound(sql, ladder.name, request.round()));
  ARENA_ASSIGN_OR_RETURN(const auto standings, ratings.Current(round));
  const Standings::Lines versions = standings->VersionsOf(request.bot());
  if (versions.empty() || versions[0]->standing.rank() == 0) {
    return absl::NotFoundError(
        absl::StrCat(Quoted(request.bot()), " has no result on ", ladder.name));
  }
  const RatedVersion* version = versions[0];
  ARENA_ASSIGN_OR_RETURN(std::vector<Appearance> appearances,
                         ReadAppearances(sql, round, *version));
  v1::BotReport report;
  for (const RatedVersion* each : versions) {
    *report.add_versions() = each->standing;
  }
  if (round.scale == v1::SCALE_ELO) {
    const std::vector<Value> key = {round.id, version->id};
    ARENA_RETURN_IF_ERROR(AddRivals(sql, key, report));
    ARENA_RETURN_IF_ERROR(AddSeats(sql, key, round.seats, report));
    ARENA_RETURN_IF_ERROR(AddHistory(sql, key, report));
    TakeOutStruck(*standings, *version, report);
  } else if (round.scale == v1::SCALE_PERCENT_OF_PAR) {
    ARENA_ASSIGN_OR_RETURN(const PercentTotals totals,
                           ReadPercentTotals(sql, round, version->id));
    RetraceHistory(round, totals, appearances, report);
  }
  std::ranges::stable_sort(appearances, {}, [&round](const Appearance& it) {
    return it.Merit(round);
  });
  for (const Appearance& it : appearances | std::views::take(kWorstMatches)) {
    ARENA_ASSIGN_OR_RETURN(StoredMatch match, ReadMatch(sql, it.match.id()));
    *report.add_worst() = publish(std::move(match));
  }
  return report;
}

}  // namespace botarena::server
