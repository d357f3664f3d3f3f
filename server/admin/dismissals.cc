#include "server/admin/dismissals.h"

#include "absl/strings/match.h"
#include "sdk/games/support/status.h"
#include "server/lobby/engine.h"
#include "server/support/log.h"
#include "server/support/pause.h"

namespace botarena::server {
namespace {

constexpr auto kPollInterval = std::chrono::milliseconds(250);

}  // namespace

absl::Status DismissAccount(Sql& sql, int64_t account_id) {
  return sql.Run("INSERT INTO dismissals (account_id) VALUES (?1)",
                 {account_id});
}

absl::Status DismissBot(Sql& sql, const std::string& ladder,
                        const std::string& bot) {
  return sql.Run("INSERT INTO dismissals (ladder, bot) VALUES (?1, ?2)",
                 {ladder, bot});
}

Dismissals::Dismissals(Store& store, Engine& engine)
    : store_(store), engine_(engine) {
  CarryOut();
  if (!store.is_shared()) return;
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (Pause(stop, kPollInterval)) CarryOut();
  });
}

void Dismissals::CarryOut() {
  const absl::Status status = CarryOutNew();
  // The store reports an outage itself.
  if (!absl::IsUnavailable(status)) LogIfFailed("sending bots away", status);
}

absl::Status Dismissals::CarryOutNew() {
  const std::lock_guard lock(mutex_);
  if (!last_id_) {
    // Those from before this server started are of nobody here.
    ARENA_ASSIGN_OR_RETURN(last_id_,
                           store_.Number("SELECT MAX(id) FROM dismissals"));
  }
  ARENA_ASSIGN_OR_RETURN(
      const Rows rows,
      store_.Query("SELECT id, account_id, ladder, bot FROM dismissals "
                   "WHERE id > ?1 ORDER BY id",
                   {*last_id_}));
  for (const Row& row : rows) {
    last_id_ = row.Long(0);
    if (const int64_t id = row.Long(1); id != kNoAccount) {
      engine_.Dismiss(
          [id](const Ticket& it) { return it.entrant.account_id == id; },
          "the organiser has revoked its token");
    } else {
      engine_.Dismiss(
          [ladder = row.Text(2), bot = row.Text(3)](const Ticket& it) {
            return it.ranked && it.ladder->name == ladder &&
                   absl::EqualsIgnoreCase(it.entrant.bot, bot);
          },
          "the organiser has withdrawn it");
    }
  }
  return absl::OkStatus();
}

}  // namespace botarena::server
