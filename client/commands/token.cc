#include "client/command.h"
#include "client/support/output.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"

namespace botarena::client {
namespace {

class Token final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("ARENA_TOKEN=$(arena token) ./my-bot");
    DeclareServer(flags, server_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(server_));
    ARENA_RETURN_IF_ERROR(client.SignIn());
    PrintLine(client.token());
    return absl::OkStatus();
  }

 private:
  std::string server_;
};

}  // namespace

std::unique_ptr<Command> TokenCommand() { return std::make_unique<Token>(); }

}  // namespace botarena::client
