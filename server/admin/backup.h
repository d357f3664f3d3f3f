// A copy of a SQLite database that is in use.
#pragma once

#include <functional>
#include <string>

#include "botarena/v1/admin.pb.h"
#include "server/store/sql.h"

namespace botarena::server {

// Returns whether the piece was taken.
using SendPiece = std::function<bool(const v1::BackUpResponse&)>;

// Sends what was committed when it began. Writes go on meanwhile. It replaces
// any file at `draft`, where the copy lies until it is complete.
absl::Status SendBackup(Sql& sql, const std::string& draft,
                        const SendPiece& send);

}  // namespace botarena::server
