// Rounds: the stretches of a ladder that each have one leaderboard.
#pragma once

#include <cstdint>

#include "server/config/ladder.h"
#include "server/store/sql.h"

namespace botarena::server {

struct Round {
  int64_t id = 0;
  int number = 0;
  v1::Scale scale = v1::SCALE_UNSPECIFIED;
  bool higher_is_better = true;
  int seats = 1;
};

// Gives `ladder` its latest round or, if its definition has changed, a new one.
absl::Status OpenRound(Sql& sql, Ladder& ladder);

// `number` 0 means the current round.
absl::StatusOr<Round> FindRound(Sql& sql, const Ladder& ladder, int number);
absl::StatusOr<Round> ReadRound(Sql& sql, int64_t id);

}  // namespace botarena::server
