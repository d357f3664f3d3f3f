// The commands of `arena`, a file each in commands/.
#pragma once

#include <memory>

#include "absl/status/status.h"
#include "sdk/cpp/internal/flags.h"

namespace botarena::client {

// The most matches or submissions that a server lists at once.
inline constexpr int kLargestPage = 1000;

class Command {
 public:
  virtual ~Command() = default;

  // Gives the command's example and flags, which are read into its members.
  virtual void Declare(Flags& flags) = 0;
  // InvalidArgument means bad usage or input.
  virtual absl::Status Run() = 0;
};

std::unique_ptr<Command> AdminAccountsCommand();
std::unique_ptr<Command> AdminBackupCommand();
std::unique_ptr<Command> AdminCloseCommand();
std::unique_ptr<Command> AdminExportCommand();
std::unique_ptr<Command> AdminPruneCommand();
std::unique_ptr<Command> AdminTokenCommand();
std::unique_ptr<Command> AdminWithdrawCommand();
std::unique_ptr<Command> CompareCommand();
std::unique_ptr<Command> GamesCommand();
std::unique_ptr<Command> LaddersCommand();
std::unique_ptr<Command> LeaderboardCommand();
std::unique_ptr<Command> LevelCommand();
std::unique_ptr<Command> LoginCommand();
std::unique_ptr<Command> LogsCommand();
std::unique_ptr<Command> MatchCommand();
std::unique_ptr<Command> MatchesCommand();
std::unique_ptr<Command> NewCommand();
std::unique_ptr<Command> PickCommand();
std::unique_ptr<Command> PlayCommand();
std::unique_ptr<Command> ReplayCommand();
std::unique_ptr<Command> RestoreCommand();
std::unique_ptr<Command> SolveCommand();
std::unique_ptr<Command> StatusCommand();
std::unique_ptr<Command> SubmitCommand();
std::unique_ptr<Command> TokenCommand();
std::unique_ptr<Command> VerifyCommand();
std::unique_ptr<Command> WatchCommand();

}  // namespace botarena::client
