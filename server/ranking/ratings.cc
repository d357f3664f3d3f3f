#include "server/ranking/ratings.h"

#include <utility>

#include "sdk/base/status.h"
#include "server/ranking/elo.h"
#include "server/ranking/mean_score.h"
#include "server/ranking/solo.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

// A caller waits for new standings only if the last took less than this.
constexpr auto kQuickRating = std::chrono::milliseconds(20);

}  // namespace

struct Ratings::Rater {
  // Held while the round is rated.
  std::mutex mutex;
  EloFitter elo;  // Guarded by mutex.
};

Ratings::Reply Ratings::Exact(const Round& round) {
  CachedStandings cached = CacheOf(round.id);
  if (cached.revision >= round.revision) return cached.standings;
  const std::lock_guard rating(cached.rater->mutex);
  cached = CacheOf(round.id);
  if (cached.revision >= round.revision) return cached.standings;

  // Read again, so that this also serves those who have come meanwhile.
  ARENA_ASSIGN_OR_RETURN(const Round newest, ReadRound(store_, round.id));
  const Duration started = ThreadCpuTime();
  ARENA_ASSIGN_OR_RETURN(std::shared_ptr<const Standings> standings,
                         Rate(newest, *cached.rater, cached.standings));
  const std::lock_guard lock(mutex_);
  CachedStandings& next = rounds_[round.id];
  next.revision = newest.revision;
  next.cost = ThreadCpuTime() - started;
  return next.standings = std::move(standings);
}

Ratings::Reply Ratings::Current(const Round& round) {
  const CachedStandings cached = CacheOf(round.id);
  if (cached.cost < kQuickRating || round.frozen) return Exact(round);
  if (cached.revision < round.revision) Refresh(round.id);
  return cached.standings;
}

std::shared_ptr<const Standings> Ratings::Last(int64_t round_id) const {
  const std::lock_guard lock(mutex_);
  const auto cached = rounds_.find(round_id);
  return cached == rounds_.end() ? nullptr : cached->second.standings;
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
    LogIfFailed("working out ratings",
                round.ok() ? Exact(*round).status() : round.status());
  });
}

Ratings::CachedStandings Ratings::CacheOf(int64_t round_id) {
  const std::lock_guard lock(mutex_);
  CachedStandings& cached = rounds_[round_id];
  if (cached.rater == nullptr) cached.rater = std::make_shared<Rater>();
  return cached;
}

Ratings::Reply Ratings::Rate(const Round& round, Rater& rater,
                             std::shared_ptr<const Standings> last) {
  ARENA_ASSIGN_OR_RETURN(const auto withdrawn,
                         ReadWithdrawn(store_, round.ladder));
  if (round.scale != v1::SCALE_ELO) {
    ARENA_ASSIGN_OR_RETURN(std::vector<RatedVersion> versions,
                           round.scale == v1::SCALE_BEST_SCORE
                               ? ReadBestRuns(store_, round)
                           : round.scale == v1::SCALE_MEAN_SCORE
                               ? RateByMeanScore(store_, round)
                               : RateByPercentOfPar(store_, round));
    return std::make_shared<const Standings>(round, std::move(versions),
                                             withdrawn);
  }
  if (last == nullptr) last = std::make_shared<Standings>();
  ARENA_ASSIGN_OR_RETURN(const auto standings,
                         rater.elo.Fit(store_, round, withdrawn, *last));
  store_.Write(
      [id = round.id, last, standings](Sql& sql) {
        return StoreHistory(sql, id, *last, *standings);
      },
      [](const absl::Status& status) {
        LogIfFailed("storing the ratings' history", status);
      });
  return standings;
}

}  // namespace botarena::server
