// Turns states and records into the messages that report them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/record.pb.h"
#include "sdk/games/state.h"

namespace botarena {

// "finished", "illegal_move" and so on; "playing" for no outcome.
std::string OutcomeName(v1::Outcome outcome);
absl::StatusOr<v1::Outcome> ParseOutcome(absl::string_view name);

// What a message's `score` holds of an exact one.
inline int32_t NearestWhole(double score) {
  return static_cast<int32_t>(
      std::lround(std::clamp<double>(score, INT32_MIN, INT32_MAX)));
}

// The exact score of a v1::SeatResult or a v1::Par.
double ScoreOf(const auto& scored) {
  return scored.has_exact_score() ? scored.exact_score() : scored.score();
}
void SetScore(double score, auto& scored) {
  scored.set_score(NearestWhole(score));
  scored.clear_exact_score();
  if (scored.score() != score) scored.set_exact_score(score);
}

// The same for a view, in which `seat` has a score.
double ScoreIn(const v1::View& view, int seat);
void SetScores(absl::Span<const double> scores, v1::View& view);

// Whether the score of a one-seat run counts.
bool HasScore(const v1::SeatResult& run);

// A view without think times.
v1::View ViewOf(const State& state, int seats, Sight sight);

// What a record says of its match: all but the ids, the par and the date.
v1::Match Summarise(const v1::Record& record);

bool IsVoid(const v1::Match& match);

// A run's score as a percentage of par; 0 unless it has a score.
double PercentOfPar(const v1::SeatResult& run, double par,
                    bool higher_is_better);

}  // namespace botarena
