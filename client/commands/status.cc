#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "client/support/submissions.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

std::vector<std::string> RowOf(const v1::Submission& submission,
                               v1::Scale scale) {
  const v1::Standing& standing = submission.standing();
  const bool rated = submission.has_standing();
  return {
      submission.id(),
      DescribeTime(submission.created()),
      submission.ladder(),
      submission.bot(),
      submission.language(),
      DescribeState(submission),
      FormatRank(standing),
      rated ? FormatRating(standing.rating(), scale) : "",
      rated && scale != v1::SCALE_BEST_SCORE ? FormatInterval(standing, scale)
                                             : "",
      absl::StrCat(submission.matches()),
      submission.note().empty() && standing.provisional() ? "provisional"
                                                          : submission.note()};
}

class Status final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena status --ladder frogger");
    flags.Text("--ladder", "L", ladder_, "Only on this ladder");
    flags.Text("--bot", "NAME", bot_, "Only this bot's versions");
    flags.Count("--limit", limit_, 1, 1'000'000, "The newest so many (100)");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(server_));
    ARENA_RETURN_IF_ERROR(client.SignIn());
    ARENA_ASSIGN_OR_RETURN(const v1::SubmissionList list, Fetch(client));
    if (json_) {
      for (const v1::Submission& submission : list.submissions()) {
        PrintSubmissionJson(submission, /*with_build_log=*/false);
      }
      return absl::OkStatus();
    }
    if (list.submissions().empty()) {
      Note("no submissions; see `arena submit --help`");
      return absl::OkStatus();
    }
    v1::ListLaddersRequest all;
    all.set_with_retired(true);
    ARENA_ASSIGN_OR_RETURN(const v1::LadderList listed,
                           client.ListLadders(all));
    std::map<std::string, v1::Ladder> ladders;
    for (const v1::Ladder& ladder : listed.ladders()) {
      ladders[ladder.name()] = ladder;
    }
    std::vector<std::vector<std::string>> rows = {
        {"submission", "uploaded", "ladder", "bot", "language", "state", ">#",
         ">rating", ">95% interval", ">matches", ""}};
    for (const v1::Submission& submission : list.submissions()) {
      rows.push_back(RowOf(submission, ScaleOf(ladders[submission.ladder()])));
    }
    PrintTable(rows);
    for (const v1::Submission& submission : list.submissions()) {
      if (!submission.enters()) continue;
      PrintLine(DescribeEntry(submission, ladders[submission.ladder()]));
    }
    if (!list.next_page_token().empty())
      Note("a higher --limit shows earlier ones");
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::SubmissionList> Fetch(const Client& client) const {
    v1::ListSubmissionsRequest request;
    request.set_ladder(Printable(ladder_));
    request.set_bot(Printable(bot_));
    v1::SubmissionList list;
    do {
      request.set_limit(
          std::min(limit_ - list.submissions_size(), kLargestPage));
      request.set_page_token(list.next_page_token());
      ARENA_ASSIGN_OR_RETURN(const v1::SubmissionList page,
                             client.ListSubmissions(request));
      list.clear_next_page_token();
      list.MergeFrom(page);
    } while (!list.next_page_token().empty() &&
             list.submissions_size() < limit_);
    return list;
  }

  std::string ladder_;
  std::string bot_;
  int limit_ = 100;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> StatusCommand() { return std::make_unique<Status>(); }

}  // namespace botarena::client
