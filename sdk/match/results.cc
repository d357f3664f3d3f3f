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

double ScoreIn(const v1::View& view, int seat) {
  return seat < view.exact_scores_size() ? view.exact_scores(seat)
                                         : view.scores(seat);
}

void SetScores(absl::Span<const double> scores, v1::View& view) {
  for (const double score : scores) view.add_scores(NearestWhole(score));
  if (!std::ranges::equal(scores, view.scores(), std::equal_to<double>())) {
    view.mutable_exact_scores()->Add(scores.begin(), scores.end());
  }
}

bool HasScore(const v1::SeatResult& run) {
  return run.outcome() == v1::OUTCOME_FINISHED ||
         (run.outcome() == v1::OUTCOME_LOST && ScoreOf(run) != 0);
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
  match.set_game_version(record.setup().game_version());
  if (record.has_tags()) *match.mutable_tags() = record.tags();
  for (const v1::Record::Seat& seat : record.seats()) {
    *match.add_seats() = seat.result();
  }
  return match;
}

bool IsVoid(const v1::Match& match) {
  return !match.seats().empty() && match.seats(0).outcome() == v1::OUTCOME_VOID;
}

double PercentOfPar(const v1::SeatResult& run, double par,
                    bool higher_is_better) {
  // Keeps a freak score from swamping a mean, or a sum of squares.
  constexpr double kMostPercent = 10'000;
  if (!HasScore(run)) return 0;
  double score = ScoreOf(run);
  if (par == 0) return (higher_is_better ? score >= 0 : score <= 0) ? 100 : 0;
  if (par < 0) {
    score = -score;
    par = -par;
    higher_is_better = !higher_is_better;
  }
  if (higher_is_better) return std::clamp(100 * score / par, 0.0, kMostPercent);
  return std::min(100 * par / (score > 0 ? score : std::min(par / 2, 1.0)),
                  kMostPercent);
}

}  // namespace botarena
