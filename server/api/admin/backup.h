// A copy of a database that is in use, as a SQLite file.
#pragma once

#include <functional>
#include <string>

#include "absl/status/status.h"
#include "botarena/v1/admin.pb.h"

namespace botarena::server {

// Returns whether the piece was taken.
using SendPiece = std::function<bool(const v1::BackUpResponse&)>;

// Sends what the database at `location` had committed when it began. Writes go
// on meanwhile. One at a time: until it is complete the copy lies in a draft,
// beside a SQLite file or else among the temporary files.
absl::Status SendBackup(const std::string& location, const SendPiece& send);

}  // namespace botarena::server
