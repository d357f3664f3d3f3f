#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/submissions.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class Logs final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena logs 7f3k2m9q1xwz");
    flags.RequiredText("ID", "", id_,
                       "A finished match, for standard error by frame; or a "
                       "submission, for its build log");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    const absl::StatusOr<v1::Submission> submission = client.GetSubmission(id_);
    if (!absl::IsNotFound(submission.status())) {
      if (submission.ok()) PrintBuild(*submission);
      return submission.status();
    }
    if (absl::IsNotFound(client.GetMatch(id_).status())) {
      return absl::NotFoundError(
          absl::StrCat("there is no finished match ", Quoted(id_),
                       ", and no such submission of yours"));
    }
    ARENA_ASSIGN_OR_RETURN(const v1::Logs logs, client.GetLogs(id_));
    PrintEntries(logs);
    return absl::OkStatus();
  }

 private:
  void PrintBuild(const v1::Submission& submission) const {
    if (json_) return PrintSubmissionJson(submission, /*with_build_log=*/true);
    for (const std::string& line : BuildLogLines(submission)) PrintLine(line);
    if (!submission.build_log().empty()) return;
    Note(AwaitsBuild(submission) ? "it is not built yet"
                                 : "the build printed nothing");
  }

  void PrintEntries(const v1::Logs& logs) const {
    if (logs.entries().empty()) {
      return Note("no bot of yours logged anything in this match");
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
  }

  std::string id_;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> LogsCommand() { return std::make_unique<Logs>(); }

}  // namespace botarena::client
