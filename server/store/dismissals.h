// Orders to send connected bots away, which every server reads.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/store/accounts.h"

namespace botarena::server {

// Of all of an account's bots or, without an account, of one name on a ladder.
struct Dismissal {
  int64_t id = 0;
  int64_t account_id = kNoAccount;
  std::string ladder;
  std::string bot;
  // Empty if it is the organiser who sends them away.
  std::string farewell;
};

absl::Status AddDismissal(Sql& sql, const Dismissal& dismissal);
absl::StatusOr<int64_t> LastDismissalId(Sql& sql);
// Oldest first.
absl::StatusOr<std::vector<Dismissal>> ReadDismissals(Sql& sql,
                                                      int64_t after_id);

}  // namespace botarena::server
