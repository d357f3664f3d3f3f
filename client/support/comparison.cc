#include "client/support/comparison.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"
#include "sdk/stats/seating.h"

namespace botarena::client {
namespace {

constexpr int kNew = 0;
constexpr int kOld = 1;
constexpr int kMostFailures = 12;

}  // namespace

double ShareBeaten(const v1::Match& match, int seat) {
  double beaten = -0.5;  // It ties with itself.
  for (const v1::SeatResult& other : match.seats()) {
    const int lead = other.rank() - match.seats(seat).rank();
    beaten += lead > 0 ? 1 : lead == 0 ? 0.5 : 0;
  }
  return beaten / (match.seats_size() - 1);
}

double LeadInShareOfBetter(const std::array<v1::SeatResult, 2>& runs,
                           bool higher_is_better) {
  std::vector<double> scores;
  for (const v1::SeatResult& run : runs) {
    if (HasScore(run)) scores.push_back(ScoreOf(run));
  }
  if (scores.empty()) return 0;
  const double par =
      higher_is_better ? std::ranges::max(scores) : std::ranges::min(scores);
  return (PercentOfPar(runs[kNew], par, higher_is_better) -
          PercentOfPar(runs[kOld], par, higher_is_better)) /
         100;
}

Comparison::Comparison(Series& series, Settings settings)
    : series_(series), settings_(std::move(settings)) {
  if (settings_.margin == 0) settings_.margin = seats_ == 1 ? 0.02 : 0.05;
  test_ = SequentialTest({.margin = settings_.margin});
}

absl::Status Comparison::Run() {
  const int per_level = 2 * seats_;
  bool is_void = false;
  ARENA_RETURN_IF_ERROR(series_.Run(
      settings_.most_matches / per_level * per_level,
      [this](int index) { return PlanMatch(index); },
      [&](int index, const SeriesMatch& played) {
        // Leaving it out would favour a bot that voids its losses.
        if ((is_void = IsVoid(played.match))) {
          NoteRefereeFault(played);
          return false;
        }
        AddResult(index, played);
        return test_.verdict() == Verdict::kUndecided &&
               !(BothAlwaysFail() && matches_ >= kMostFailures);
      }));
  if (is_void) {
    return absl::AbortedError(
        "a void match ended the comparison; `arena check` says what to mend");
  }
  if (!BothAlwaysFail()) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat(
      "there is nothing to compare, as both versions failed in all their ",
      Counted(matches_, "match")));
}

MatchPlan Comparison::PlanMatch(int index) const {
  const int level = index / (2 * seats_);
  const std::vector<BotSpec>& pool = settings_.opponents;
  MatchPlan plan = {.level = settings_.first_level + level,
                    .seats = {settings_.versions[index % 2]},
                    .subject = index / 2 % seats_};
  for (int other = 1; other < seats_; ++other)
    plan.seats.push_back(pool[(level + other) % pool.size()]);
  NameCopies(plan.seats);
  RotateSeats(plan.seats, index / 2);
  return plan;
}

void Comparison::AddResult(int index, const SeriesMatch& played) {
  const v1::Match& match = played.match;
  const bool higher_is_better = series_.game().facts().higher_is_better;
  const int version = index % 2;
  const int seat = played.plan.subject;
  ++matches_;
  for (const v1::SeatResult& result : match.seats())
    timeouts_ += result.outcome() == v1::OUTCOME_TIMEOUT;
  runs_[version] = match.seats(seat);
  NoteFailure(version, played);
  if (seats_ > 1)
    lead_ += (version == kNew ? 1 : -1) * ShareBeaten(match, seat) / seats_;
  const auto merit = [higher_is_better](const SeriesMatch& it) {
    return MeritOf(it.match, it.plan.subject, higher_is_better);
  };
  if (version == kNew && (seat == 0 || merit(played) < merit(worst_on_level_)))
    worst_on_level_ = {{}, played.plan, played.place, match};
  if (version == kNew || seat + 1 < seats_) return;

  if (seats_ == 1) lead_ = LeadInShareOfBetter(runs_, higher_is_better);
  if (lead_ < 0)
    worst_.Add(series_, worst_on_level_, worst_on_level_.plan.subject, lead_);
  lead_sum_ += lead_;
  test_.Add(std::exchange(lead_, 0));
  ShowProgress(
      absl::StrFormat("%d matches, a lead of %+.1f%% so far; Ctrl-C stops",
                      matches_, 100 * lead_sum_ / test_.samples()));
}

void Comparison::NoteFailure(int version, const SeriesMatch& played) {
  const v1::SeatResult& run = runs_[version];
  if (!HasFailed(run) || ++failures_[version] > 1) return;
  Note(absl::StrCat("note: ", version == kNew ? "NEW" : "OLD",
                    " ended a match as ", OutcomeName(run.outcome()), ": ",
                    Printable(run.reason(), 1000)));
  NoteLogOf(played, played.plan.subject, /*whole=*/false);
}

bool Comparison::BothAlwaysFail() const {
  return matches_ > 1 && failures_[kNew] + failures_[kOld] == matches_;
}

void Comparison::PrintConclusion(const std::string& new_name,
                                 const std::string& old_name) const {
  const Verdict verdict = test_.verdict();
  Print(verdict == Verdict::kSame
            ? absl::StrFormat("No real difference: it is under %g%%.",
                              100 * settings_.margin)
        : verdict == Verdict::kUndecided
            ? "Undecided."
            : absl::StrCat(new_name, " is ", VerdictName(verdict), "."));
  const Interval lead = test_.interval();
  Print(absl::StrFormat("%s minus %s: %+.1f%% (%+.1f to %+.1f) of ", new_name,
                        old_name, 100 * lead.estimate, 100 * lead.low,
                        100 * lead.high),
        seats_ == 1 ? "the better score" : "rivals beaten", ", over ",
        Counted(matches_, "match"), " with ", Counted(timeouts_, "timeout"),
        ".");
  Print("Each kind of wrong verdict has a chance of at most 2.5%.");
}

}  // namespace botarena::client
