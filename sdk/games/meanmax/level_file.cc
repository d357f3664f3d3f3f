#include "sdk/games/meanmax/level_file.h"

#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "sdk/base/text.h"
#include "sdk/games/words.h"

namespace botarena::meanmax {
namespace {

constexpr absl::string_view kLabel = "seed";
constexpr absl::string_view kSecureMark = "secure ";

// What follows the label, if there is one.
absl::string_view ValueIn(absl::string_view text) {
  if (!absl::StartsWithIgnoreCase(text, kLabel)) return text;
  text = absl::StripLeadingAsciiWhitespace(text.substr(kLabel.size()));
  if (!absl::ConsumePrefix(&text, "=")) absl::ConsumePrefix(&text, ":");
  return absl::StripLeadingAsciiWhitespace(text);
}

}  // namespace

std::string WriteSeed(LevelSeed seed) {
  return absl::StrCat(seed.generator == Generator::kSecure ? kSecureMark : "",
                      kLabel, "=", seed.number, "\n");
}

absl::StatusOr<LevelSeed> ReadSeed(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  std::optional<LevelSeed> seed;
  for (size_t i = 0; i < lines.size(); ++i) {
    absl::string_view text = absl::StripAsciiWhitespace(lines[i]);
    if (text.empty()) continue;
    if (seed) {
      return Invalid("line ", i + 1, ": found ", Quoted(text),
                     " after the seed, which is all that a level holds");
    }
    seed.emplace();
    if (absl::StartsWithIgnoreCase(text, kSecureMark)) {
      seed->generator = Generator::kSecure;
      text = absl::StripLeadingAsciiWhitespace(text.substr(kSecureMark.size()));
    }
    const absl::string_view value = ValueIn(text);
    if (!absl::SimpleAtoi(value, &seed->number)) {
      return ErrorAt(i + 1, value.data() - lines[i].data() + 1,
                     "expected a whole number of 64 bits, as in "
                     "\"seed=-42\", but found ",
                     Quoted(value));
    }
  }
  if (!seed) return Invalid("the file is empty; write a line like \"seed=42\"");
  return *seed;
}

}  // namespace botarena::meanmax
