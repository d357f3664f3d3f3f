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

// Prints on standard error the last that `seat` logged.
void NoteLastWords(const PlayedMatch& played, int seat);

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

 private:
  void NoteWarnings(const PlayedMatch& played);

  // By bot; -1 once it has moved.
  std::map<std::string, int> false_starts_;
  std::set<std::string> warned_;
};

}  // namespace botarena::client
