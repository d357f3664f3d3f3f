#include "client/support/upload_file.h"

#include <algorithm>
#include <filesystem>

#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

// The server's limit. A larger file is refused before it is sent.
constexpr size_t kLargestUpload = 32 << 20;

constexpr const char* kOutputNames[] = {"__pycache__", "a.out",
                                        "compile_commands.json"};
constexpr const char* kOutputExtensions[] = {".o", ".pyc", ".class"};
// What CMake, Cargo and venv put in folders of their own.
constexpr const char* kOutputMarks[] = {"CMakeCache.txt", "CACHEDIR.TAG",
                                        "pyvenv.cfg"};

bool IsLeftOut(const fs::path& path) {
  std::error_code absent;
  const std::string name = path.filename();
  if (name.starts_with('.') || std::ranges::count(kOutputNames, name) > 0 ||
      std::ranges::count(kOutputExtensions, path.extension()) > 0) {
    return true;
  }
  return fs::is_directory(path, absent) &&
         (name == "build" ||
          std::ranges::any_of(kOutputMarks, [&](const char* mark) {
            return fs::exists(path / mark, absent);
          }));
}

}  // namespace

absl::StatusOr<v1::UploadRequest> ReadUploadFile(const std::string& path) {
  if (path == "-") return Invalid("a bot is a file or folder, with a name");
  v1::UploadRequest request;
  std::error_code absent;
  if (!fs::is_directory(path, absent)) {
    request.set_file_name(RepairUtf8(fs::path(path).filename().string()));
    ARENA_ASSIGN_OR_RETURN(*request.mutable_content(),
                           ReadInput(path, kLargestUpload));
    return request;
  }
  ARENA_ASSIGN_OR_RETURN(
      const Files files,
      WithContext(Printable(path), ReadFolder(path, {}, IsLeftOut)));
  if (files.empty()) return Invalid(Printable(path), ": the folder is empty");
  request.set_file_name("folder.tar.gz");
  ARENA_ASSIGN_OR_RETURN(*request.mutable_content(), PackFiles(files));
  return request;
}

}  // namespace botarena::client
