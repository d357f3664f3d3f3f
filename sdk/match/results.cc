#include "sdk/match/results.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "sdk/base/text.h"

namespace botarena {

std::string OutcomeName(v1::Outcome outcome) {
  if (outcome == v1::OUTCOME_UNSPECIFIED) return "playing";
  return absl::AsciiStrToLower(
      absl::StripPrefix(v1::Outcome_Name(outcome), "OUTCOME_"));
}

absl::StatusOr<v1::Outcome> ParseOutcome(absl::string_view name) {
  std::vector<std::string> names;
  for (int i = v1::OUTCOME_FINISHED; i <= v1::Outcome_MAX; ++i) {
    const auto outcome = static_cast<v1::Outcome>(i);
    names.push_back(OutcomeName(outcome));
    if (absl::EqualsIgnoreCase(names.back(), name)) return outcome;
  }
  return UnknownName("outcome", name, names);
}

v1::View ViewOf(const State& state, int seats, Sight sight) {
  v1::View view;
  view.set_frame(state.frames());
  for (int seat = 0; seat < seats; ++seat) view.add_scores(state.Score(seat));
  state.WriteView(sight, view);
  return view;
}

v1::Match Summarise(const v1::Record& record) {
  v1::Match match;
  match.set_game(record.setup().game());
  *match.mutable_options() = record.setup().options();
  if (record.setup().has_seed()) match.set_seed(record.setup().seed());
  match.set_frames(record.frames());
  for (const v1::Record::Seat& seat : record.seats()) {
    *match.add_seats() = seat.result();
  }
  return match;
}

bool IsVoid(const v1::Match& match) {
  return !match.seats().empty() && match.seats(0).outcome() == v1::OUTCOME_VOID;
}

double PercentOfPar(const v1::SeatResult& run, int par, bool higher_is_better) {
  if (run.outcome() != v1::OUTCOME_FINISHED) return 0;
  if (par == 0) return 100;
  return higher_is_better ? 100.0 * run.score() / par
                          : 100.0 * par / std::max(run.score(), 1);
}

}  // namespace botarena
