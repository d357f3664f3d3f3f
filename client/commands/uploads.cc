// `arena submit`, `status`, `restore` and `pick`.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "client/support/submissions.h"
#include "client/support/upload_file.h"
#include "client/support/verdict.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/join_flags.h"

namespace botarena::client {
namespace {

class SubmitCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena submit frogger --name me bot.py");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Text("PATH", "", path_,
               "The bot's source: a file, a folder, or a zip or tar archive");
    flags.RequiredText("--name", "NAME", name_, "The name to enter under");
    flags.Text("--protocol", "P", protocol_,
               "What the bot speaks (json; text in an own game)");
    flags.Switch("--no-wait", no_wait_,
                 "Return once the upload is stored, without following it");
    flags.Text("--moves", "FILE", moves_file_,
               "A move file for a fixed level instead; - for standard input");
    DeclareServer(flags);
    DeclareJson(flags);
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
    ARENA_ASSIGN_OR_RETURN(Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    request.set_ladder(ladder.name());
    ARENA_RETURN_IF_ERROR(client.SignIn());
    ARENA_ASSIGN_OR_RETURN(v1::Submission submission,
                           client.Upload(std::move(request)));
    if (!json()) {
      Print("submission ", Printable(submission.id()), ": ",
            Printable(submission.bot()), " on ", Printable(ladder.name()),
            ", in ", Printable(submission.language()), ", speaking ",
            Printable(submission.protocol()));
    }
    if (!no_wait_) {
      ARENA_RETURN_IF_ERROR(
          FollowSubmission(client, ladder, /*quiet=*/json(), submission));
    }
    if (json()) PrintSubmissionJson(submission, /*with_build_log=*/true);
    if (submission.state() != v1::Submission::STATE_FAILED) {
      if (!json()) PrintLine(DescribeProgress(submission, ladder));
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
    ARENA_ASSIGN_OR_RETURN(Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client, ladder_));
    // Read here too, so that an error names the file.
    if (const auto game = FindGame(ladder.game());
        game.ok() && ladder.fixed_level() && !ladder.has_own_game()) {
      ARENA_RETURN_IF_ERROR(WithContext(
          moves_file_, (*game)->ReadMoves(request.moves()).status()));
    }
    ARENA_RETURN_IF_ERROR(client.SignIn());
    ARENA_ASSIGN_OR_RETURN(const auto response, client.SubmitMoves(request));
    // The command has succeeded even if the moves did not finish the level.
    const absl::Status verdict =
        PrintVerdict(response.match(), response.note(), json());
    return absl::IsAborted(verdict) ? absl::OkStatus() : verdict;
  }

  std::string ladder_;
  std::string path_;
  std::string name_;
  std::string protocol_;
  bool no_wait_ = false;
  std::string moves_file_;
};

class StatusCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena status --ladder frogger");
    flags.Text("--ladder", "L", ladder_, "Only on this ladder");
    flags.Text("--bot", "NAME", bot_, "Only this bot's versions");
    flags.Count("--limit", limit_, 1, 1'000'000, "The newest so many (100)");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(Client client, Connect());
    ARENA_RETURN_IF_ERROR(client.SignIn());
    ARENA_ASSIGN_OR_RETURN(const v1::SubmissionList list, Fetch(client));
    if (json()) {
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
    Table rows = {SubmissionHeadings()};
    for (const v1::Submission& submission : list.submissions()) {
      rows.push_back(
          SubmissionRow(submission, ladders[submission.ladder()].scale()));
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
};

class RestoreCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena restore 7f3k2m9q1xwz");
    flags.RequiredText("ID", "", id_, "An earlier upload; see `arena status`");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Submission submission,
                           client.RestoreSubmission(id_));
    if (json()) {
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
};

class PickCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena pick meanmax racer");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.Text("BOT", "", bot_, "The name to enter, with its current version");
    flags.Switch("--best", best_, "Enter your best-ranked bot, as by default");
    DeclareServer(flags);
    DeclareJson(flags);
  }

  absl::Status Run() override {
    if (bot_.empty() != best_) return Invalid("give either a BOT or --best");
    ARENA_ASSIGN_OR_RETURN(const Client client, Connect());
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
    json() ? PrintSubmissionJson(response.entry(), /*with_build_log=*/false)
           : PrintLine(DescribeEntry(response.entry(), ladder));
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  std::string bot_;
  bool best_ = false;
};

}  // namespace

void AddUploadCommands(CommandList& commands) {
  commands.Add<SubmitCommand>(
      "submit",
      "Upload a bot for the arena to build and play, or enter a move file");
  commands.Add<StatusCommand>(
      "status", "List your uploads, with their states and ratings");
  commands.Add<RestoreCommand>("restore",
                               "Go back to an earlier upload of a bot");
  commands.Add<PickCommand>("pick",
                            "Choose which of your bots enters a closing round");
}

}  // namespace botarena::client
