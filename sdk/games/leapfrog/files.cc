#include "sdk/games/leapfrog/files.h"

#include "absl/strings/numbers.h"
#include "sdk/base/text.h"
#include "sdk/games/words.h"

namespace botarena::leapfrog {
namespace {

constexpr char kShape[] =
    "a level is frogs that face right, one empty stone, then frogs that face "
    "left, such as >>>_<<<";

}  // namespace

absl::StatusOr<River> ReadRiver(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(std::vector<Word> words, SplitWords(file));
  if (words.empty()) return Invalid("the file is empty; ", kShape);
  int left = 0;
  int right = 0;
  bool past_gap = false;
  for (Word& word : words) {
    if (word.line != words.front().line) {
      return word.Error("a second row; ", kShape);
    }
    for (const char32_t c : DecodeUtf8(word.text)) {
      if (c == kEmpty && left > 0 && !past_gap) {
        past_gap = true;
      } else if (c !=
                 static_cast<char32_t>(past_gap ? kRightFrog : kLeftFrog)) {
        return word.Error(DescribeCharacter(c), " is out of place; ", kShape);
      } else if (++(past_gap ? right : left) > kMaxTeam) {
        return word.Error("a team has more than the limit of ", kMaxTeam,
                          " frogs");
      }
      ++word.column;
    }
  }
  if (right == 0) return words.back().Error("the row ends early; ", kShape);
  return River(left, right);
}

absl::StatusOr<std::vector<v1::Move>> ReadStones(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(file));
  std::vector<v1::Move> moves;
  for (const Word& word : words) {
    int stone = 0;
    if (!absl::SimpleAtoi(word.text, &stone)) {
      return word.Error(Quoted(word.text), " is not the number of a stone");
    }
    moves.push_back(WrapMove(MoveOf(stone)));
  }
  return moves;
}

}  // namespace botarena::leapfrog
