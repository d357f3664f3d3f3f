// The plain files of a folder, in memory. An error is ResourceExhausted if the
// disk is full, and Unavailable if the host lacks descriptors or memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena {

struct File {
  std::string content;
  bool executable = false;

  bool operator==(const File&) const = default;
};

// By relative path, such as "src/bot.c". Empty folders are not kept.
using Files = std::map<std::string, File>;

// The defaults are those of an upload.
struct FileLimits {
  // Of all files together, unpacked.
  size_t bytes = 64 << 20;
  // Folders count too.
  size_t files = 5'000;

  absl::Status Check(size_t seen_bytes, size_t seen_files) const;
};

// `path` without "." and empty parts. Refuses "..", an absolute path, and one
// of over 32 parts or 1,024 bytes.
absl::StatusOr<std::string> CleanPath(absl::string_view path);

// Given the whole path of a file or folder, says whether to leave it out.
using LeaveOut = std::function<bool(const std::filesystem::path&)>;

// Refuses links, pipes and devices. Nothing may change the folder meanwhile.
absl::StatusOr<Files> ReadFolder(const std::filesystem::path& folder,
                                 const FileLimits& limits = {},
                                 const LeaveOut& leave_out = nullptr);

// The files under `folder`, by their paths within it.
Files FilesUnder(const Files& files, const std::string& folder);

// Refuses a `folder` that has one of `files`, so that none need be written.
absl::Status CheckNoFileExists(const Files& files,
                               const std::filesystem::path& folder);

// Makes `folder` if need be, and never replaces a file. Whatever the umask,
// everyone may read what is inside `folder`.
absl::Status WriteFolder(const Files& files,
                         const std::filesystem::path& folder);

}  // namespace botarena
