#include <algorithm>
#include <array>

#include "absl/strings/str_format.h"
#include "client/commands/command.h"
#include "client/support/bot_spec.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/series.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"
#include "sdk/stats/seating.h"

namespace botarena::client {
namespace {

constexpr int kNew = 0;
constexpr int kOld = 1;
constexpr int kMostFailures = 12;

// The share of its rivals that `seat` beat; a tie is half.
double ShareBeaten(const v1::Match& match, int seat) {
  double beaten = -0.5;  // It ties with itself.
  for (const v1::SeatResult& other : match.seats()) {
    const int lead = other.rank() - match.seats(seat).rank();
    beaten += lead > 0 ? 1 : lead == 0 ? 0.5 : 0;
  }
  return beaten / (match.seats_size() - 1);
}

// NEW's lead, with the better of the two runs as par.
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

// On each seed, each version plays once from each seat, against the same
// opponents. Match i is version i % 2 in seat i / 2 % seats.
class CompareCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena compare frogger --bot ./new --bot ./old");
    series_.Declare(flags);
    flags.List("--bot", "BOT", specs_,
               absl::StrCat("NEW, then OLD: ", kBotHelp));
    flags.List("--opponent", "BOT", opponent_specs_,
               absl::StrCat("The pool for the other seats (", kReferenceBot,
                            ", and the game's bot for empty seats)"));
    flags.Count("--max-matches", most_matches_, 2, Flags::kNoLimit,
                "Stop undecided after this many (10000)");
    flags.Real(
        "--margin", "SHARE", margin_, 0.001, 0.9,
        "A smaller difference is no real one (0.05; 0.02 with one seat)");
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_RETURN_IF_ERROR(Prepare());
    const int per_seed = 2 * seats_;
    bool is_void = false;
    ARENA_RETURN_IF_ERROR(series_.Run(
        most_matches_ / per_seed * per_seed,
        [this](int index) { return PlanMatch(index); },
        [&](int index, const PlayedMatch& played) {
          const v1::Match match = Summarise(played.record);
          // Leaving it out would favour a bot that voids its losses.
          if ((is_void = IsVoid(match))) {
            NoteRefereeFault(played);
            return false;
          }
          NoteFailure(index, played);
          AddResult(index, match);
          return test_.verdict() == Verdict::kUndecided &&
                 !(BothAlwaysFail() && matches_ >= kMostFailures);
        }));
    if (BothAlwaysFail()) {
      return absl::AbortedError(absl::StrCat(
          "there is nothing to compare, as NEW and OLD failed in all their ",
          Counted(matches_, "match")));
    }
    if (json()) {
      PrintComparisonJson(test_, matches_, timeouts_);
    } else {
      PrintConclusion();
    }
    if (is_void)
      return absl::AbortedError(
          "a void match ended the comparison; `arena check` says what to mend");
    return absl::OkStatus();
  }

 private:
  absl::Status Prepare() {
    ARENA_RETURN_IF_ERROR(
        series_.Prepare(opponent_specs_.empty() ? 1 : 2, specs_));
    const Game& game = series_.game();
    seats_ = series_.seats();
    if (specs_.size() != 2) return Invalid("give --bot NEW and --bot OLD");
    if (most_matches_ < 2 * seats_) {
      return Invalid("one seed takes ", 2 * seats_,
                     " matches; raise --max-matches");
    }
    if (seats_ == 1 && !opponent_specs_.empty()) {
      return Invalid(game.facts().name, " has one seat, and so no opponents");
    }
    if (seats_ > 1 && opponent_specs_.empty()) {
      // Where the game has no bot of its own, both versions meet OLD.
      opponent_specs_ = {ReferenceBotOf(game).value_or(specs_[kOld]),
                         FillerBotOf(game).value_or(specs_[kOld])};
    }
    ARENA_ASSIGN_OR_RETURN(versions_, ParseBots(game, specs_, series_.stop()));
    ARENA_ASSIGN_OR_RETURN(opponents_,
                           ParseBots(game, opponent_specs_, series_.stop()));
    if (margin_ == 0) margin_ = seats_ == 1 ? 0.02 : 0.05;
    test_ = SequentialTest({.margin = margin_});
    return absl::OkStatus();
  }

