#include <array>
#include <map>

#include "client/commands/command.h"
#include "client/support/comparison.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/parameters.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"
#include "sdk/stats/seating.h"

namespace botarena::client {
namespace {

// The search compares two points at a time, in two matches on one level. With
// no opponents of the user's they meet each other, and swap seats. Otherwise
// each takes the same seat in turn.
class TuneCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena tune meanmax --bot './bot {a} {b}' --param a=0..1 --param "
        "b=10..50");
    series_.Declare(flags);
    flags.RequiredText("--bot", "BOT", command_,
                       "[PROTOCOL:]COMMAND, with a {NAME} for each parameter");
    flags.List("--param", "NAME=RANGE", parameter_specs_,
               "LOW..HIGH[,START][,int]; it starts in the middle by default");
    flags.List("--opponent", "BOT", opponent_specs_,
               "The pool for the other seats (the bot itself)");
    flags.Count("--max-matches", most_matches_, 10, Flags::kNoLimit,
                "In all; the last fifth checks the result (2000)");
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_RETURN_IF_ERROR(Prepare());
    const int per_level = 2 * series_.seats();
    const int search_matches =
        std::min(most_matches_ / 5 * 4, (most_matches_ - per_level) / 2 * 2);
    if (search_matches <= 0)
      return Invalid("--max-matches must be over ", per_level + 1);
    // Of a list, the last fifth is held back for the check.
    const int listed = series_.levels().size();
    if (listed > 1 && listed < 5)
      return Invalid(
          "tuning needs at least five levels or seeds, to check its result on "
          "one that it has not seen");
    search_levels_ = listed > 1 ? listed - listed / 5 : search_matches / 2;
    int check_matches = most_matches_ - search_matches;
    if (listed > 1)
      check_matches = std::min(check_matches, listed / 5 * per_level);
    ARENA_RETURN_IF_ERROR(series_.Run(
        search_matches, [this](int index) { return PlanMatch(index); },
        [&](int index, const SeriesMatch& played) {
          ShowProgress(ProgressBar(index + 1, most_matches_) +
                       "; Ctrl-C prints the best so far");
          return AddResult(index, played);
        }));
    ARENA_RETURN_IF_ERROR(fault_);

    const Tuner::Point best = tuner_->Best();
    const BotSpec start = BotAt(parameters_.Start());
    Comparison comparison(
        series_,
        {.versions = {BotAt(best), start},
         .opponents = opponents_.empty() ? std::vector{start} : opponents_,
         .most_matches = check_matches,
         .first_level = search_levels_});
    if (!json()) PrintBest(best);
    ARENA_RETURN_IF_ERROR(comparison.Run());
    series_.NoteOverruns();
    if (json()) {
      PrintTuningJson(parameters_.ValuesAt(best), parameters_.CommandAt(best),
                      played_, comparison);
    } else {
      comparison.PrintConclusion("The tuned bot", "the start");
    }
    return absl::OkStatus();
  }

 private:
  struct Trial {
    std::array<Tuner::Point, 2> points;
    // From its first match.
    v1::SeatResult first_run;
    double lead = 0;
  };

  absl::Status Prepare() {
    ARENA_ASSIGN_OR_RETURN(parameters_,
                           Parameters::Parse(parameter_specs_, command_));
    const std::string start = parameters_.CommandAt(parameters_.Start());
    ARENA_RETURN_IF_ERROR(series_.Prepare(2, {start}));
    const Game& game = series_.game();
    if (series_.seats() == 1 && !opponent_specs_.empty())
      return Invalid(game.facts().name, " has one seat, and so no opponents");
    ARENA_ASSIGN_OR_RETURN(start_, ParseBot(game, start, series_.stop()));
    ARENA_ASSIGN_OR_RETURN(opponents_,
                           ParseBots(game, opponent_specs_, series_.stop()));
    tuner_.emplace(parameters_.Start(), series_.levels().PlaceOf(0).seed);
    return absl::OkStatus();
  }

  bool is_duel() const { return series_.seats() > 1 && opponents_.empty(); }

  // All points go by one name, so that one which cannot start ends nothing.
  BotSpec BotAt(const Tuner::Point& point) {
    const absl::StatusOr<BotSpec> parsed =
        ParseBot(series_.game(), parameters_.CommandAt(point), series_.stop());
    fault_.Update(parsed.status());
    BotSpec bot = parsed.value_or(start_);
    bot.seat.name = Printable(command_);
    return bot;
  }

  MatchPlan PlanMatch(int index) {
    const int level = index / 2;
    const int side = index % 2;
    if (side == 0) trials_[level].points = tuner_->Propose();
    const auto& points = trials_[level].points;
    MatchPlan plan = {.level = level % search_levels_,
                      .seats = {BotAt(points[side])},
                      .subject = level % series_.seats()};
    if (is_duel()) plan.seats.push_back(BotAt(points[1 - side]));
    while (std::ssize(plan.seats) < series_.seats()) {
      plan.seats.push_back(
          opponents_.empty()
              ? start_
              : opponents_[(level + plan.seats.size()) % opponents_.size()]);
    }
    RotateSeats(plan.seats, level);
    return plan;
  }

  // Returns whether to go on.
  bool AddResult(int index, const SeriesMatch& played) {
    const v1::Match& match = played.match;
    if (IsVoid(match)) {
      NoteRefereeFault(played);
      fault_ = absl::AbortedError(
          "a void match ended the search; `arena check` says what to mend");
    }
    if (!fault_.ok()) return false;
    ++played_;
    Trial& trial = trials_[index / 2];
    const bool is_first = index % 2 == 0;
    const int seat = played.plan.subject;
    if (series_.seats() > 1) {
      double share = ShareBeaten(match, seat);
      if (is_duel())
        share = (share - ShareBeaten(match, (seat + 1) % series_.seats())) / 2;
      trial.lead += is_first ? share : -share;
    } else if (is_first) {
      trial.first_run = match.seats(0);
    } else {
      trial.lead = LeadInShareOfBetter({trial.first_run, match.seats(0)},
                                       series_.game().facts().higher_is_better);
    }
    if (is_first) return true;
    tuner_->Add(trial.points[0], trial.points[1],
                std::clamp(trial.lead, -1.0, 1.0));
    trials_.erase(index / 2);
    return true;
  }

  void PrintBest(const Tuner::Point& best) const {
    const auto start = parameters_.ValuesAt(parameters_.Start());
    Table rows = {{"after " + Counted(played_, "match"), ">start", ">best"}};
    for (const auto& [name, value] : parameters_.ValuesAt(best))
      rows.push_back({name, FormatNumber(start[rows.size() - 1].second),
                      FormatNumber(value)});
    PrintTable(rows);
    Print("\n", Printable(parameters_.CommandAt(best), kMaxFileBytes), "\n");
  }

  Series series_;
  std::string command_;
  std::vector<std::string> parameter_specs_;
  std::vector<std::string> opponent_specs_;
  int most_matches_ = 2000;

  Parameters parameters_;
  BotSpec start_;
  std::vector<BotSpec> opponents_;
  std::optional<Tuner> tuner_;
  // Those that are being played, by level.
  std::map<int, Trial> trials_;
  int search_levels_ = 0;
  int played_ = 0;
  absl::Status fault_;
};

}  // namespace

void AddTuneCommand(CommandList& commands) {
  commands.Add<TuneCommand>("tune",
                            "Search for the best values of a bot's numbers");
}

}  // namespace botarena::client
