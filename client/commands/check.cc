// `arena check`.
#include "sdk/match/own_games/check.h"

#include "client/commands/command.h"
#include "client/support/game_spec.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/cli/level_flags.h"
#include "sdk/match/own_games/game_folder.h"

namespace botarena::client {
namespace {

void PrintFinding(const Finding& finding) {
  Print(finding.is_fault ? "fault: " : "note: ", Printable(finding.text, 2000));
  if (!finding.trial.empty()) Print("  with ", finding.trial);
  if (finding.log.empty()) return;
  for (const std::string& line : PrintableLines(finding.log, 300))
    Print("  | ", line);
}

class CheckCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena check ./tron");
    flags.RequiredText("FOLDER", "", folder_,
                       "A game folder, with its game.toml");
    flags.Text("--level", "FILE", level_.file, "The level of every match");
    level_.DeclareSettings(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    // No game.toml, or a wrong level, is bad usage. All else is a fault.
    const absl::StatusOr<GameSource> source = ReadGameSource(folder_);
    if (absl::IsNotFound(source.status()))
      return Invalid(source.status().message());
    if (const auto game = ReadLocalGame(folder_); game.ok()) {
      ARENA_ASSIGN_OR_RETURN(const Level level, level_.Load(**game));
      setup_ = *level.setup;
    }
    const absl::StatusOr<CheckReport> checked =
        source.ok() ? Check(*source) : source.status();
    ClearProgress();
    const CheckReport report = checked.value_or(CheckReport{
        .findings = {{.text = std::string(checked.status().message())}}});
    if (json()) {
      PrintCheckJson(report);
    } else {
      for (const Finding& finding : report.findings) PrintFinding(finding);
    }
    const std::string matches = Counted(report.matches, "match");
    if (report.CountFaults() > 0) {
      return absl::AbortedError(absl::StrCat(
          Counted(report.CountFaults(), "fault"), " in ", matches));
    }
    if (Interruption().stop_requested())
      return absl::AbortedError("the check was interrupted");
    if (!json()) Print("No fault in ", matches, ".");
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<CheckReport> Check(const GameSource& source) const {
    ARENA_RETURN_IF_ERROR(source.ReadFile().status());
    ARENA_ASSIGN_OR_RETURN(const auto game,
                           OpenGameFolder(folder_, Interruption()));
    return CheckGame(*game, source.files,
                     {.setup = setup_,
                      .stop = Interruption(),
                      .on_progress = [](int done, int total) {
                        ShowProgress(ProgressBar(done, total));
                      }});
  }

  std::string folder_;
  LevelFlags level_ = {.seed = 1};
  v1::Setup setup_;
};

}  // namespace

void AddCheckCommand(CommandList& commands) {
  commands.Add<CheckCommand>(
      "check", "Test a game folder's referee, and say what to mend");
}

}  // namespace botarena::client
