#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/submissions.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class Pick final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena pick meanmax racer");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Text("BOT", "", bot_, "The name to enter, with its current version");
    flags.Switch("--best", best_, "Enter your best-ranked bot, as by default");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    if (bot_.empty() != best_) return Invalid("give either a BOT or --best");
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    v1::PickBotRequest request;
    request.set_ladder(ladder.name());
    request.set_bot(Printable(bot_));
    ARENA_ASSIGN_OR_RETURN(const auto response, client.PickBot(request));
    if (!best_ && !response.entry().picked()) {
      Note(request.bot() + " will enter once it has passed its trial");
    }
    if (!response.has_entry()) return absl::OkStatus();
    json_ ? PrintSubmissionJson(response.entry(), /*with_build_log=*/false)
          : PrintLine(DescribeEntry(response.entry(), ladder));
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  std::string bot_;
  bool best_ = false;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> PickCommand() { return std::make_unique<Pick>(); }

}  // namespace botarena::client
