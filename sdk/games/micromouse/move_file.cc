#include "sdk/games/micromouse/move_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "sdk/base/text.h"
#include "sdk/games/micromouse/rules.h"
#include "sdk/games/words.h"

namespace botarena::micromouse {

absl::StatusOr<std::vector<v1::Move>> ReadMoveFile(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(file));
  std::vector<v1::Move> moves;
  for (size_t i = 0; i < words.size(); ++i) {
    const Word& word = words[i];
    Power power;
    if (word.text == "restart" || word.text == "stop") {
      moves.push_back(WrapMove(MoveOf(word.text == "stop" ? STOP : RESTART)));
    } else if (!absl::SimpleAtoi(word.text, &power.left)) {
      return word.Error(Quoted(word.text),
                        " is not a move; a move is two whole numbers, restart "
                        "or stop");
    } else if (++i == words.size() || words[i].line != word.line ||
               !absl::SimpleAtoi(words[i].text, &power.right)) {
      return word.Error(
          "the left wheel's power needs the right wheel's after it, a whole "
          "number on the same line");
    } else {
      moves.push_back(WrapMove(MoveOf(power)));
    }
  }
  return moves;
}

std::string WriteMoveFile(absl::Span<const v1::Move> moves) {
  std::vector<std::string> lines;
  for (const v1::Move& wrapped : moves) {
    const Move& move = wrapped.micromouse();
    lines.push_back(move.action() == DRIVE
                        ? absl::StrCat(move.left(), " ", move.right())
                        : absl::AsciiStrToLower(Action_Name(move.action())));
  }
  return absl::StrJoin(lines, "\n");
}

}  // namespace botarena::micromouse
