// The house's own bots on each ladder, and their baseline matches.
#pragma once

#include <map>
#include <stop_token>
#include <utility>

#include "sdk/games/players.h"
#include "server/config/config.h"
#include "server/ranking/scorekeeper.h"

namespace botarena::server {

// A built-in bot, as it is entered on one ladder.
struct HouseBot {
  const BuiltinBot* bot = nullptr;
  Entrant entrant;
};

// Thread-safe.
class House {
 public:
  House(const Config& config, Store& store, Scorekeeper& scorekeeper)
      : config_(config), store_(store), scorekeeper_(scorekeeper) {}
  ~House() { stop_.request_stop(); }

  // Enters every built-in bot of its game. Call it before the ladder is listed.
  absl::Status Enrol(Sql& sql, const Ladder& ladder);

  // Plays, in the background, the matches that the built-in bots lack in each
  // ladder's round. A fixed level gets none, as they would give its par away.
  void PlayBaselines();

  HouseBot Find(const Ladder& ladder, const BuiltinBot& bot) const;
  // For a seat that nobody else takes. The ladder must have a filler.
  HouseBot FillerFor(const Ladder& ladder) const;
  // 0 if the ladder has no filler, or only one seat.
  int64_t VersionOfFiller(const Ladder& ladder) const;

 private:
  absl::Status PlayBaselineIfLacking(const Ladder& ladder,
                                     const BuiltinBot& bot, int wanted);

  const Config& config_;
  Store& store_;
  Scorekeeper& scorekeeper_;
  Shared<std::map<std::pair<const Ladder*, const BuiltinBot*>, Entrant>>
      entrants_;
  std::stop_source stop_;
  Pool background_{1, Pool::Priority::kBackground};
};

}  // namespace botarena::server
