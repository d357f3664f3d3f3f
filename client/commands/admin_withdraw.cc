#include "client/admin/admin_client.h"
#include "client/command.h"
#include "client/support/output.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class AdminWithdraw final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin withdraw meanmax copycat");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("BOT", "", bot_, "The bot's name");
    flags.Switch("--undo", undo_, "Bring it back, with its results");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client,
                           AdminClient::Connect(admin_));
    v1::WithdrawRequest request;
    request.set_ladder(Printable(ladder_));
    request.set_bot(Printable(bot_));
    request.set_undo(undo_);
    ARENA_ASSIGN_OR_RETURN(const v1::WithdrawResponse response,
                           client.Withdraw(request));
    Print(request.bot(), ", of ", Quoted(response.label()),
          undo_ ? ", is back on " : ", is withdrawn from ", request.ladder(),
          undo_ ? "."
                : ", and its matches no longer count. --undo brings it back.");
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  std::string bot_;
  bool undo_ = false;
  AdminFlags admin_;
};

}  // namespace

std::unique_ptr<Command> AdminWithdrawCommand() {
  return std::make_unique<AdminWithdraw>();
}

}  // namespace botarena::client
