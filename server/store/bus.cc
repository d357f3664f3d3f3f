#include "server/store/bus.h"

#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"

namespace botarena::server {
namespace {

// In Base64 this stays under the 8,000 bytes of a notification.
constexpr int kPieceBytes = 5700;

}  // namespace

absl::StatusOr<Bus> Bus::Open(const std::string& url, std::string topic) {
  Bus bus;
  ARENA_ASSIGN_OR_RETURN(bus.sql_, OpenPostgres(url, Access::kRead));
  ARENA_ASSIGN_OR_RETURN(
      const auto quoted,
      bus.sql_->SelectColumn<std::string>("SELECT quote_ident(?1)", {topic}));
  ARENA_RETURN_IF_ERROR(bus.sql_->Run("LISTEN " + quoted[0]));
  bus.topic_ = std::move(topic);
  return bus;
}

// One transaction's notifications arrive together. Each has the sender's id and
// the number of bytes still to come, its own included, so PostgreSQL drops none
// as a twin.
absl::Status Bus::Send(std::string message) {
  if (SteadyNow() - checked_at_ > kReadOnlyCheckInterval) {
    checked_at_ = SteadyNow();
    ARENA_ASSIGN_OR_RETURN(const bool is_read_only, IsReadOnly(*sql_));
    if (is_read_only)
      return absl::UnavailableError("the database is read-only");
  }
  return sql_->Run(
      "SELECT pg_notify(?1, ?4 || ' ' || (length(?2) - done) || ' ' || "
      "encode(substr(?2, done + 1, ?3::int), 'base64')) "
      "FROM generate_series(0, length(?2) - 1, ?3::int) AS done",
      {topic_, Blob{std::move(message)}, kPieceBytes, id_});
}

absl::StatusOr<std::vector<std::string>> Bus::Receive() {
  ARENA_ASSIGN_OR_RETURN(const auto notifications, sql_->TakeNotifications());
  std::vector<std::string> messages;
  for (const std::string& notification : notifications) {
    const std::vector<absl::string_view> parts =
        absl::StrSplit(notification, ' ');
    if (parts[0] == id_) continue;
    size_t to_come = 0;
    std::string piece;
    if (parts.size() != 3 || !absl::SimpleAtoi(parts[1], &to_come) ||
        !absl::Base64Unescape(parts[2], &piece)) {
      return absl::DataLossError("another program uses the servers' channel");
    }
    partial_ += piece;
    if (to_come == piece.size()) {
      messages.push_back(std::exchange(partial_, {}));
    }
  }
  return messages;
}

}  // namespace botarena::server
