#include "server/api/admin/backup.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "server/store/copy.h"
#include "server/store/database.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

constexpr std::streamsize kPieceBytes = 1 << 20;

std::string DraftFor(const std::string& location) {
  if (DialectOf(location) == Dialect::kSqlite) {
    return location + ".backup-draft";
  }
  std::error_code error;
  return std::filesystem::temp_directory_path(error) /
         ("arena-backup-" + NewId());
}

}  // namespace

absl::Status SendBackup(const std::string& location, const SendPiece& send) {
  const std::string draft = DraftFor(location);
  // SQLite fills an empty file, and keeps its permissions.
  ARENA_RETURN_IF_ERROR(WriteFile(draft, "", Readers::kOwnerOnly));
  const absl::Status copied = CopyToSqlite(location, draft);
  std::ifstream copy(draft, std::ios::binary);
  unlink(draft.c_str());
  ARENA_RETURN_IF_ERROR(copied);

  v1::BackUpResponse piece;
  std::string& content = *piece.mutable_content();
  while (copy) {
    content.resize(kPieceBytes);
    content.resize(copy.read(content.data(), kPieceBytes).gcount());
    if (!send(piece)) return absl::CancelledError("the caller has gone");
  }
  if (copy.eof()) return absl::OkStatus();
  return absl::InternalError("the backup could not be read back");
}

}  // namespace botarena::server
