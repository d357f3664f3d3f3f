// Decides whether a Join may play, and what.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "botarena/v1/play.pb.h"
#include "sdk/games/players.h"
#include "server/config/config.h"
#include "server/store/accounts.h"
#include "server/store/store.h"
#include "server/support/caller.h"
#include "server/support/rate_limit.h"

namespace botarena::server {

inline constexpr int kMostParallel = 1024;

// A Join that has been checked. Immutable.
struct AdmittedJoin {
  const Ladder* ladder = nullptr;
  Entrant entrant;
  // Empty means no end.
  std::optional<int> matches;
  int parallel = 1;
  bool has_handshake = true;

  bool ranked = true;
  bool recorded = true;
  bool with_par = false;
  v1::Clock clock;
  // With no level, each match draws a seed.
  v1::Setup setup;
  std::function<int64_t()> draw_seed;
  // Set if all matches are on one level.
  std::optional<Level> level;
  // In practice, the seats after the first. Null is the same bot again.
  std::vector<const BuiltinBot*> opponents;
  std::string room;

  // The level of the match that follows `matches_before` others.
  absl::StatusOr<Level> LevelAfter(int64_t matches_before) const;
};

// For a person's practice, under a name that no account need own.
absl::StatusOr<AdmittedJoin> AdmitPractice(const Config& config,
                                           int64_t account_id,
                                           const v1::Join& join);

// Thread-safe.
class Admission {
 public:
  Admission(const Config& config, Store& store)
      : config_(config), store_(store) {}

  // Waits for the database, so it is not for the engine's thread.
  absl::StatusOr<AdmittedJoin> Admit(const Caller& caller,
                                     const v1::Join& join);

 private:
  const Config& config_;
  Store& store_;
  RateLimit joins_{"joins", /*burst=*/20'000, /*per_minute=*/6000};
};

}  // namespace botarena::server
