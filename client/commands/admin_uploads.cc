// `arena admin uploads`, `logs`, `sources` and `submit`.
#include <map>

#include "client/admin/admin_client.h"
#include "client/admin/sources.h"
#include "client/commands/command.h"
#include "client/support/json_output.h"
#include "client/support/logs.h"
#include "client/support/output.h"
#include "client/support/submissions.h"
#include "client/support/upload_file.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cli/join_flags.h"

namespace botarena::client {
namespace {

class AdminUploadsCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin uploads frogger");
    flags.Text("LADDER", "", ladder_, "Only on this ladder");
    flags.Text("--account", "LABEL", label_, "Only this account's");
    flags.Count("--limit", limit_, 1, 1'000'000, "The newest so many (100)");
    DeclareJson(flags);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::ListUploadsRequest request;
    request.set_label(RepairUtf8(label_));
    request.mutable_filter()->set_ladder(Printable(ladder_));
    std::map<std::string, v1::Scale> scales;
    Table rows = {SubmissionHeadings()};
    rows[0].insert(rows[0].begin(), "label");
    do {
      request.mutable_filter()->set_limit(std::min(limit_, kLargestPage));
      ARENA_ASSIGN_OR_RETURN(const v1::UploadList page,
                             client.Call(&AdminStub::ListUploads, request));
      for (const v1::OwnedUpload& upload : page.uploads()) {
        if (json())
          PrintSubmissionJson(upload.submission(), /*with_build_log=*/false,
                              upload.label());
        const std::string& ladder = upload.submission().ladder();
        if (!scales.contains(ladder))
          scales[ladder] =
              FindLadder(client.arena(), ladder).value_or(v1::Ladder()).scale();
        rows.push_back(SubmissionRow(upload.submission(), scales[ladder]));
        rows.back().insert(rows.back().begin(), upload.label());
      }
      limit_ -= page.uploads_size();
      request.mutable_filter()->set_page_token(page.next_page_token());
    } while (limit_ > 0 && !request.filter().page_token().empty());
    if (!json()) rows.size() > 1 ? PrintTable(rows) : Print("No uploads.");
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  std::string label_;
  int limit_ = 100;
  AdminFlags admin_;
};

class AdminLogsCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin logs 7f3k2m9q1xwz");
    flags.RequiredText("ID", "", id_,
                       "A match, for what all its bots logged; or a "
                       "submission, for its build log");
    DeclareJson(flags);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::GetSubmissionRequest submission;
    submission.set_submission_id(Printable(id_));
    const absl::StatusOr<v1::OwnedUpload> upload =
        client.Call(&AdminStub::GetUpload, submission);
    if (upload.ok()) {
      Note(absl::StrCat(Printable(upload->submission().bot()), " of ",
                        Quoted(upload->label()), ": ",
                        DescribeState(upload->submission())));
      PrintBuildLog(upload->submission(), json());
    }
    if (!absl::IsNotFound(upload.status())) return upload.status();
    v1::MatchRequest match;
    match.set_match_id(Printable(id_));
    ARENA_ASSIGN_OR_RETURN(
        const v1::Logs logs,
        WithContext("it is no submission",
                    client.Call(&AdminStub::GetLogs, match)));
    logs.entries().empty() ? Note("no bot logged anything in this match")
                           : PrintMatchLogs(logs, json());
    return absl::OkStatus();
  }

 private:
  std::string id_;
  AdminFlags admin_;
};

class AdminSourcesCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin sources frogger --out sources");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("--out", "FOLDER", folder_,
                       "A new folder, which gets one for each account");
    flags.Text("--table", "FILE", table_,
               "A .csv or .xlsx file that lists them (FOLDER/sources.csv)");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    return WriteSources(
        client, Printable(ladder_), folder_,
        table_.empty()
            ? (std::filesystem::path(folder_) / "sources.csv").string()
            : table_);
  }

 private:
  std::string ladder_;
  std::string folder_;
  std::string table_;
  AdminFlags admin_;
};

class AdminSubmitCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example(
        "arena admin submit frogger 0004100 bot.py --reason 'sent by mail in "
        "time'");
    flags.RequiredText("LADDER", "", ladder_, "See `arena ladders`");
    flags.RequiredText("LABEL", "", label_, "The account that it is for");
    flags.RequiredText("PATH", "", path_,
                       "A file, a folder, or a zip or tar archive");
    flags.Text("--name", "NAME", name_,
               "The bot's name (that of the account's last upload)");
    flags.Text("--protocol", "P", protocol_, "As for `arena submit`");
    flags.Text("--reason", "TEXT", reason_,
               "Needed after the deadline, and shown beside the standings");
    DeclareJson(flags);
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    v1::UploadForRequest request;
    ARENA_ASSIGN_OR_RETURN(*request.mutable_piece(), ReadUploadFile(path_));
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::Ladder ladder,
                           FindLadder(client.arena(), ladder_));
    request.set_label(RepairUtf8(label_));
    request.set_reason(RepairUtf8(reason_));
    request.mutable_piece()->set_ladder(ladder.name());
    request.mutable_piece()->set_bot(Printable(name_));
    request.mutable_piece()->set_protocol(Printable(protocol_));
    ARENA_ASSIGN_OR_RETURN(const v1::Submission stored,
                           client.UploadFor(std::move(request)));
    const std::string id = Printable(stored.id());
    if (json()) {
      PrintSubmissionJson(stored, /*with_build_log=*/false);
    } else {
      Print("submission ", id, ": ", Printable(stored.bot()), " on ",
            Printable(ladder.name()), ". `arena admin logs ", id,
            "` shows how it fares.");
    }
    if (ladder.has_closing_round())
      Note(
          "The closing round has begun, so it counts only after `arena admin "
          "enter " +
          id + "`.");
    return absl::OkStatus();
  }

 private:
  std::string ladder_;
  std::string label_;
  std::string path_;
  std::string name_;
  std::string protocol_;
  std::string reason_;
  AdminFlags admin_;
};

}  // namespace

void AddAdminUploadCommands(CommandList& commands) {
  commands.Add<AdminUploadsCommand>(
      "uploads", "List everyone's uploads, with their states");
  commands.Add<AdminLogsCommand>(
      "logs", "Print any upload's build log, or a match's logs");
  commands.Add<AdminSourcesCommand>(
      "sources", "Write each account's counted upload to a folder");
  commands.Add<AdminSubmitCommand>("submit",
                                   "Upload a bot on an account's behalf");
}

}  // namespace botarena::client
