// The built uploads that a ladder plays.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "botarena/work/work.pb.h"
#include "server/store/accounts.h"
#include "server/store/sql.h"

namespace botarena::server {

// A version as it takes a seat. Its entrant's version is its submission's id.
struct Player {
  Entrant entrant;
  // Null unless it is an upload.
  std::shared_ptr<const work::Recipe> recipe;
};

// Each name's newest upload that has built, unless the name is withdrawn.
// Oldest first.
absl::StatusOr<std::vector<Player>> ReadUploadsInPlay(
    Sql& sql, const std::string& ladder);

absl::StatusOr<Player> ReadPlayer(Sql& sql, int64_t version_id);

absl::StatusOr<std::string> ReadArtifact(Sql& sql,
                                         const std::string& submission_id);

}  // namespace botarena::server
