#include "sdk/base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

constexpr size_t kLongestToken = 256;

absl::Status FileError(const std::filesystem::path& path, int error) {
  const std::string message =
      absl::StrCat(Printable(path.string()), ": ", DescribeErrno(error));
  return error == ENOENT ? absl::NotFoundError(message) : Invalid(message);
}

// Sets errno if it fails. A file system that cannot sync is no failure.
bool SyncToDisk(int file) { return fsync(file) == 0 || errno == EINVAL; }

absl::Status SyncFolder(const std::filesystem::path& path) {
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // A folder that may be written but not read cannot be synced.
  if (folder < 0)
    return errno == EACCES ? absl::OkStatus() : FileError(path, errno);
  const absl::Cleanup closer = [folder] { close(folder); };
  return SyncToDisk(folder) ? absl::OkStatus() : FileError(path, errno);
}

// The folders that get an entry if `file` is written: its own, and the parent
// of each that has to be made.
std::vector<std::filesystem::path> FoldersChangedBy(
    const std::filesystem::path& file) {
  std::vector<std::filesystem::path> folders;
  std::filesystem::path entry = file;
  std::error_code absent;
  do {
    entry = entry.parent_path();
    folders.push_back(entry.empty() ? "." : entry);
  } while (entry.has_relative_path() &&
           !std::filesystem::exists(entry, absent));
  return folders;
}

// Writes a draft beside `path`, and renames it.
absl::Status ReplaceFile(const std::filesystem::path& path,
                         absl::string_view content, Readers readers,
                         bool sync) {
  std::error_code error;
  if (path.has_parent_path()) {
    std::filesystem::create_directories(path.parent_path(), error);
    if (error) return FileError(path.parent_path(), error.value());
  }
  const std::string draft = absl::StrCat(path.string(), ".", gettid(), ".tmp");
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        readers == Readers::kOwnerOnly ? 0600 : 0666);
  if (file < 0) return FileError(path, errno);
  const absl::Cleanup closer = [&] {
    close(file);
    unlink(draft.c_str());
  };
  while (!content.empty()) {
    const ssize_t count = write(file, content.data(), content.size());
    if (count < 0) return FileError(path, errno);
    content.remove_prefix(count);
  }
  if (sync && !SyncToDisk(file)) return FileError(path, errno);
  if (std::rename(draft.c_str(), path.c_str()) != 0) {
    return FileError(path, errno);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                     size_t max_bytes) {
  const int file = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError(path, errno);
  const absl::Cleanup closer = [file] { close(file); };
  std::string content;
  std::array<char, 1 << 16> chunk;
  while (content.size() <= max_bytes) {
    const ssize_t count = read(file, chunk.data(), chunk.size());
    if (count == 0) return content;
    if (count < 0) return FileError(path, errno);
    content.append(chunk.data(), count);
  }
  return Invalid(Printable(path.string()),
                 ": the file is larger than the limit of ", max_bytes,
                 " bytes");
}

absl::StatusOr<std::string> ReadInput(const std::string& path,
                                      size_t max_bytes) {
  absl::StatusOr<std::string> content = ReadFile(path, max_bytes);
  return content.ok() ? content : Invalid(content.status().message());
}

absl::StatusOr<std::string> CleanToken(absl::string_view text) {
  text = absl::StripAsciiWhitespace(WithoutBom(text));
  if (text.empty() || text.size() > kLongestToken ||
      !std::ranges::all_of(text, absl::ascii_isgraph)) {
    return Invalid("a token is one word of ASCII letters and digits");
  }
  return std::string(text);
}

absl::StatusOr<std::string> ReadTokenFile(const std::filesystem::path& path) {
  ARENA_ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxFileBytes));
  return WithContext(path.string(), CleanToken(text));
}

absl::Status WriteFile(const std::filesystem::path& path,
                       absl::string_view content, Readers readers) {
  const std::vector<std::filesystem::path> folders = FoldersChangedBy(path);
  ARENA_RETURN_IF_ERROR(ReplaceFile(path, content, readers, /*sync=*/true));
  for (const std::filesystem::path& folder : folders) {
    ARENA_RETURN_IF_ERROR(SyncFolder(folder));
  }
  return absl::OkStatus();
}

absl::Status WriteScratchFile(const std::filesystem::path& path,
                              absl::string_view content) {
  return ReplaceFile(path, content, Readers::kEveryone, /*sync=*/false);
}

std::string DescribeErrno(int error) {
  return std::generic_category().message(error);
}

}  // namespace botarena
