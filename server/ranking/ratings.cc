#include "server/ranking/ratings.h"

#include <cmath>
#include <utility>

#include "sdk/games/support/status.h"
#include "sdk/match/stats/bradley_terry.h"
#include "server/ranking/pair_table.h"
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

// The last digits depend on where a fit began, which differs between servers.
double Rounded(double rating) { return std::round(rating * 100) / 100; }

// Fills in the ratings, starting from those of `last`.
void Rate(const Round& round, const PairTable& table, const Fit& last,
          Fit& fit) {
  std::vector<int64_t> ids;
  std::vector<Strength> warm_start;
  for (const auto& [id, version] : fit.versions) {
    ids.push_back(id);
    const auto before = last.versions.find(id);
    warm_start.push_back({.rating = before == last.versions.end()
                                        ? kCentreRating
                                        : before->second.standing.rating()});
  }
  const std::vector<Strength> strengths = FitStrengths(
      static_cast<int>(ids.size()), table.Among(ids), round.seats, warm_start);
  for (size_t i = 0; i < ids.size(); ++i) {
    v1::Standing& standing = fit.versions[ids[i]].standing;
    standing.set_rating(Rounded(strengths[i].rating));
    standing.set_low(Rounded(strengths[i].low));
    standing.set_high(Rounded(strengths[i].high));
  }
}

// Keeps a snapshot of each version whose matches have grown by a tenth since
// its last.
absl::Status StoreHistory(Sql& sql, int64_t round_id, const Fit& last,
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

struct Ratings::Fitter {
  // Held for a whole fit.
  std::mutex mutex;
  PairTable pairs;  // Guarded by mutex.
  // The fit counts the matches up to this one. Guarded by mutex.
  int64_t serial = 0;
};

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

Ratings::Fitter& Ratings::FitterOf(int64_t round_id) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Fitter>& fitter = rounds_[round_id].fitter;
  if (fitter == nullptr) fitter = std::make_shared<Fitter>();
  return *fitter;
}

absl::StatusOr<std::shared_ptr<const Fit>> Ratings::Refit(const Round& round) {
  Fitter& fitter = FitterOf(round.id);
  const std::lock_guard fitting(fitter.mutex);
  std::shared_ptr<const Fit> last = Last(round.id);
  if (last == nullptr) last = std::make_shared<Fit>();
  // Serials are committed in order, so what is read next counts these at least.
  ARENA_ASSIGN_OR_RETURN(const int64_t newest,
                         store_.Number("SELECT MAX(serial) FROM matches"));
  if (newest == fitter.serial) return last;
  const Duration started = ThreadCpuTime();
  const auto fit = std::make_shared<Fit>();
  ARENA_RETURN_IF_ERROR(ReadVersions(store_, round, *fit));
  if (fit->seats_played == last->seats_played) {
    fitter.serial = newest;
    return last;
  }
  ARENA_RETURN_IF_ERROR(
      fitter.pairs.Update(store_, round.id, fitter.serial, newest));
  fitter.serial = newest;
  Rate(round, fitter.pairs, *last, *fit);
  fit->cost = ThreadCpuTime() - started;
  store_.Write([id = round.id, last,
                fit](Sql& sql) { return StoreHistory(sql, id, *last, *fit); },
               [](const absl::Status& status) {
                 LogIfFailed("storing the ratings' history", status);
               });
  const std::lock_guard lock(mutex_);
  return rounds_[round.id].fit = fit;
}

}  // namespace botarena::server
