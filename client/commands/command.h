// The commands of `arena`. To add one, write a Command, and list it in the Add
// function at the end of its file.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "sdk/cli/flags.h"
#include "sdk/cli/join_flags.h"
#include "sdk/cpp/client.h"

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

 protected:
  // Declares --server, which says where Connect goes.
  void DeclareServer(Flags& flags) { botarena::DeclareServer(flags, server_); }
  absl::StatusOr<Client> Connect() const { return Client::Connect(server_); }

  void DeclareJson(Flags& flags) {
    flags.Switch("--json", json_, "Print only JSON, an object to a line");
  }
  bool json() const { return json_; }

 private:
  std::string server_;
  bool json_ = false;
};

// The commands under `arena` or `arena admin`, in the order of its help.
class CommandList {
 public:
  explicit CommandList(Flags parent) : parent_(std::move(parent)) {}

  template <typename CommandClass>
  void Add(const std::string& name, const std::string& summary) {
    auto& [flags, command] = commands_.emplace_back(
        parent_.Command(name, summary), std::make_unique<CommandClass>());
    command->Declare(flags);
  }

  // The command that the parsed arguments named; null if it is not in the list.
  Command* Chosen() const {
    for (const auto& [flags, command] : commands_) {
      if (flags.WasChosen()) return command.get();
    }
    return nullptr;
  }

 private:
  Flags parent_;
  std::vector<std::pair<Flags, std::unique_ptr<Command>>> commands_;
};

// One function for each file in this folder.
void AddGameCommands(CommandList& commands);
void AddNewCommand(CommandList& commands);
void AddImportCommand(CommandList& commands);
void AddCheckCommand(CommandList& commands);
void AddMatchCommand(CommandList& commands);
void AddCompareCommand(CommandList& commands);
void AddLeagueCommand(CommandList& commands);
void AddTuneCommand(CommandList& commands);
void AddPlayCommand(CommandList& commands);
void AddUploadCommands(CommandList& commands);
void AddEventCommands(CommandList& commands);
void AddWatchCommand(CommandList& commands);
void AddReplayCommand(CommandList& commands);
void AddQueryCommands(CommandList& commands);
void AddLoginCommands(CommandList& commands);
void AddAdminAccountCommands(CommandList& commands);
void AddAdminLadderCommands(CommandList& commands);
void AddAdminUploadCommands(CommandList& commands);
void AddAdminDisputeCommands(CommandList& commands);
void AddAdminTournamentCommands(CommandList& commands);
void AddAdminExportCommands(CommandList& commands);
void AddAdminDatabaseCommands(CommandList& commands);

}  // namespace botarena::client
