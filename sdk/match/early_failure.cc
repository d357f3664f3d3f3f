#include "sdk/match/early_failure.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace botarena {
namespace {

// What the common runtimes print when a program cannot be loaded.
struct Symptom {
  const char* words;
  const char* cause;
};

constexpr char kMissingPart[] = "a module or library that it needs is missing";
constexpr Symptom kSymptoms[] = {
    {"ModuleNotFoundError", kMissingPart},
    {"ImportError", kMissingPart},
    {"Cannot find module", kMissingPart},
    {"Cannot find package", kMissingPart},
    {"NoClassDefFoundError", kMissingPart},
    {"error while loading shared libraries", kMissingPart},
    {"Could not find or load main class", "its main class is missing"},
    {"can't open file", "its file is missing"},
    {"IndentationError", "it has an error of syntax"},
    {"SyntaxError: invalid syntax", "it has an error of syntax"},
    {"a bot made with the SDK speaks json", "it speaks json, not text"}};

std::string SuggestProtocols(const Game& game, const child::ProcessHost& host) {
  std::string advice;
  for (const TextProtocol& other : game.facts().protocols) {
    absl::StrAppend(&advice, "; if it speaks ", other.name, " and not json, ",
                    host.HowToChoose(other.name));
  }
  return advice;
}

// Names the options, and the game's ladders that would give it other input.
std::string SuggestOptions(const Game& game, const OptionValues& options) {
  if (options.empty()) return "";
  std::string advice = "; it played with " + DescribeOptions(options);
  for (const DefaultLadder& ladder : game.facts().ladders) {
    if (ladder.name == game.facts().name ||
        std::ranges::includes(options, ladder.options))
      continue;
    absl::StrAppend(&advice, "; if it is written for ",
                    DescribeOptions(ladder.options), ", play ", ladder.name);
  }
  return advice;
}

}  // namespace

std::string ExplainEarlyFailure(const EarlyFailure& failure,
                                const child::ProcessHost& host) {
  const bool has_crashed = failure.outcome == v1::OUTCOME_CRASHED;
  const bool is_illegal = failure.outcome == v1::OUTCOME_ILLEGAL_MOVE;
  if (has_crashed) {
    for (const auto& [words, cause] : kSymptoms) {
      if (absl::StrContains(failure.log, words))
        return absl::StrCat(": ", cause);
    }
    if (!failure.has_read_input) return " before it read any input";
  } else if (!is_illegal && (failure.outcome != v1::OUTCOME_TIMEOUT ||
                             !failure.has_read_input)) {
    return "";
  }
  if (failure.protocol == kJsonProtocol && !failure.was_ready)
    return SuggestProtocols(failure.game, host);
  return is_illegal ? "" : SuggestOptions(failure.game, failure.options);
}

}  // namespace botarena
