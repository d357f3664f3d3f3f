#include "absl/strings/match.h"
#include "client/command.h"
#include "client/support/output.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class PrintLevel final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena level frogger --seed 7 --set length=300 > traffic.txt");
    flags.Text("GAME", "", game_,
               "See `arena games`; not needed with --ladder");
    flags.Seed("--seed", level_.seed, "Generate the level from this seed");
    level_.DeclareSettings(flags);
    flags.Text("--ladder", "NAME", ladder_,
               "Fetch this ladder's fixed level instead");
    DeclareServer(flags, server_);
  }

  absl::Status Run() override {
    if (ladder_.empty() ? game_.empty() || !level_.seed
                        : level_.seed || !level_.settings.empty()) {
      return Invalid("give either GAME and --seed N, or --ladder NAME");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           ladder_.empty() ? Generate() : Fetch());
    ARENA_ASSIGN_OR_RETURN(const auto lines, SplitLines(file));
    for (const std::string& line : lines)
      PrintLine(Printable(line, kMaxFileBytes));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::string> Generate() const {
    ARENA_ASSIGN_OR_RETURN(const Level level, level_.Load(game_));
    return level.game->GenerateLevel(level.options, level.setup->seed());
  }

  absl::StatusOr<std::string> Fetch() const {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    ARENA_ASSIGN_OR_RETURN(const v1::Setup setup, client.GetLevel(ladder_));
    if (!game_.empty() && !absl::EqualsIgnoreCase(game_, setup.game())) {
      return Invalid("the ladder ", ladder_, " plays ", setup.game(), ", not ",
                     game_);
    }
    return setup.level_file();
  }

  std::string game_;
  LevelFlags level_;
  std::string ladder_;
  std::string server_;
};

}  // namespace

std::unique_ptr<Command> LevelCommand() {
  return std::make_unique<PrintLevel>();
}

}  // namespace botarena::client
