// Tells of bots that break down, and ends a series that they make pointless.
#pragma once

#include <map>
#include <set>
#include <string>

#include "absl/status/status.h"
#include "sdk/match/local_match.h"

namespace botarena::client {

// Whether the bot broke down, rather than finishing or losing by the rules.
bool HasFailed(const v1::SeatResult& seat);

// Prints on standard error what `seat` logged, or only the end of that, under a
// line that names the bot, the seed and the result.
void NoteLogOf(const PlayedMatch& played, int seat, bool whole);

// Says on standard error what went wrong with the match's referee, if anything
// did, with the end of its log.
void NoteRefereeFault(const PlayedMatch& played);

// Follows the matches of a series.
class FailureWatch {
 public:
  // An error once a bot has failed, without a move, in each of its first few.
  absl::Status Add(const v1::SeatResult& result, bool has_moved);
  // The same for each seat. Also prints each bot's first notes from the arena,
  // and the last words of one that cannot start.
  absl::Status Add(const PlayedMatch& played);

  // The bot that such an error was about, if any.
  const std::string& unable_to_start() const { return unable_to_start_; }

 private:
  void NoteWarnings(const PlayedMatch& played);

  // By bot; -1 once it has moved.
  std::map<std::string, int> false_starts_;
  std::set<std::string> warned_;
  std::string unable_to_start_;
};

}  // namespace botarena::client
