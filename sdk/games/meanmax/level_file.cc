#include "sdk/games/meanmax/level_file.h"

#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::meanmax {
namespace {

constexpr absl::string_view kLabel = "seed";

// What follows the label, if there is one.
absl::string_view ValueIn(absl::string_view text) {
  if (!absl::StartsWithIgnoreCase(text, kLabel)) return text;
  text = absl::StripLeadingAsciiWhitespace(text.substr(kLabel.size()));
  if (!absl::ConsumePrefix(&text, "=")) absl::ConsumePrefix(&text, ":");
  return absl::StripLeadingAsciiWhitespace(text);
}

}  // namespace

std::string WriteSeed(int64_t seed) {
  return absl::StrCat(kLabel, "=", seed, "\n");
}

absl::StatusOr<int64_t> ReadSeed(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  std::optional<int64_t> seed;
  for (size_t i = 0; i < lines.size(); ++i) {
    const absl::string_view text = absl::StripAsciiWhitespace(lines[i]);
    if (text.empty()) continue;
    if (seed) {
      return Invalid("line ", i + 1, ": found ", Quoted(text),
                     " after the seed, which is all that a level holds");
    }
    const absl::string_view value = ValueIn(text);
    if (!absl::SimpleAtoi(value, &seed.emplace())) {
      return Invalid("line ", i + 1, ", column ",
                     value.data() - lines[i].data() + 1,
                     ": expected a whole number of 64 bits, as in "
                     "\"seed=-42\", but found ",
                     Quoted(value));
    }
  }
  if (!seed) return Invalid("the file is empty; write a line like \"seed=42\"");
  return *seed;
}

}  // namespace botarena::meanmax
