// The referee of a one-shot problem: the seat reads the whole level and prints
// its whole answer, which a program then scores. See docs/scorers.md.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "sdk/match/own_games/referee_program.h"

namespace botarena {

// `words` are the scorer's command, with {input} and {output} in it.
// `has_scored` is for all matches of the game, and must outlive them.
std::unique_ptr<RefereeProgram> ScorerReferee(
    FolderRunner runner, const std::vector<std::string>& words,
    std::atomic<bool>& has_scored);

}  // namespace botarena
