// Accounts, their tokens, and the names and versions of their bots.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "botarena/v1/admin.pb.h"
#include "botarena/v1/queries.pb.h"
#include "server/config/config.h"
#include "server/store/sql.h"

namespace botarena::server {

// The account of the house, and of a caller without a token.
inline constexpr int64_t kNoAccount = 0;

// `account_id` as a column that may be NULL.
Value AccountValue(int64_t account_id);

// Gives `token` to the account with `label`, which is made if it is new.
absl::Status AddToken(Sql& sql, const std::string& label,
                      const std::string& token);

// The id of the token's account, or Unauthenticated.
absl::StatusOr<int64_t> Authenticate(Sql& sql, const std::string& token);

absl::StatusOr<v1::Account> ReadAccount(Sql& sql, int64_t account_id);

struct StoredAccount {
  int64_t id = kNoAccount;
  std::string label;
  int tokens = 0;
  std::optional<v1::RosterEntry> roster_entry;
};

// In order of their ids, without the deleted ones.
absl::StatusOr<std::vector<StoredAccount>> ReadAccounts(
    Sql& sql, int64_t after_id = 0,
    int64_t limit = std::numeric_limits<int64_t>::max());

// Returns how many the account had.
absl::StatusOr<int> DeleteTokens(Sql& sql, int64_t account_id);

absl::StatusOr<std::string> ReadLabel(Sql& sql, int64_t account_id);
absl::Status SetLabel(Sql& sql, int64_t account_id, const std::string& label);
absl::Status SetRosterEntry(Sql& sql, const std::string& label,
                            const v1::RosterEntry& entry);

// The ladders that the account has entered, each with each of its names there.
absl::StatusOr<std::vector<std::tuple<std::string, std::string>>>
ReadNamesInPlay(Sql& sql, int64_t account_id);
// Leaves nothing of the account but its bots' names and results.
absl::Status EraseAccount(Sql& sql, int64_t account_id);

// Refuses an account that the ladder does not name, if it names any.
absl::Status CheckInvited(Sql& sql, const Ladder& ladder, int64_t account_id);
// The same, and as Ladder::CheckAdmits.
absl::Status CheckMayEnter(Sql& sql, const Ladder& ladder, int64_t account_id,
                           v1::Entry entry);

// NotFound unless `bot` has entered `ladder`.
absl::StatusOr<std::string> LabelOfOwner(Sql& sql, const std::string& ladder,
                                         const std::string& bot);

// One version of one bot on one ladder.
struct Entrant {
  int64_t account_id = kNoAccount;
  std::string bot;
  std::string version;
  v1::Entry entry = v1::ENTRY_CONNECTED;
  // 0 until it is enrolled.
  int64_t version_id = 0;
  // The server's own user has entered it, and so it has that user's limits.
  bool by_owner = false;
};

// Checks the name and version, and that no other account owns the name. Changes
// the name to its owner's letter case.
absl::Status CheckEntrant(Sql& sql, Entrant& entrant);

// Claims the name, and finds or adds this version on the ladder.
absl::Status Enrol(Sql& sql, const std::string& ladder, const Limits& limits,
                   Entrant& entrant);

// Puts a version before all others of its name, as a new one is.
absl::Status GivePrecedence(Sql& sql, int64_t version_id);

}  // namespace botarena::server
