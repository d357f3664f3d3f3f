#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/submissions.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class Restore final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena restore 7f3k2m9q1xwz");
    flags.RequiredText("ID", "", id_, "An earlier upload; see `arena status`");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    ARENA_ASSIGN_OR_RETURN(const v1::Submission submission,
                           client.RestoreSubmission(id_));
    if (json_) {
      PrintSubmissionJson(submission, /*with_build_log=*/false);
      return absl::OkStatus();
    }
    Print(Printable(submission.id()),
          AwaitsBuild(submission) ? " is being built again, and will then play"
                                  : " plays again",
          " as ", Printable(submission.bot()), " on ",
          Printable(submission.ladder()), ", with the results that it had.");
    return absl::OkStatus();
  }

 private:
  std::string id_;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> RestoreCommand() {
  return std::make_unique<Restore>();
}

}  // namespace botarena::client
