#include "sdk/match/mistakes.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/text.h"

namespace botarena {

std::string DescribeMistake(const Game& game, const v1::Move& played,
                            const Mistake& mistake) {
  const auto spell = [&game](const v1::Move& move) {
    return Quoted(absl::StrReplaceAll(
        absl::StripAsciiWhitespace(game.WriteMoves({move})), {{"\n", " "}}));
  };
  return absl::StrCat(
      spell(played),
      mistake.best_after
          ? absl::StrCat(" took the best reachable score from ",
                         mistake.best_before, " to ", *mistake.best_after)
          : " left no way to finish",
      "; ", spell(mistake.better), " keeps ", mistake.best_before);
}

}  // namespace botarena
