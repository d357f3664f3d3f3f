// `arena import`.
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "client/commands/command.h"
#include "client/import/codingame.h"
#include "client/support/game_spec.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/interrupt.h"
#include "sdk/games/catalog.h"
#include "sdk/match/own_games/game_folder.h"

namespace botarena::client {
namespace {

class ImportCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena import codingame SpringChallenge2020 pacman --engine "
        "codingame-game-engine");
    flags.RequiredText("PLATFORM", "", platform_, "codingame");
    flags.RequiredText("REPOSITORY", "", repository_,
                       "A checkout of the game, or its built jar");
    flags.RequiredText("FOLDER", "", folder_,
                       "Made if need be; no file in it is replaced");
    flags.Text("--engine", "PATH", engine_,
               "A checkout of CodinGame's engine, or its jars "
               "(codingame-game-engine, beside the game)");
  }

  absl::Status Run() override {
    if (!absl::EqualsIgnoreCase(platform_, "codingame")) {
      return UnknownName("platform", platform_, {"codingame"});
    }
    ARENA_RETURN_IF_ERROR(CheckNoFileExists({{kGameFileName, {}}}, folder_));
    ARENA_ASSIGN_OR_RETURN(
        const Files files,
        ImportCodinGame(repository_, engine_, Interruption()));
    ARENA_RETURN_IF_ERROR(CheckNoFileExists(files, folder_));
    ARENA_RETURN_IF_ERROR(WriteFolder(files, folder_));
    ARENA_ASSIGN_OR_RETURN(const auto game, ReadLocalGame(folder_));
    const GameFile& file = game->file();
    std::vector<std::string> bots;
    for (const GameFile::Bot& bot : file.bots)
      bots.push_back("builtin:" + bot.name);
    const std::string folder =
        Printable(NamesFolder(folder_) ? folder_ : "./" + folder_);
    Print(
        "wrote ", folder, ": ", DescribeSeats(file.facts), ", league ",
        file.facts.options[0].default_value, ", ",
        bots.empty() ? "no boss that is a program" : absl::StrJoin(bots, ", "));
    Print("To play it, and to serve it:");
    std::string seats = " --bot ./mybot";
    for (int seat = 1; bots.empty() && seat < file.facts.seats; ++seat)
      seats += " --bot ./mybot";
    Print("  arena match ", folder, seats);
    Print("  arena-server --game ", folder, " --http 127.0.0.1:7421");
    return absl::OkStatus();
  }

 private:
  std::string platform_;
  std::string repository_;
  std::string folder_;
  std::string engine_;
};

}  // namespace

void AddImportCommand(CommandList& commands) {
  commands.Add<ImportCommand>("import",
                              "Make a game folder of a game of CodinGame's");
}

}  // namespace botarena::client
