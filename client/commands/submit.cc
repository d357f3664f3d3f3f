#include <utility>

#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/submissions.h"
#include "client/support/upload_file.h"
#include "client/support/verdict.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class Submit final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena submit frogger --name me bot.py");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Text("PATH", "", path_,
               "The bot's source: a file, a folder, or a zip or tar archive");
    flags.RequiredText("--name", "NAME", name_, "The name to enter under");
    flags.Text("--protocol", "P", protocol_,
               "What the bot speaks, if not json; see `arena games`");
    flags.Switch("--no-wait", no_wait_,
                 "Return once the upload is stored, without following it");
    flags.Text("--moves", "FILE", moves_file_,
               "A move file for a fixed level instead; - for standard input");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    if (path_.empty() == moves_file_.empty()) {
      return Invalid("give either a bot's PATH or --moves FILE");
    }
    if (!path_.empty()) return Upload();
    if (!protocol_.empty()) return Invalid("a move file has no --protocol");
    return EnterMoves();
  }

 private:
  absl::Status Upload() const {
    ARENA_ASSIGN_OR_RETURN(v1::UploadRequest request, ReadUploadFile(path_));
    request.set_bot(Printable(name_));
    request.set_protocol(Printable(protocol_));
    ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(server_));
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    request.set_ladder(ladder.name());
    ARENA_RETURN_IF_ERROR(client.SignIn());
    ARENA_ASSIGN_OR_RETURN(v1::Submission submission,
                           client.Upload(std::move(request)));
    if (!json_) {
      Print("submission ", Printable(submission.id()), ": ",
            Printable(submission.bot()), " on ", Printable(ladder.name()),
            ", in ", Printable(submission.language()), ", speaking ",
            Printable(submission.protocol()));
    }
    if (!no_wait_) {
      ARENA_RETURN_IF_ERROR(
          FollowSubmission(client, ladder, /*quiet=*/json_, submission));
    }
    if (json_) PrintSubmissionJson(submission, /*with_build_log=*/true);
    if (submission.state() != v1::Submission::STATE_FAILED) {
      if (!json_) PrintLine(DescribeProgress(submission, ladder));
      return absl::OkStatus();
    }
    for (const std::string& line : BuildLogLines(submission)) Note(line);
    return absl::AbortedError((submission.note().empty()
                                   ? "the build failed"
                                   : Printable(submission.note(), 500)) +
                              ", which changes no ranking");
  }

  absl::Status EnterMoves() const {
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

  std::string ladder_;
  std::string path_;
  std::string name_;
  std::string protocol_;
  bool no_wait_ = false;
  std::string moves_file_;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> SubmitCommand() { return std::make_unique<Submit>(); }

}  // namespace botarena::client
