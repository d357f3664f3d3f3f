#include "server/ranking/ratings.h"

#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/match/stats/bradley_terry.h"
#include "server/support/calendar.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

// A caller waits for a fit only if the last took less than this.
constexpr auto kQuickFit = std::chrono::milliseconds(30);

absl::Status ReadVersions(Sql& sql, const Round& round, Fit& fit) {
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(absl::StrCat("SELECT ", kVersionColumns,
                             ", SUM(matches) FROM seat_totals JOIN versions "
                             "ON id = version_id WHERE round_id = ?1 "
                             "GROUP BY id"),
                {round.id}));
  for (const Row& row : rows) {
    RatedVersion version = ToRatedVersion(row);
    version.standing.set_matches(row.Int(kVersionColumnCount));
    fit.seats_played += version.standing.matches();
    fit.versions[row.Long(0)] = std::move(version);
  }
  return absl::OkStatus();
}

// Fills in the ratings, starting from those of `last`.
absl::Status Rate(Sql& sql, const Round& round, const Fit& last, Fit& fit) {
  std::map<int64_t, int> indices;
  std::vector<Strength> warm_start;
  for (const auto& [id, version] : fit.versions) {
    indices[id] = static_cast<int>(warm_start.size());
    const auto before = last.versions.find(id);
    warm_start.push_back({.rating = before == last.versions.end()
                                        ? kCentreRating
                                        : before->second.standing.rating()});
  }
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT first_id, second_id, wins, ties, losses "
                "FROM pair_totals WHERE round_id = ?1",
                {round.id}));
  std::vector<PairTotal> pairs;
  for (const Row& row : rows) {
    const auto first = indices.find(row.Long(0));
    const auto second = indices.find(row.Long(1));
    // A version may have played its first match since the versions were read.
    if (first == indices.end() || second == indices.end()) continue;
    pairs.push_back(
        {first->second, second->second, row.Int(2), row.Int(3), row.Int(4)});
  }
  const std::vector<Strength> strengths = FitStrengths(
      static_cast<int>(indices.size()), pairs, round.seats, warm_start);
  for (auto& [id, version] : fit.versions) {
    const Strength& strength = strengths[indices[id]];
    version.standing.set_rating(strength.rating);
    version.standing.set_low(strength.low);
    version.standing.set_high(strength.high);
  }
  return absl::OkStatus();
}

// Keeps a snapshot of each version whose matches have grown by a tenth since
// its last.
absl::Status AddHistory(Sql& sql, int64_t round_id, const Fit& last,
                        const Fit& fit) {
  for (const auto& [id, version] : fit.versions) {
    const v1::Standing& standing = version.standing;
    const auto before = last.versions.find(id);
    if (before != last.versions.end() &&
        before->second.standing.matches() == standing.matches()) {
      continue;
    }
    v1::BotReport::Snapshot snapshot;
    *snapshot.mutable_time() = ToTimestamp(UnixMillis());
    snapshot.set_matches(standing.matches());
    snapshot.set_rating(standing.rating());
    snapshot.set_low(standing.low());
    snapshot.set_high(standing.high());
    ARENA_RETURN_IF_ERROR(sql.Run(
        "INSERT INTO rating_history SELECT ?1, ?2, ?3, ?4 WHERE NOT EXISTS ("
        "SELECT 1 FROM rating_history WHERE round_id = ?1 AND version_id = ?2 "
        "AND matches * 11 > ?3 * 10)",
        {round_id, id, standing.matches(),
         Blob{snapshot.SerializeAsString()}}));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Fit>> Ratings::Current(
    const Round& round) {
  std::shared_ptr<const Fit> last = Last(round.id);
  if (last == nullptr || last->cost < kQuickFit) return Refit(round);
  Refresh(round.id);
  return last;
}

std::shared_ptr<const Fit> Ratings::Last(int64_t round_id) const {
  const std::lock_guard lock(mutex_);
  const auto kept = rounds_.find(round_id);
  return kept == rounds_.end() ? nullptr : kept->second.fit;
}

void Ratings::Refresh(int64_t round_id) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(rounds_[round_id].refresh_queued, true)) return;
  background_.Run([this, round_id] {
    {
      const std::lock_guard started(mutex_);
      rounds_[round_id].refresh_queued = false;
    }
    const absl::StatusOr<Round> round = ReadRound(store_, round_id);
    LogIfFailed("fitting ratings",
                round.ok() ? Refit(*round).status() : round.status());
  });
}

absl::StatusOr<std::shared_ptr<const Fit>> Ratings::Refit(const Round& round) {
  const std::lock_guard fitting(fitting_);
  std::shared_ptr<const Fit> last = Last(round.id);
  if (last == nullptr) last = std::make_shared<Fit>();
  const Duration started = ThreadCpuTime();
  const auto fit = std::make_shared<Fit>();
  ARENA_RETURN_IF_ERROR(ReadVersions(store_, round, *fit));
  if (fit->seats_played == last->seats_played) return last;
  ARENA_RETURN_IF_ERROR(Rate(store_, round, *last, *fit));
  fit->cost = ThreadCpuTime() - started;
  store_.Write([id = round.id, last,
                fit](Sql& sql) { return AddHistory(sql, id, *last, *fit); },
               [](const absl::Status& status) {
                 LogIfFailed("storing the ratings' history", status);
               });
  const std::lock_guard lock(mutex_);
  return rounds_[round.id].fit = fit;
}

}  // namespace botarena::server
