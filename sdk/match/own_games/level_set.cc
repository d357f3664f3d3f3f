#include "sdk/match/own_games/level_set.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/referee_protocol.h"

namespace botarena {
namespace {

// The last digits in `name`, or else 0.
int LastNumberIn(absl::string_view name) {
  constexpr char kDigits[] = "0123456789";
  name = name.substr(0, name.find_last_of(kDigits) + 1);
  int number = 0;
  return absl::SimpleAtoi(name.substr(name.find_last_not_of(kDigits) + 1),
                          &number)
             ? number
             : 0;
}

bool IsAboutTheLevels(absl::string_view path) {
  const std::string name =
      absl::AsciiStrToLower(path.substr(path.rfind('/') + 1));
  return name.starts_with("readme") || name.starts_with("licen") ||
         name == "thumbs.db" || name == "desktop.ini";
}

}  // namespace

absl::StatusOr<LevelSet> LevelSet::In(const Files& files,
                                      const std::string& folder) {
  LevelSet set;
  if (folder.empty()) return set;
  std::vector<std::pair<int, std::string>> names;
  for (const auto& [path, file] : files) {
    if (!path.starts_with(folder + "/") || IsAboutTheLevels(path)) continue;
    names.emplace_back(LastNumberIn(path.substr(folder.size())), path);
  }
  if (names.empty()) {
    return Invalid("levels: there is no file in ", Quoted(folder));
  }
  std::ranges::sort(names);
  set.first_number_ = names[0].first;
  for (const auto& [number, path] : names) {
    const absl::string_view text = WithoutBom(files.at(path).content);
    if (text.size() > kMaxInputBytes || RepairUtf8(text) != text) {
      return Invalid(Printable(path), ": a level must be UTF-8 text of up to ",
                     kMaxInputBytes >> 20, " MiB");
    }
    set.levels_.push_back(
        absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}));
  }
  return set;
}

const std::string& LevelSet::At(int64_t seed) const {
  const int64_t count = std::ssize(levels_);
  return levels_[(seed % count - first_number_ % count + 2 * count) % count];
}

}  // namespace botarena
