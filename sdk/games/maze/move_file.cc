#include "sdk/games/maze/move_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "sdk/base/text.h"
#include "sdk/games/maze/rules.h"
#include "sdk/games/words.h"

namespace botarena::maze {

absl::StatusOr<std::vector<v1::Move>> ReadMoveFile(absl::string_view file) {
  ARENA_ASSIGN_OR_RETURN(const std::vector<Word> words, SplitWords(file));
  std::vector<v1::Move> moves;
  for (auto word = words.begin(); word != words.end(); ++word) {
    Action action = ACTION_UNSPECIFIED;
    v1::maze::Action_Parse(absl::AsciiStrToUpper(word->text), &action);
    if (action == ACTION_UNSPECIFIED) {
      return word->Error(Quoted(word->text),
                         " is not a move; the moves are forward, backward, "
                         "left, right, guess, restart and stop");
    }
    Move move = MoveOf(action);
    if (action == GUESS) {
      if (word + 1 == words.end()) return word->Error("guess needs a map");
      move.set_map((++word)->text);
    }
    moves.push_back(WrapMove(std::move(move)));
  }
  return moves;
}

std::string WriteMoveFile(absl::Span<const v1::Move> moves) {
  std::vector<std::string> words;
  for (const v1::Move& move : moves) {
    const Action action = move.maze().action();
    words.push_back(absl::AsciiStrToLower(v1::maze::Action_Name(action)));
    if (action != GUESS) continue;
    words.push_back(move.maze().map());
    std::erase_if(words.back(), absl::ascii_isspace);
  }
  return absl::StrJoin(words, " ");
}

}  // namespace botarena::maze
