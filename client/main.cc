// arena: the reference solver client, and every other command.
#include <string>
#include <utility>
#include <vector>

#include "client/command.h"

namespace botarena::client {
namespace {

int Main(int argc, char** argv) {
  Flags arena(
      "arena",
      "Plays, watches and ranks bots. Each command has its own --help.");
  arena.Example("arena new python frogger hopper");
  std::vector<std::pair<Flags, std::unique_ptr<Command>>> commands;
  const auto add = [&commands](Flags& parent, const char* name,
                               std::unique_ptr<Command> command,
                               const char* summary) {
    Flags flags = parent.Command(name, summary);
    command->Declare(flags);
    commands.emplace_back(flags, std::move(command));
  };
  add(arena, "games", GamesCommand(),
      "List the games, with their options and built-in bots");
  add(arena, "new", NewCommand(), "Write a starter bot into a folder");
  add(arena, "level", LevelCommand(), "Print a level file");
  add(arena, "solve", SolveCommand(), "Find the best play of a level, offline");
  add(arena, "verify", VerifyCommand(), "Referee a move file, offline");
  add(arena, "match", MatchCommand(), "Play local matches, with no server");
  add(arena, "compare", CompareCommand(),
      "Find out whether a new bot is better than an old one");
  add(arena, "play", PlayCommand(),
      "Play on a server; by default with the reference bot");
  add(arena, "submit", SubmitCommand(),
      "Upload a bot for the arena to build and play, or enter a move file");
  add(arena, "status", StatusCommand(),
      "List your uploads, with their states and ratings");
  add(arena, "restore", RestoreCommand(),
      "Go back to an earlier upload of a bot");
  add(arena, "pick", PickCommand(),
      "Choose which of your bots enters a closing round");
  add(arena, "watch", WatchCommand(), "Watch a match or a ladder live");
  add(arena, "replay", ReplayCommand(),
      "Show a finished match, beside the best play");
  add(arena, "matches", MatchesCommand(), "List ranked matches");
  add(arena, "ladders", LaddersCommand(), "List a server's ladders");
  add(arena, "leaderboard", LeaderboardCommand(), "Print a ladder's standings");
  add(arena, "logs", LogsCommand(),
      "Print what your bot logged in a match, or an upload's build log");
  add(arena, "login", LoginCommand(),
      "Save a token, and make a server the default");
  add(arena, "token", TokenCommand(), "Print your token");
  Flags admin = arena.Command("admin", "For the organiser");
  admin.Example("arena admin accounts roster.csv --out tokens.csv");
  add(admin, "accounts", AdminAccountsCommand(),
      "Make accounts from a roster, or list them");
  add(admin, "token", AdminTokenCommand(),
      "Issue a token for an account, or revoke its tokens");
  add(admin, "withdraw", AdminWithdrawCommand(), "Take a bot off a ladder");
  add(admin, "close", AdminCloseCommand(),
      "End a ladder's ranked play, and begin its closing round");
  add(admin, "export", AdminExportCommand(),
      "Print standings or results as CSV, with the accounts' labels");
  add(admin, "backup", AdminBackupCommand(),
      "Copy a running server's database");
  add(admin, "prune", AdminPruneCommand(),
      "Delete old records and logs; the results stay");

  if (const std::optional<int> status = arena.Parse(argc, argv)) return *status;
  for (const auto& [flags, command] : commands) {
    if (flags.WasChosen()) return ExitStatus("arena", command->Run());
  }
  return 0;
}

}  // namespace
}  // namespace botarena::client

int main(int argc, char** argv) { return botarena::client::Main(argc, argv); }
