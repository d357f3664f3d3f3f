#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"

namespace botarena::client {
namespace {

class Logs final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena logs 7f3k2m9q1xwz");
    flags.RequiredText("MATCH", "", match_id_, "The id of a finished match");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    ARENA_ASSIGN_OR_RETURN(const v1::Logs logs, client.GetLogs(match_id_));
    if (logs.entries().empty()) {
      Note("no bot of yours logged anything in this match");
      return absl::OkStatus();
    }
    const bool several_seats =
        logs.entries(0).seat() != logs.entries().rbegin()->seat();
    for (const v1::LogEntry& entry : logs.entries()) {
      if (json_) {
        PrintMessageJson(entry);
        continue;
      }
      for (const std::string& line : LogLines(entry, several_seats))
        PrintLine(line);
    }
    return absl::OkStatus();
  }

 private:
  std::string match_id_;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> LogsCommand() { return std::make_unique<Logs>(); }

}  // namespace botarena::client
