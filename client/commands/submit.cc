#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/verdict.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class Submit final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena submit weekly --name me --moves moves.txt");
    flags.RequiredText("LADDER", "", ladder_,
                       "One with a fixed level; see `arena ladders`");
    flags.RequiredText("--name", "NAME", name_, "The name to enter under");
    flags.RequiredText("--moves", "FILE", moves_file_,
                       "The move file; - for standard input");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    v1::SubmitMovesRequest request;
    request.set_ladder(ladder_);
    request.set_bot(Printable(name_));
    ARENA_ASSIGN_OR_RETURN(*request.mutable_moves(),
                           ReadInput(moves_file_, kMaxFileBytes));
    ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(server_));
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    // Read here too, so that an error names the file.
    if (const auto game = FindGame(ladder.game());
        game.ok() && ladder.fixed_level()) {
      ARENA_RETURN_IF_ERROR(
          Within(moves_file_, (*game)->ReadMoves(request.moves()).status()));
    }
    ARENA_RETURN_IF_ERROR(client.SignIn());
    ARENA_ASSIGN_OR_RETURN(const auto response, client.SubmitMoves(request));
    // The entry is made, whatever its outcome.
    const absl::Status verdict =
        PrintVerdict(response.match(), response.note(), json_);
    return absl::IsAborted(verdict) ? absl::OkStatus() : verdict;
  }

 private:
  std::string ladder_;
  std::string name_;
  std::string moves_file_;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> SubmitCommand() { return std::make_unique<Submit>(); }

}  // namespace botarena::client
