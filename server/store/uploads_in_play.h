// The uploads that a ladder plays, and those that are to enter its closing
// round.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "botarena/work/work.pb.h"
#include "server/config/toolbox.h"
#include "server/store/accounts.h"
#include "server/store/sql.h"

namespace botarena::server {

// A version as it takes a seat. Its entrant's version is its submission's id.
struct UploadedBot {
  Entrant entrant;
  // Null unless it is an upload.
  std::shared_ptr<const work::Recipe> recipe;
  // What a worker needs to run it.
  Tools tools;
  bool withdrawn = false;
};

// Each name's active upload, unless the name is withdrawn: of all accounts, or
// of one. Oldest first.
absl::StatusOr<std::vector<UploadedBot>> ReadUploadsInPlay(
    Sql& sql, const std::string& ladder, int64_t account_id = kNoAccount);

absl::StatusOr<UploadedBot> ReadUploadedBot(Sql& sql, int64_t version_id);

absl::StatusOr<std::string> ReadArtifact(Sql& sql,
                                         const std::string& submission_id);

// The names that accounts have picked for the closing round, by account.
using Picks = std::map<int64_t, std::string>;
absl::StatusOr<Picks> ReadPicks(Sql& sql, const std::string& ladder);
// An empty `bot` takes the pick back. Refuses a name that cannot enter.
absl::Status SetPick(Sql& sql, const std::string& ladder, int64_t account_id,
                     const std::string& bot);

absl::Status AddFinalist(Sql& sql, int64_t round_id, int64_t version_id);
absl::Status RemoveFinalist(Sql& sql, int64_t round_id, int64_t version_id);
// Those that have been withdrawn are among them.
absl::StatusOr<std::vector<UploadedBot>> ReadFinalists(Sql& sql,
                                                       int64_t round_id);

}  // namespace botarena::server
