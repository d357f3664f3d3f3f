#include <filesystem>

#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/record_folder.h"
#include "client/support/verdict.h"
#include "sdk/cpp/internal/level_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/local_match.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

class Verify final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena verify frogger --level traffic.txt --moves moves.txt");
    flags.RequiredText("GAME", "", game_, "See `arena games`");
    level_.Declare(flags);
    flags.RequiredText("--moves", "FILE", moves_file_,
                       "The move file; - for standard input");
    records_.Declare(flags);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Level level, level_.Load(game_));
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           ReadInput(moves_file_, kMaxFileBytes));
    const std::string name =
        moves_file_ == "-" ? "standard input" : Printable(moves_file_);
    ARENA_ASSIGN_OR_RETURN(const std::vector<v1::Move> moves,
                           Within(name, level.game->ReadMoves(file)));
    const ScriptedRun run =
        PlayScript(level, std::filesystem::path(name).filename(), moves);
    ARENA_RETURN_IF_ERROR(records_.Save(run.record));
    return PrintVerdict(Summarise(run.record), run.note, json_);
  }

 private:
  std::string game_;
  LevelFlags level_;
  std::string moves_file_;
  RecordFolder records_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> VerifyCommand() { return std::make_unique<Verify>(); }

}  // namespace botarena::client
