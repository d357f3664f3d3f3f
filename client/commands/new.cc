// `arena new`.
#include <filesystem>

#include "absl/strings/match.h"
#include "client/commands/command.h"
#include "client/support/output.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/game_folder.h"
#include "sdk/templates/starters.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

class NewCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena new python frogger hopper");
    flags.RequiredText("LANGUAGE", "", first_,
                       "cpp, java, javascript, python or rust. For a whole "
                       "game: arena new game LANGUAGE FOLDER");
    flags.RequiredText("GAME", "", second_,
                       "See `arena games`; or a game folder, such as ./tron");
    flags.RequiredText("FOLDER", "", folder_,
                       "Made if need be; no file in it is replaced");
    flags.Text("--protocol", "NAME", protocol_,
               "A text protocol of the game, such as codingame or mms");
    flags.Text("--example", "NAME", example_,
               "For a whole game: cycles, connect4 or tour (cycles)");
  }

  absl::Status Run() override {
    const bool is_game = absl::EqualsIgnoreCase(first_, "game");
    if (!protocol_.empty() && (is_game || NamesFolder(second_)))
      return Invalid("--protocol is for a bot of a built-in game");
    if (is_game) return WriteGame(/*language=*/second_);
    if (!example_.empty()) return Invalid("--example is for `arena new game`");
    return WriteBot(/*language=*/first_, /*game=*/second_);
  }

 private:
  absl::Status WriteBot(const std::string& language,
                        const std::string& game) const {
    ARENA_ASSIGN_OR_RETURN(const Starter starter,
                           NamesFolder(game)
                               ? StarterOfFolder(language, game)
                               : FindStarter(language, game, protocol_));
    ARENA_RETURN_IF_ERROR(Write(starter.files));
    Print(starter.files.contains("README.md")
              ? "The README tells how to try the bot. "
              : "",
          "To rank it, in its folder:");
    Print("  arena submit ", starter.game, " --name NAME .");
    return absl::OkStatus();
  }

  static absl::StatusOr<Starter> StarterOfFolder(const std::string& language,
                                                 const std::string& folder) {
    ARENA_ASSIGN_OR_RETURN(const auto game, ReadLocalGame(folder));
    ARENA_ASSIGN_OR_RETURN(const GameSource source, ReadGameSource(folder));
    return FindStarterIn(source.files, language, game->facts().name);
  }

  absl::Status WriteGame(const std::string& language) const {
    ARENA_ASSIGN_OR_RETURN(
        const Files files,
        FindExampleGame(example_.empty() ? "cycles" : example_, language));
    ARENA_RETURN_IF_ERROR(Write(files));
    const std::string game =
        Printable(NamesFolder(folder_) ? folder_ : "./" + folder_);
    Print("To play it, to test its referee, and to serve it:");
    Print("  arena match ", game);
    Print("  arena check ", game);
    Print("  arena-server --game ", game, " --http 127.0.0.1:7421");
    return absl::OkStatus();
  }

  absl::Status Write(const Files& files) const {
    ARENA_RETURN_IF_ERROR(CheckNoFileExists(files, folder_));
    ARENA_RETURN_IF_ERROR(WriteFolder(files, folder_));
    for (const auto& [name, file] : files)
      Print("wrote ", Printable((fs::path(folder_) / name).string()));
    return absl::OkStatus();
  }

  // LANGUAGE and GAME, or "game" and LANGUAGE.
  std::string first_;
  std::string second_;
  std::string folder_;
  std::string protocol_;
  std::string example_;
};

}  // namespace

void AddNewCommand(CommandList& commands) {
  commands.Add<NewCommand>(
      "new", "Write a starter bot, or a whole game, into a folder");
}

}  // namespace botarena::client
