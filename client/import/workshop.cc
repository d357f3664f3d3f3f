#include "client/import/workshop.h"

#include <cerrno>
#include <cstdlib>

#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/game_folder.h"

namespace botarena::client {

namespace fs = std::filesystem;

absl::StatusOr<Files> ReadProjectFolder(const fs::path& folder) {
  constexpr FileLimits kLimits = {.bytes = 512 << 20, .files = 100'000};
  std::error_code absent;
  if (!fs::is_directory(folder, absent)) return Files();
  const auto is_left_out = [](const fs::path& path) {
    const std::string name = path.filename();
    return name.starts_with('.') || name == "node_modules" ||
           fs::is_symlink(path);
  };
  return WithContext(Printable(folder.string()),
                     ReadFolder(folder, kLimits, is_left_out));
}

absl::StatusOr<std::unique_ptr<Workshop>> Workshop::Open(std::stop_token stop) {
  std::error_code error;
  std::string root = fs::absolute(fs::temp_directory_path(error), error) /
                     "arena-import-XXXXXX";
  if (mkdtemp(root.data()) == nullptr) {
    return absl::UnavailableError("cannot make a temporary folder: " +
                                  DescribeErrno(errno));
  }
  return std::unique_ptr<Workshop>(new Workshop(root, std::move(stop)));
}

Workshop::~Workshop() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

absl::StatusOr<fs::path> Workshop::Add(const Files& files) {
  fs::path folder = root_ / absl::StrCat(++folders_);
  ARENA_RETURN_IF_ERROR(WriteFolder(files, folder));
  return folder;
}

absl::StatusOr<ProgramOutput> Workshop::Run(
    const std::vector<std::string>& words, const fs::path& folder) const {
  return RunToEnd(words[0], LocalRunner(folder), words, "",
                  {std::chrono::minutes(5), stop_});
}

}  // namespace botarena::client
