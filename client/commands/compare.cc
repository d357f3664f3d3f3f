#include "client/commands/command.h"
#include "client/support/comparison.h"
#include "client/support/json_output.h"
#include "sdk/base/status.h"

namespace botarena::client {
namespace {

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
    flags.Count("--max-matches", settings_.most_matches, 2, Flags::kNoLimit,
                "Stop undecided after this many (10000)");
    flags.Real(
        "--margin", "SHARE", settings_.margin, 0.001, 0.9,
        "A smaller difference is no real one (0.05; 0.02 with one seat)");
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_RETURN_IF_ERROR(Prepare());
    Comparison comparison(series_, settings_);
    ARENA_RETURN_IF_ERROR(comparison.Run());
    series_.NoteOverruns();
    if (json()) {
      PrintComparisonJson(comparison);
    } else {
      comparison.PrintConclusion("NEW", "OLD");
      comparison.worst().Print("NEW");
    }
    return absl::OkStatus();
  }

 private:
  absl::Status Prepare() {
    ARENA_RETURN_IF_ERROR(
        series_.Prepare(opponent_specs_.empty() ? 1 : 2, specs_));
    const Game& game = series_.game();
    const int seats = series_.seats();
    if (specs_.size() != 2) return Invalid("give --bot NEW and --bot OLD");
    if (settings_.most_matches < 2 * seats)
      return Invalid("one seed takes ", 2 * seats,
                     " matches; raise --max-matches");
    // A level that is played twice would count as new evidence.
    if (const int listed = series_.levels().size(); listed > 1)
      settings_.most_matches =
          std::min(settings_.most_matches, 2 * seats * listed);
    if (seats == 1 && !opponent_specs_.empty())
      return Invalid(game.facts().name, " has one seat, and so no opponents");
    if (seats > 1 && opponent_specs_.empty()) {
      // Where the game has no bot of its own, both versions meet OLD.
      opponent_specs_ = {ReferenceBotOf(game).value_or(specs_[1]),
                         FillerBotOf(game).value_or(specs_[1])};
    }
    ARENA_ASSIGN_OR_RETURN(settings_.versions,
                           ParseBots(game, specs_, series_.stop()));
    ARENA_ASSIGN_OR_RETURN(settings_.opponents,
                           ParseBots(game, opponent_specs_, series_.stop()));
    return absl::OkStatus();
  }

  Series series_;
  std::vector<std::string> specs_;
  std::vector<std::string> opponent_specs_;
  Comparison::Settings settings_ = {.most_matches = 10'000};
};

}  // namespace

void AddCompareCommand(CommandList& commands) {
  commands.Add<CompareCommand>(
      "compare", "Find out whether a new bot is better than an old one");
}

}  // namespace botarena::client