  Series::MatchPlan PlanMatch(int index) const {
    const int seed = index / (2 * seats_);
    Series::MatchPlan plan = {.seed_offset = seed,
                              .seats = {versions_[index % 2]}};
    for (int other = 1; other < seats_; ++other) {
      plan.seats.push_back(opponents_[(seed + other) % opponents_.size()]);
    }
    RotateSeats(plan.seats, index / 2);
    return plan;
  }

  void AddResult(int index, const v1::Match& match) {
    const int version = index % 2;
    const int seat = index / 2 % seats_;
    ++matches_;
    for (const v1::SeatResult& result : match.seats()) {
      timeouts_ += result.outcome() == v1::OUTCOME_TIMEOUT;
    }
    runs_[version] = match.seats(seat);
    if (seats_ > 1)
      lead_ += (version == kNew ? 1 : -1) * ShareBeaten(match, seat) / seats_;
    if (version == kNew || seat + 1 < seats_) return;

    if (seats_ == 1)
      lead_ =
          LeadInShareOfBetter(runs_, series_.game().facts().higher_is_better);
    lead_sum_ += lead_;
    test_.Add(std::exchange(lead_, 0));
    ShowProgress(
        absl::StrFormat("%d matches, NEW is %+.1f%% so far; Ctrl-C stops",
                        matches_, 100 * lead_sum_ / test_.samples()));
  }

  void NoteFailure(int index, const PlayedMatch& played) {
    const int version = index % 2;
    const int seat = index / 2 % seats_;
    const v1::SeatResult& run = played.record.seats(seat).result();
    if (!HasFailed(run) || ++failures_[version] > 1) return;
    Note(absl::StrCat("note: ", version == kNew ? "NEW" : "OLD",
                      " ended a match as ", OutcomeName(run.outcome()), ": ",
                      Printable(run.reason(), 1000)));
    NoteLastWords(played, seat);
  }

  bool BothAlwaysFail() const {
    return matches_ > 1 && failures_[kNew] + failures_[kOld] == matches_;
  }

  void PrintConclusion() const {
    const Verdict verdict = test_.verdict();
    Print(verdict == Verdict::kSame
              ? absl::StrFormat("No real difference: it is under %g%%.",
                                100 * margin_)
          : verdict == Verdict::kUndecided
              ? "Undecided."
              : "NEW is " + VerdictName(verdict) + ".");
    const Interval lead = test_.interval();
    Print(absl::StrFormat("NEW minus OLD: %+.1f%% (%+.1f to %+.1f) of ",
                          100 * lead.estimate, 100 * lead.low, 100 * lead.high),
          seats_ == 1 ? "the better score" : "rivals beaten", ", over ",
          Counted(matches_, "match"), " with ", Counted(timeouts_, "timeout"),
          ".");
    Print("Each kind of wrong verdict has a chance of at most 2.5%.");
  }

  Series series_;
  std::vector<std::string> specs_;
  std::vector<std::string> opponent_specs_;
  int most_matches_ = 10'000;
  double margin_ = 0;

  int seats_ = 1;
  std::vector<LocalSeat> versions_;
  std::vector<LocalSeat> opponents_;
  SequentialTest test_;
  // Each version's last run, and NEW's lead on the current seed.
  std::array<v1::SeatResult, 2> runs_;
  double lead_ = 0;
  double lead_sum_ = 0;
  std::array<int, 2> failures_ = {};
  int matches_ = 0;
  int timeouts_ = 0;
};

}  // namespace

void AddCompareCommand(CommandList& commands) {
  commands.Add<CompareCommand>(
      "compare", "Find out whether a new bot is better than an old one");
}

}  // namespace botarena::client
