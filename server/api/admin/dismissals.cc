#include "server/api/admin/dismissals.h"

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "server/engine/engine.h"
#include "server/store/dismissals.h"
#include "server/support/log.h"
#include "server/support/pause.h"

namespace botarena::server {
namespace {

constexpr auto kPollInterval = std::chrono::milliseconds(250);

}  // namespace

Dismissals::Dismissals(Store& store, Engine& engine)
    : store_(store), engine_(engine) {
  ApplyNew();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (Pause(stop, kPollInterval)) ApplyNew();
  });
}

void Dismissals::ApplyNew() {
  const absl::Status status = ReadAndApplyNew();
  // The store reports an outage itself.
  if (!absl::IsUnavailable(status)) LogIfFailed("sending bots away", status);
}

absl::Status Dismissals::ReadAndApplyNew() {
  const std::lock_guard lock(mutex_);
  if (!last_id_) {
    // Dismissals from before this server started concern none of its bots.
    ARENA_ASSIGN_OR_RETURN(last_id_, LastDismissalId(store_));
  }
  ARENA_ASSIGN_OR_RETURN(const auto dismissals,
                         ReadDismissals(store_, *last_id_));
  for (const Dismissal& dismissal : dismissals) {
    last_id_ = dismissal.id;
    const bool by_account = dismissal.account_id != kNoAccount;
    engine_.Dismiss(
        [=](const AdmittedJoin& join) {
          if (by_account)
            return join.entrant.account_id == dismissal.account_id;
          return join.ranked && join.ladder->name == dismissal.ladder &&
                 absl::EqualsIgnoreCase(join.entrant.bot, dismissal.bot);
        },
        !dismissal.farewell.empty() ? dismissal.farewell
        : by_account                ? "the organiser has revoked its token"
                                    : "the organiser has withdrawn it");
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
