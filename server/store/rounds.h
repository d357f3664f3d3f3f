// Rounds: the stretches of a ladder that each have one leaderboard.
#pragma once

#include <cstdint>
#include <string>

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

// That of the ladder's latest round, without an expected end. Its `round` is 0
// if there is none.
absl::StatusOr<Stage> ReadStage(Sql& sql, const std::string& ladder);

// Refuses a ladder that the organiser has closed, through any server, or whose
// closing round has begun.
absl::Status CheckOpen(Sql& sql, const std::string& ladder);

// Adds the round that follows `last`, and returns its id.
absl::StatusOr<int64_t> AddClosingRound(Sql& sql, const Ladder& ladder,
                                        const Stage& last, int64_t matches);
// Freezes a closing round whose matches are all played, if they have their par.
absl::Status FreezeIfCounted(Sql& sql, int64_t round_id);

// `number` 0 means the current round.
absl::StatusOr<Round> FindRound(Sql& sql, const Ladder& ladder, int number);
absl::StatusOr<Round> ReadRound(Sql& sql, int64_t id);

}  // namespace botarena::server
