// Many local matches, on several threads, reported in order.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

#include "client/support/failures.h"
#include "client/support/record_folder.h"
#include "sdk/base/cores.h"
#include "sdk/cli/level_flags.h"
#include "sdk/match/local_match.h"

namespace botarena::client {

// What `match` and `compare` have in common.
class Series {
 public:
  // The game, the level, --seats, --clock, --jobs and --record.
  void Declare(Flags& flags);
  // Checks the flags, and draws a first seed if no level was given. Without
  // --seats, a match has `seats` of them, as far as the game allows. The
  // protocols of `bots` may choose the default options.
  absl::Status Prepare(int seats, const std::vector<std::string>& bots);

  const Game& game() const { return *first_.game; }
  int seats() const { return first_.seats(); }
  int64_t first_seed() const { return first_.setup->seed(); }
  // Fires on Ctrl-C, and when Run has all that it needs.
  std::stop_token stop() const { return stop_.get_token(); }

  struct MatchPlan {
    // Added to the first seed.
    int64_t seed_offset = 0;
    std::vector<LocalSeat> seats;
  };

  // Plays up to `count` matches. `plan` and `report` are called with each
  // index in order, never two calls at once. `report` returns whether to go on.
  // Matches that Ctrl-C cuts short are not reported. It fails early if a bot
  // cannot start.
  absl::Status Run(
      int count, const std::function<MatchPlan(int index)>& plan,
      const std::function<bool(int index, const PlayedMatch&)>& report);

 private:
  absl::StatusOr<PlayedMatch> Play(MatchPlan plan) const;

  std::string game_name_;
  LevelFlags level_;
  std::string clock_spec_;
  int jobs_ = CountCores();
  RecordFolder records_;
  std::optional<int> seats_;
  std::stop_source stop_;
  SharedGame game_;
  Level first_;
  v1::Clock clock_;
  FailureWatch failures_;
};

}  // namespace botarena::client
