// Each account's part in one ladder.
#pragma once

#include "botarena/v1/admin.pb.h"
#include "server/ladder/ladder.h"
#include "server/ranking/ratings.h"

namespace botarena::server {

// These do what the calls of the same names do. See admin_service.proto.
absl::StatusOr<v1::EntryList> ListEntries(Sql& sql, Ratings& ratings,
                                          const Ladder& ladder,
                                          const std::string& page_token);
absl::StatusOr<v1::Report> Extend(Sql& sql, const Ladder& ladder,
                                  const v1::ExtendRequest& request);

// Refuses while an account has an extension that closing would cut short.
absl::Status CheckNoExtensionRuns(Sql& sql, const Ladder& ladder);

}  // namespace botarena::server
