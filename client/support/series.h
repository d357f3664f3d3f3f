// Many local matches, on several threads, reported in order.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "client/support/bot_spec.h"
#include "client/support/failures.h"
#include "client/support/level_list.h"
#include "client/support/record_folder.h"
#include "client/support/think_times.h"
#include "sdk/base/cores.h"

namespace botarena::client {

struct MatchPlan {
  // An index into the series' levels.
  int64_t level = 0;
  std::vector<BotSpec> seats;
  // The seat after which its record is named.
  int subject = 0;
};

struct SeriesMatch : PlayedMatch {
  // "seed 7", or the name of the level's file.
  std::string DescribeLevel() const;

  MatchPlan plan;
  LevelList::Place place;
  v1::Match match;
  // By seat; empty for a built-in bot.
  std::vector<std::optional<ThinkTimes>> think_times;
  // The name of its record, if one was written.
  std::string record_file;
};

// What the commands that play local matches have in common.
class Series {
 public:
  // As they were typed.
  struct Terms {
    std::string game;
    std::vector<std::string> settings;
    std::vector<std::string> seeds;
    std::string level;
    std::optional<int> seats;
    std::string clock;
  };

  // The terms, --jobs and, unless the command keeps them itself, --record.
  void Declare(Flags& flags, bool with_record = true);
  // These may be changed until Prepare.
  Terms& terms() { return terms_; }
  RecordFolder& records() { return records_; }

  // Checks the terms, and draws a first seed if none was given. Without
  // --seats, a match has `seats` of them, as far as the game allows. The
  // protocols of `bots` may choose the default options.
  absl::Status Prepare(int seats, const std::vector<std::string>& bots);

  const Game& game() const { return *game_; }
  const LevelList& levels() const { return levels_; }
  int seats() const { return levels_.first().seats(); }
  const v1::Clock& clock() const { return clock_; }
  const FailureWatch& failures() const { return failures_; }
  // Fires on Ctrl-C, and when a report ends a Run.
  std::stop_token stop() const { return stop_.get_token(); }

  // Plays up to `count` matches. `plan` and `report` are called with each
  // index in order, never two calls at once. `report` returns whether to go on.
  // Matches that Ctrl-C cuts short are not reported. It fails early if a bot
  // cannot start.
  absl::Status Run(
      int count, const std::function<MatchPlan(int index)>& plan,
      const std::function<bool(int index, const SeriesMatch&)>& report);

  // The command that plays that very match again.
  std::string CommandFor(const SeriesMatch& played) const;
  // Says on standard error which programs have passed the game's own limits.
  void NoteOverruns() const;

 private:
  absl::StatusOr<SeriesMatch> Play(MatchPlan plan) const;
  absl::Status Keep(SeriesMatch& played, bool quietly);

  Terms terms_;
  int jobs_ = CountCores();
  RecordFolder records_;
  std::stop_source stop_;
  SharedGame game_;
  LevelList levels_;
  v1::Clock clock_;
  FailureWatch failures_;
  // By bot.
  std::map<std::string, ThinkTimes> think_times_;
};

}  // namespace botarena::client
