#include <filesystem>

#include "client/command.h"
#include "client/support/output.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/templates/starters.h"

namespace botarena::client {
namespace {

namespace fs = std::filesystem;

class NewBot final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena new python frogger hopper");
    flags.RequiredText("LANGUAGE", "", language_, "cpp or python");
    flags.RequiredText("GAME", "", game_, "See `arena games`");
    flags.RequiredText("FOLDER", "", folder_,
                       "Made if need be; no file in it is replaced");
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Starter starter,
                           FindStarter(language_, game_));
    if (folder_.empty()) return Invalid("FOLDER is empty; . is this folder");
    // Checked first, so that a refusal writes nothing.
    for (const auto& [name, file] : starter.files) {
      std::error_code absent;
      if (fs::exists(fs::symlink_status(fs::path(folder_) / name, absent))) {
        return Invalid(PathOf(name), " exists already; choose another folder");
      }
    }
    ARENA_RETURN_IF_ERROR(WriteFolder(starter.files, folder_));
    for (const auto& [name, file] : starter.files) {
      Print("wrote ", PathOf(name));
    }
    Print("The README tells how to try the bot. To rank it, in its folder:");
    Print("  arena submit ", starter.game, " --name NAME .");
    return absl::OkStatus();
  }

 private:
  std::string PathOf(const std::string& name) const {
    return Printable((fs::path(folder_) / name).string());
  }

  std::string language_;
  std::string game_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> NewCommand() { return std::make_unique<NewBot>(); }

}  // namespace botarena::client
