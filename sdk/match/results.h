// Turns states and records into the messages that report them.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/record.pb.h"
#include "sdk/games/state.h"

namespace botarena {

// "finished", "illegal_move" and so on; "playing" for no outcome.
std::string OutcomeName(v1::Outcome outcome);
absl::StatusOr<v1::Outcome> ParseOutcome(absl::string_view name);

// A view without think times.
v1::View ViewOf(const State& state, int seats, Sight sight);

// What a record says of its match: all but the ids, the par and the date.
v1::Match Summarise(const v1::Record& record);

bool IsVoid(const v1::Match& match);

// A run's score as a percentage of par; 0 unless it is finished.
double PercentOfPar(const v1::SeatResult& run, int par, bool higher_is_better);

}  // namespace botarena
