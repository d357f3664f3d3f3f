// Matches played in this process, on the calling thread.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "botarena/v1/record.pb.h"
#include "sdk/games/bot.h"
#include "sdk/games/catalog.h"
#include "sdk/match/match_log.h"
#include "sdk/match/rules.h"

namespace botarena {

struct LocalSeat {
  std::string name;
  BotFactory make;
  std::string version;
  // Set for a built-in bot, which only a slow host could make late.
  bool exempt_from_clock = false;
};

struct LocalMatch {
  Level level;
  // Off by default.
  v1::Clock clock;
  // One for each of the level's seats.
  std::vector<LocalSeat> seats;
  // For RandomSeedOfSeat.
  int64_t bot_seed = 0;
  // Voids the match at the next answer.
  std::stop_token stop;
  LogLimits log_limits;
};

struct PlayedMatch {
  v1::Record record;
  std::vector<v1::LogEntry> logs;
  RulesReport rules_report;
};

// The bots think in turn, on the same state, so a match needs one core. Each
// is destroyed as soon as its seat is out.
PlayedMatch PlayLocally(const LocalMatch& match);

struct ScriptedRun {
  v1::Record record;
  // Says so if the script was too short or too long; otherwise empty.
  std::string note;
};

// Referees a list of moves on a one-seat level.
ScriptedRun PlayScript(const Level& level, const std::string& name,
                       absl::Span<const v1::Move> moves);
// The same, for the result alone: the record has no moves.
v1::Record ScoreScript(const Level& level, const std::string& name,
                       absl::Span<const v1::Move> moves);

}  // namespace botarena
