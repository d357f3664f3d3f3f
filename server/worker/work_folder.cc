#include "server/worker/work_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "sdk/base/status.h"

namespace botarena::server {
namespace {

namespace fs = std::filesystem;

constexpr char kPrefix[] = "botarena-worker-";

void Remove(const fs::path& folder) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

SharedFolder RemoveOnRelease(fs::path folder) {
  return {new fs::path(std::move(folder)), [](const fs::path* path) {
            Remove(*path);
            delete path;
          }};
}

// The lock is not open if the folder is locked, removed or another user's.
child::Descriptor Lock(const fs::path& folder) {
  child::Descriptor lock(
      open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat info;
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 ||
      lstat(folder.c_str(), &info) != 0 || info.st_uid != getuid()) {
    lock.Close();
  }
  return lock;
}

void RemoveAbandoned(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; entry != end;
       entry.increment(error)) {
    if (!absl::StartsWith(entry->path().filename().native(), kPrefix)) continue;
    if (const child::Descriptor lock = Lock(*entry); lock.is_open()) {
      Remove(*entry);
    }
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<WorkFolder>> WorkFolder::Open() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) return Invalid("TMPDIR names no folder: ", error.message());
  RemoveAbandoned(parent);
  std::unique_ptr<WorkFolder> folder(new WorkFolder());
  // Until it is locked, another worker may take it for abandoned.
  for (int attempts = 5; attempts > 0; --attempts) {
    std::string name =
        fs::absolute(parent, error) / absl::StrCat(kPrefix, "XXXXXX");
    if (mkdtemp(name.data()) == nullptr) break;
    folder->path_ = RemoveOnRelease(name);
    folder->lock_ = Lock(name);
    if (folder->lock_.is_open()) return folder;
  }
  return child::SystemError("make and lock a folder in " + parent.native());
}

absl::StatusOr<SharedFolder> WorkFolder::Write(const Files& files) {
  SharedFolder folder = RemoveOnRelease(path() / absl::StrCat(++written_));
  ARENA_RETURN_IF_ERROR(WriteFolder(files, *folder));
  if (chmod(folder->c_str(), 0755) != 0) {
    return child::SystemError("open a folder to the sandbox");
  }
  return folder;
}

}  // namespace botarena::server
