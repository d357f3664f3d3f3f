#include "server/ranking/ratings.h"

#include <utility>

#include "sdk/games/support/status.h"
#include "server/ranking/elo.h"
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
  Kept kept = KeptOf(round.id);
  if (kept.revision >= round.revision) return kept.standings;
  const std::lock_guard rating(kept.rater->mutex);
  kept = KeptOf(round.id);
  if (kept.revision >= round.revision) return kept.standings;

  // Read again, so that this also serves those who have come meanwhile.
  ARENA_ASSIGN_OR_RETURN(const Round newest, ReadRound(store_, round.id));
  const Duration started = ThreadCpuTime();
  ARENA_ASSIGN_OR_RETURN(std::shared_ptr<const Standings> standings,
                         Rate(newest, *kept.rater, kept.standings));
  const std::lock_guard lock(mutex_);
  Kept& next = rounds_[round.id];
  next.revision = newest.revision;
  next.cost = ThreadCpuTime() - started;
  return next.standings = std::move(standings);
}

Ratings::Reply Ratings::Current(const Round& round) {
  const Kept kept = KeptOf(round.id);
  if (kept.cost < kQuickRating || round.frozen) return Exact(round);
  if (kept.revision < round.revision) Refresh(round.id);
  return kept.standings;
}

std::shared_ptr<const Standings> Ratings::Last(int64_t round_id) const {
  const std::lock_guard lock(mutex_);
  const auto kept = rounds_.find(round_id);
  return kept == rounds_.end() ? nullptr : kept->second.standings;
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

Ratings::Kept Ratings::KeptOf(int64_t round_id) {
  const std::lock_guard lock(mutex_);
  Kept& kept = rounds_[round_id];
  if (kept.rater == nullptr) kept.rater = std::make_shared<Rater>();
  return kept;
}

Ratings::Reply Ratings::Rate(const Round& round, Rater& rater,
                             std::shared_ptr<const Standings> last) {
  ARENA_ASSIGN_OR_RETURN(const auto withdrawn,
                         ReadWithdrawn(store_, round.ladder));
  if (round.scale != v1::SCALE_ELO) {
    ARENA_ASSIGN_OR_RETURN(std::vector<RatedVersion> versions,
                           round.scale == v1::SCALE_BEST_SCORE
                               ? RankByBestScore(store_, round)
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
