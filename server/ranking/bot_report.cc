#include "server/ranking/bot_report.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"
#include "server/ranking/solo.h"

namespace botarena::server {
namespace {

// The worst matches, and the history in a game of one seat, are drawn from this
// many of the ranked version's newest.
constexpr int kReportedMatches = 500;
constexpr int kWorstMatches = 10;

double PercentIn(const Round& round, const Appearance& appearance) {
  const auto& [match, seat] = appearance;
  return PercentOfPar(match.seats(seat), ScoreOf(match.par()),
                      round.higher_is_better);
}

// Orders a bot's matches, the worst first.
std::pair<double, double> MeritIn(const Round& round, const Appearance& it) {
  if (round.scale == v1::SCALE_PERCENT_OF_PAR) return {PercentIn(round, it), 0};
  const v1::SeatResult& result = it.match.seats(it.seat);
  const double score = ScoreOf(result) * (round.higher_is_better ? 1 : -1);
  if (round.scale == v1::SCALE_ELO) return {-result.rank(), score};
  return {HasScore(result) ? 1 : 0, score};
}

// The totals still hold the matches that count for nobody, and the withdrawn.
void TakeOutExcluded(const Standings& standings, const RatedVersion& version,
                     v1::BotReport& report) {
  auto& rivals = *report.mutable_rivals();
  for (const Placings& match : standings.excluded()) {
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
    RemoveMatch(PercentIn(round, appearance), totals);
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
  // With its own count as the limit, the search ends before older versions.
  const int limit = std::min(version->standing.matches(), kReportedMatches);
  ARENA_ASSIGN_OR_RETURN(std::vector<Appearance> appearances,
                         ReadAppearances(sql, round.id, *version, limit));
  v1::BotReport report;
  if (round.scale == v1::SCALE_ELO) {
    ARENA_ASSIGN_OR_RETURN(report,
                           ReadRivalsSeatsAndHistory(sql, round, version->id));
    TakeOutExcluded(*standings, *version, report);
  } else if (round.scale == v1::SCALE_PERCENT_OF_PAR) {
    std::erase_if(appearances, [&round](const Appearance& it) {
      return !round.is_closing_round && !it.match.has_par();
    });
    ARENA_ASSIGN_OR_RETURN(const auto totals,
                           ReadPercentTotals(sql, round.id, version->id));
    if (!totals.empty())
      RetraceHistory(round, totals[0].second, appearances, report);
  }
  for (const RatedVersion* each : versions)
    *report.add_versions() = each->standing;
  std::ranges::stable_sort(appearances, {}, [&round](const Appearance& it) {
    return MeritIn(round, it);
  });
  for (const Appearance& it : appearances | std::views::take(kWorstMatches)) {
    ARENA_ASSIGN_OR_RETURN(StoredMatch match, ReadMatch(sql, it.match.id()));
    *report.add_worst() = publish(std::move(match));
  }
  return report;
}

}  // namespace botarena::server
