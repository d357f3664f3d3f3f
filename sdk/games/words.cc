#include "sdk/games/words.h"

#include "absl/strings/ascii.h"
#include "sdk/base/text.h"

namespace botarena {

absl::StatusOr<std::vector<Word>> SplitWords(absl::string_view file) {
  constexpr std::u32string_view kSeparators = U" \t\v\f\u00A0,;";
  ARENA_ASSIGN_OR_RETURN(const std::vector<std::string> lines,
                         SplitLines(file));
  std::vector<Word> words;
  for (int line = 1; line <= std::ssize(lines); ++line) {
    int column = 0;
    bool in_word = false;
    for (const char32_t c :
         DecodeUtf8(absl::AsciiStrToLower(lines[line - 1]))) {
      ++column;
      const bool separates = kSeparators.find(c) != kSeparators.npos;
      if (!separates && !in_word) words.push_back({"", line, column});
      in_word = !separates;
      if (in_word) words.back().text += EncodeUtf8(c);
    }
  }
  return words;
}

}  // namespace botarena
