#include "server/api/health.h"

#include "sdk/base/status.h"
#include "server/store/migrations.h"
#include "server/store/postgres.h"
#include "server/support/pause.h"

namespace botarena::server {
namespace {

constexpr Duration kHealthCheckInterval = std::chrono::milliseconds(500);
// A passed check counts for this long, since a frozen database never answers
// the next.
constexpr Duration kHealthCheckLife = std::chrono::seconds(3);

}  // namespace

absl::Status CheckDatabase(Store& store) {
  if (!store.is_shared()) return ReadArenaId(store).status();
  ARENA_ASSIGN_OR_RETURN(const bool is_read_only, IsReadOnly(store));
  return is_read_only ? absl::UnavailableError("the database is read-only")
                      : absl::OkStatus();
}

HealthMonitor::HealthMonitor(Store& store)
    : serving_until_(SteadyNow() + kHealthCheckLife),
      thread_([this, &store](const std::stop_token& stop) {
        do {
          const bool passed = CheckDatabase(store).ok();
          serving_until_ = passed ? SteadyNow() + kHealthCheckLife : Instant();
        } while (Pause(stop, kHealthCheckInterval));
      }) {}

bool HealthMonitor::IsServing() const {
  return !thread_.get_stop_token().stop_requested() &&
         SteadyNow() < serving_until_.load();
}

}  // namespace botarena::server
