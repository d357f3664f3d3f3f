#include "absl/strings/ascii.h"
#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/record_folder.h"
#include "sdk/cpp/internal/interrupt.h"
#include "sdk/cpp/internal/level_flags.h"
#include "sdk/cpp/internal/report.h"
#include "sdk/games/support/status.h"
#include "sdk/match/cores.h"
#include "sdk/match/par.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

void ShowSolverProgress(const SolverProgress& progress) {
  ShowProgress(absl::StrCat(
      "best so far ", progress.score ? absl::StrCat(*progress.score) : "none",
      ", bound ", progress.bound, "; Ctrl-C prints it"));
}

std::string DescribeProof(const ParRun& run) {
  if (run.par.optimal()) return "proven optimal";
  if (!run.bound) return "the reference bot's play, not proven optimal";
  return absl::StrCat("not proven optimal: ", *run.bound, " is not ruled out");
}

class Solve final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena solve frogger --seed 7 > moves.txt");
    flags.RequiredText("GAME", "", game_, "See `arena games`");
    level_.Declare(flags);
    flags.Real("--time-limit", "S", seconds_, 0.001, 1e6,
               "Stop after this many seconds, with the best so far (60)");
    records_.Declare(flags);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Level level, level_.Load(game_));
    const Game& game = *level.game;
    const absl::StatusOr<ParRun> run =
        ComputePar(level, PlayersOf(game),
                   {.time_limit = std::chrono::duration<double>(seconds_),
                    .threads = CountCores(),
                    .stop = Interruption(),
                    .on_progress = ShowSolverProgress});
    ClearProgress();
    ARENA_RETURN_IF_ERROR(run.status());

    const v1::Match match = Summarise(run->record);
    const auto& played = run->record.seats(0).moves();
    const std::string moves =
        game.WriteMoves(std::vector(played.begin(), played.end()));
    if (json_) {
      // With no solver, nothing is ruled out.
      const int any_score =
          game.facts().higher_is_better ? std::numeric_limits<int>::max() : 0;
      PrintSolutionJson(match, run->par.optimal(),
                        run->bound.value_or(any_score), moves);
    } else {
      PrintLine(absl::StripTrailingAsciiWhitespace(moves));
      const std::string details = DescribeDetails(match.seats(0));
      Note(absl::StrCat("score ", run->par.score(), ", ", DescribeProof(*run),
                        details.empty() ? "" : "; ", details));
    }
    return records_.Save(run->record);
  }

 private:
  std::string game_;
  LevelFlags level_;
  double seconds_ = 60;
  RecordFolder records_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> SolveCommand() { return std::make_unique<Solve>(); }

}  // namespace botarena::client
