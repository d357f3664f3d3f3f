// arena: the reference solver client, and every other command.
#include <optional>

#include "client/commands/command.h"

namespace botarena::client {
namespace {

int Main(int argc, char** argv) {
  Flags arena(
      "arena",
      "Plays, watches and ranks bots. Each command has its own --help.");
  arena.Example("arena new python frogger hopper");
  CommandList commands(arena);
  AddGameCommands(commands);
  AddNewCommand(commands);
  AddImportCommand(commands);
  AddCheckCommand(commands);
  AddMatchCommand(commands);
  AddCompareCommand(commands);
  AddLeagueCommand(commands);
  AddTuneCommand(commands);
  AddPlayCommand(commands);
  AddUploadCommands(commands);
  AddEventCommands(commands);
  AddWatchCommand(commands);
  AddReplayCommand(commands);
  AddQueryCommands(commands);
  AddLoginCommands(commands);

  Flags admin = arena.Command("admin", "For the organiser");
  admin.Example("arena admin accounts roster.csv --out tokens.csv");
  CommandList admin_commands(admin);
  AddAdminAccountCommands(admin_commands);
  AddAdminLadderCommands(admin_commands);
  AddAdminUploadCommands(admin_commands);
  AddAdminDisputeCommands(admin_commands);
  AddAdminTournamentCommands(admin_commands);
  AddAdminExportCommands(admin_commands);
  AddAdminDatabaseCommands(admin_commands);

  if (const std::optional<int> status = arena.Parse(argc, argv)) return *status;
  for (Command* chosen : {commands.Chosen(), admin_commands.Chosen()}) {
    if (chosen != nullptr) return ExitStatus("arena", chosen->Run());
  }
  return 0;
}

}  // namespace
}  // namespace botarena::client

int main(int argc, char** argv) { return botarena::client::Main(argc, argv); }
