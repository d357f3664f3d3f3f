// Files and levels for tests and benchmarks.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sdk/games/catalog.h"

namespace botarena::test {

// The value of `result`. An error fails the test, by throwing.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}
void Must(const absl::Status& status);

// The message of an error; "OK" if there is none.
std::string ErrorOf(const absl::Status& status);
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

// A path in the checkout, and one under tests/data.
std::filesystem::path SourcePath(const std::string& relative);
std::filesystem::path DataPath(const std::string& relative);

// A folder of cases that may not be copied into the project, looked for under
// $ARENA_CASES or else beside the checkout. If it is absent, a test skips with
// kNoOutsideCases; with CI=true this throws instead.
std::optional<std::filesystem::path> OutsideCases(const std::string& folder);
inline constexpr char kNoOutsideCases[] =
    "these cases may not be distributed; set ARENA_CASES to a folder of them";

std::string Slurp(const std::filesystem::path& path);

// The rows of a tab-separated file, without its header.
std::vector<std::vector<std::string>> ReadTable(
    const std::filesystem::path& path);

Level SeededLevel(const std::string& game, int64_t seed,
                  const OptionValues& options = {});
absl::StatusOr<Level> LevelFromText(const std::string& game,
                                    const std::string& file,
                                    const OptionValues& options = {});

// A new folder that is removed with the object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace botarena::test
