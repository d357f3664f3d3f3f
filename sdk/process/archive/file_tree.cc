#include "sdk/process/archive/file_tree.h"

#include <cerrno>
#include <fstream>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

namespace fs = std::filesystem;

constexpr size_t kDeepestPath = 32;
constexpr size_t kLongestPath = 1024;
constexpr size_t kLongestPart = 255;
constexpr auto kPlainMode = static_cast<fs::perms>(0644);
constexpr auto kExecutableMode = static_cast<fs::perms>(0755);

absl::StatusCode CodeOfErrno(int error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
      return absl::StatusCode::kResourceExhausted;
    case EMFILE:
    case ENFILE:
    case ENOMEM:
    case EIO:
      return absl::StatusCode::kUnavailable;
    default:
      return absl::StatusCode::kInvalidArgument;
  }
}

absl::Status ErrorFromErrno(const fs::path& path, int error) {
  return {CodeOfErrno(error),
          absl::StrCat(Printable(path.string()), ": ", DescribeErrno(error))};
}

absl::StatusOr<std::string> ReadOne(const fs::path& path, size_t size) {
  errno = 0;
  absl::StatusOr<std::string> content = ReadFile(path, size);
  if (content.ok() || errno == 0) return content;
  return ErrorFromErrno(path, errno);
}

absl::Status WriteOne(const fs::path& folder, const fs::path& name,
                      const File& file) {
  fs::path path = folder;
  for (const fs::path& part : name.parent_path()) {
    path /= part;
    if (fs::is_symlink(path)) {
      return Invalid(Printable(path.string()), " is a link");
    }
    if (fs::create_directory(path)) fs::permissions(path, kExecutableMode);
  }
  path /= name.filename();
  if (fs::exists(fs::symlink_status(path))) {
    return Invalid(Printable(path.string()), " is there already");
  }
  std::ofstream stream(path, std::ios::binary);
  stream << file.content;
  stream.close();
  if (!stream) return ErrorFromErrno(path, errno);
  fs::permissions(path, file.executable ? kExecutableMode : kPlainMode);
  return absl::OkStatus();
}

}  // namespace

absl::Status FileLimits::Check(size_t seen_bytes, size_t seen_files) const {
  if (seen_files > files) {
    return Invalid("there are more files and folders than the limit of ",
                   files);
  }
  if (seen_bytes <= bytes) return absl::OkStatus();
  return Invalid("the files together are larger than the limit of ",
                 bytes % (1 << 20) == 0 ? absl::StrCat(bytes >> 20, " MiB")
                                        : absl::StrCat(bytes, " bytes"));
}

absl::StatusOr<std::string> CleanPath(absl::string_view path) {
  const auto refuse = [path](absl::string_view why) {
    return Invalid("the path \"", Printable(path, 100), "\" ", why);
  };
  if (path.size() > kLongestPath) return refuse("is too long");
  if (absl::StartsWith(path, "/")) return refuse("is absolute");
  if (absl::StrContains(path, '\0')) return refuse("holds a zero byte");
  std::vector<absl::string_view> parts;
  for (const absl::string_view part : absl::StrSplit(path, '/')) {
    if (part == "..") return refuse("leaves its folder by \"..\"");
    if (part.size() > kLongestPart) return refuse("is too long");
    if (!part.empty() && part != ".") parts.push_back(part);
  }
  if (parts.size() > kDeepestPath) return refuse("is nested too deeply");
  return absl::StrJoin(parts, "/");
}

absl::StatusOr<Files> ReadFolder(const fs::path& folder,
                                 const FileLimits& limits,
                                 const LeaveOut& leave_out) try {
  Files files;
  size_t bytes = 0;
  size_t count = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end;
       ++entry) {
    if (leave_out && leave_out(entry->path())) {
      entry.disable_recursion_pending();
      continue;
    }
    ARENA_ASSIGN_OR_RETURN(
        const std::string name,
        CleanPath(entry->path().lexically_relative(folder).string()));
    const fs::file_status status = entry->symlink_status();
    const size_t size = fs::is_regular_file(status) ? entry->file_size() : 0;
    bytes += size;
    ARENA_RETURN_IF_ERROR(limits.Check(bytes, ++count));
    if (fs::is_directory(status)) continue;
    if (!fs::is_regular_file(status)) {
      return Invalid(Printable(name), " is ",
                     fs::is_symlink(status) ? "a link" : "a device or pipe",
                     "; only plain files are taken");
    }
    File& file = files[name];
    ARENA_ASSIGN_OR_RETURN(file.content, ReadOne(entry->path(), size));
    file.executable =
        (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  }
  return files;
} catch (const fs::filesystem_error& error) {
  return ErrorFromErrno(error.path1(), error.code().value());
}

Files FilesUnder(const Files& files, const std::string& folder) {
  Files under;
  for (const auto& [path, file] : files) {
    if (path.starts_with(folder + "/"))
      under[path.substr(folder.size() + 1)] = file;
  }
  return under;
}

absl::Status CheckNoFileExists(const Files& files, const fs::path& folder) {
  if (folder.empty()) return Invalid("FOLDER is empty; . is this folder");
  for (const auto& [name, file] : files) {
    std::error_code absent;
    if (!fs::exists(fs::symlink_status(folder / name, absent))) continue;
    return Invalid(Printable((folder / name).string()),
                   " exists already; choose another folder");
  }
  return absl::OkStatus();
}

absl::Status WriteFolder(const Files& files, const fs::path& folder) try {
  fs::create_directories(folder);
  for (const auto& [path, file] : files) {
    ARENA_ASSIGN_OR_RETURN(const std::string name, CleanPath(path));
    ARENA_RETURN_IF_ERROR(WriteOne(folder, name, file));
  }
  return absl::OkStatus();
} catch (const fs::filesystem_error& error) {
  return ErrorFromErrno(error.path1(), error.code().value());
}

}  // namespace botarena
