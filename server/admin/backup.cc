#include "server/admin/backup.h"

#include <unistd.h>

#include <fstream>

#include "sdk/games/support/status.h"
#include "sdk/match/files.h"

namespace botarena::server {
namespace {

constexpr std::streamsize kPieceBytes = 1 << 20;

}  // namespace

absl::Status SendBackup(Sql& sql, const std::string& draft,
                        const SendPiece& send) {
  // SQLite fills an empty file, and keeps its permissions.
  ARENA_RETURN_IF_ERROR(WriteFile(draft, "", Readers::kOwnerOnly));
  const absl::Status copied = sql.Run("VACUUM INTO ?1", {draft});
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
