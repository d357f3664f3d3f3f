#include "tests/support/fixtures.h"

#include <cstdlib>

#include "absl/strings/str_split.h"
#include "sdk/base/files.h"
#include "sdk/base/text.h"

namespace botarena::test {
namespace {

v1::Setup SetupOf(const std::string& game, const OptionValues& options) {
  v1::Setup setup;
  setup.set_game(game);
  setup.mutable_options()->insert(options.begin(), options.end());
  return setup;
}

}  // namespace

void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

std::string ErrorOf(const absl::Status& status) {
  return status.ok() ? "OK" : std::string(status.message());
}

std::filesystem::path SourcePath(const std::string& relative) {
  return std::filesystem::path(BOTARENA_SOURCE_DIR) / relative;
}

std::filesystem::path DataPath(const std::string& relative) {
  return SourcePath("tests/data") / relative;
}

std::optional<std::filesystem::path> OutsideCases(const std::string& folder) {
  const char* root = std::getenv("ARENA_CASES");
  const std::filesystem::path path =
      (root != nullptr ? root : SourcePath("../shared/cases")) / folder;
  if (std::filesystem::is_directory(path)) return path;
  if (const char* ci = std::getenv("CI"); ci && std::string(ci) == "true") {
    throw std::runtime_error(path.string() + " is missing, and CI needs it");
  }
  return std::nullopt;
}

std::string Slurp(const std::filesystem::path& path) {
  return Must(ReadFile(path, size_t{1} << 30));
}

std::vector<std::vector<std::string>> ReadTable(
    const std::filesystem::path& path) {
  const std::vector<std::string> lines = Must(SplitLines(Slurp(path)));
  std::vector<std::vector<std::string>> rows;
  for (size_t i = 1; i < lines.size(); ++i) {
    rows.push_back(absl::StrSplit(lines[i], '\t'));
  }
  return rows;
}

Level SeededLevel(const std::string& game, int64_t seed,
                  const OptionValues& options) {
  v1::Setup setup = SetupOf(game, options);
  setup.set_seed(seed);
  return Must(LoadLevel(setup));
}

absl::StatusOr<Level> LevelFromText(const std::string& game,
                                    const std::string& file,
                                    const OptionValues& options) {
  v1::Setup setup = SetupOf(game, options);
  setup.set_level_file(file);
  return LoadLevel(setup);
}

namespace {

// No test touches its user's logins. A server that a test starts leaves its key
// here, where the test's clients find it.
const struct OwnLogins {
  OwnLogins() { setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1); }

  TemporaryFolder folder;
} kOwnLogins;

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "arena-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make " + pattern);
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::Write(const std::string& name,
                                   const std::string& content) const {
  Must(WriteFile(path_ / name, content));
  return path_ / name;
}

}  // namespace botarena::test
