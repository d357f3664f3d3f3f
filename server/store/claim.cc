#include "server/store/claim.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "server/store/database.h"

namespace botarena::server {

absl::StatusOr<child::Descriptor> ClaimDatabase(const std::string& location) {
  if (DialectOf(location) != Dialect::kSqlite) return child::Descriptor();
  // A file of its own, since closing the database would undo SQLite's locks.
  const std::string path = location + ".lock";
  const std::string action = "lock " + path;
  child::Descriptor claim(
      open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!claim.is_open()) return child::SystemError(action);
  if (flock(claim.get(), LOCK_EX | LOCK_NB) == 0) return claim;
  if (errno != EWOULDBLOCK) return child::SystemError(action);
  return absl::FailedPreconditionError(
      absl::StrCat("another server is using ", location,
                   "; stop it, or give this one a --db of its own"));
}

}  // namespace botarena::server
