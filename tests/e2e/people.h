// An installation that an organiser and several authors use.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "tests/e2e/installation.h"

namespace botarena::test {

using Words = std::vector<std::string>;

class People : public Installation {
 public:
  Exit Admin(Words words) const {
    words.insert(words.begin(), "admin");
    words.insert(words.end(),
                 {"--admin-token-file", PathOf("arena.db.admin-token")});
    return Arena(words);
  }

  std::string TokenFor(const std::string& label) const {
    return std::string(absl::StripAsciiWhitespace(Admin({"token", label}).out));
  }

  Invocation As(const std::string& token, const Words& words) const {
    Invocation invocation = Invoke("arena", words);
    invocation.environment.push_back("ARENA_TOKEN=" + token);
    return invocation;
  }

  // "1 name", "2 name" and so on.
  Words Ranking(const std::string& ladder) const {
    const auto board = Json({"leaderboard", ladder})[0];
    Words lines;
    for (const auto& entry : board["entries"]) {
      lines.push_back(entry["rank"].dump() + " " +
                      entry["bot"].get<std::string>());
    }
    return lines;
  }
};

// Without the headings.
inline Words RowsOf(const std::string& csv) {
  Words rows = absl::StrSplit(csv, '\n', absl::SkipEmpty());
  if (!rows.empty()) rows.erase(rows.begin());
  return rows;
}

}  // namespace botarena::test
