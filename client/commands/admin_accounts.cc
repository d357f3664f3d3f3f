// `arena admin accounts` and `token`.
#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "absl/strings/str_join.h"
#include "client/admin/admin_client.h"
#include "client/admin/csv.h"
#include "client/admin/roster.h"
#include "client/commands/command.h"
#include "client/support/output.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cpp/logins.h"

namespace botarena::client {
namespace {

constexpr char kHeadings[] = "label,token\n";

// Some editors save a file without a newline at its end.
bool LacksLastNewline(const std::string& path) {
  std::ifstream file(path);
  char last = '\n';
  file.seekg(-1, std::ios::end).get(last);
  return last != '\n';
}

class AdminAccountsCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin accounts roster.csv --out tokens.csv");
    flags.Text("ROSTER", "", roster_,
               "CSV, or a label on each line; without it, lists the accounts");
    flags.Text("--out", "FILE", out_,
               "Add the new tokens to this file, instead of printing them");
    flags.List("--column", "HEADING|N", layout_.columns,
               "The column that holds the labels; several are joined");
    flags.Switch("--whole-lines", layout_.whole_lines,
                 "Each line is a label, commas and all");
    flags.Switch("--further-tokens", further_tokens_,
                 "Also give a token to each account that exists");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    if (roster_.empty()) {
      if (out_.empty() && layout_.columns.empty() && !layout_.whole_lines &&
          !further_tokens_) {
        return List();
      }
      return Invalid("these flags need a ROSTER, which goes before them");
    }
    if (layout_.whole_lines && !layout_.columns.empty()) {
      return Invalid("give --column or --whole-lines, not both");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           ReadFile(roster_, kMaxFileBytes));
    ARENA_ASSIGN_OR_RETURN(const Roster roster,
                           WithContext(roster_, ReadRoster(file, layout_)));
    for (const std::string& remark : roster.remarks) Note(remark);
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    // A token cannot be shown again, so its file is opened first.
    std::ofstream tokens;
    if (!out_.empty()) ARENA_RETURN_IF_ERROR(OpenToAppend(tokens));
    return Add(client, roster, out_.empty() ? std::cout : tokens);
  }

 private:
  absl::Status OpenToAppend(std::ofstream& tokens) const {
    umask(S_IRWXG | S_IRWXO);
    std::error_code error;
    if (std::filesystem::equivalent(out_, roster_, error)) {
      return Invalid("--out must not be the roster itself");
    }
    tokens.open(out_, std::ios::app | std::ios::ate);
    if (tokens && tokens.tellp() == 0) tokens << kHeadings << std::flush;
    if (tokens && tokens.tellp() > 0 && LacksLastNewline(out_))
      tokens << '\n' << std::flush;
    if (tokens) return absl::OkStatus();
    return Invalid(out_, ": ", DescribeErrno(errno));
  }

  absl::Status Add(const AdminClient& client, const Roster& roster,
                   std::ostream& tokens) const {
    v1::AddAccountsRequest request;
    request.mutable_labels()->Add(roster.labels.begin(), roster.labels.end());
    request.set_further_tokens(further_tokens_);
    ARENA_ASSIGN_OR_RETURN(const v1::AddAccountsResponse added,
                           client.Call(&AdminStub::AddAccounts, request));
    if (out_.empty()) tokens << kHeadings;
    for (const auto& issued : added.issued()) {
      tokens << TextCell(issued.label()) << ',' << TextCell(issued.token())
             << '\n';
    }
    if (!tokens.flush()) {
      return absl::DataLossError(
          "the tokens could not be written; run this again with "
          "--further-tokens");
    }
    const int made = request.labels_size() - added.existing();
    Note(absl::StrCat("Made ", Counted(made, "account"), ", and issued ",
                      Counted(added.issued_size(), "token"), "."));
    if (added.existing() > 0 && !further_tokens_) {
      Note(absl::StrCat(added.existing(),
                        " existed already, and their tokens still hold. If "
                        "those are lost, give --further-tokens."));
    }
    if (const int revoked = request.labels_size() - added.issued_size();
        revoked > 0 && further_tokens_) {
      Note(absl::StrCat("Passed over ", Counted(revoked, "revoked account"),
                        "; `arena admin token` lets one in again."));
    }
    return absl::OkStatus();
  }

  absl::Status List() const {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(const auto accounts, client.ListAccounts());
    Table rows = {{"label", ">tokens", "bots"}};
    for (const v1::AccountList::Item& item : accounts) {
      rows.push_back({item.account().label(), absl::StrCat(item.tokens()),
                      absl::StrJoin(item.account().bots(), " ")});
    }
    PrintTable(rows);
    return absl::OkStatus();
  }

  std::string roster_;
  std::string out_;
  RosterLayout layout_;
  bool further_tokens_ = false;
  AdminFlags admin_;
};

class AdminTokenCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin token team-blue");
    flags.Text("LABEL", "", label_,
               "The account's private label; a new one makes an account");
    flags.Switch("--revoke", revoke_, "End all of its tokens instead");
    flags.Switch("--metrics", metrics_, "Print the token for /metrics instead");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    if (label_.empty() != metrics_ || (metrics_ && revoke_)) {
      return Invalid("give either a LABEL or --metrics");
    }
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    if (metrics_) {
      PrintLine(MetricsTokenFor(client.arena().token()));
      return absl::OkStatus();
    }
    if (revoke_) {
      v1::RevokeTokensRequest request;
      request.set_label(RepairUtf8(label_));
      ARENA_ASSIGN_OR_RETURN(const v1::RevokeTokensResponse response,
                             client.Call(&AdminStub::RevokeTokens, request));
      Print("Revoked ", Counted(response.revoked(), "token"), " of ",
            Quoted(label_), ". Its bots and results stay.");
      return absl::OkStatus();
    }
    ARENA_ASSIGN_OR_RETURN(const std::string token, Issue(client));
    PrintLine(Printable(token));
    return absl::OkStatus();
  }

 private:
  // Says when it makes an account, since the label may have been mistyped.
  absl::StatusOr<std::string> Issue(const AdminClient& client) const {
    v1::AddAccountsRequest request;
    request.add_labels(RepairUtf8(label_));
    ARENA_ASSIGN_OR_RETURN(const auto added,
                           client.Call(&AdminStub::AddAccounts, request));
    if (!added.issued().empty()) {
      Note("Made the new account " + Quoted(label_) + ".");
      return added.issued(0).token();
    }
    v1::IssueTokenRequest issue;
    issue.set_label(RepairUtf8(label_));
    ARENA_ASSIGN_OR_RETURN(const v1::Token further,
                           client.Call(&AdminStub::IssueToken, issue));
    return further.token();
  }

  std::string label_;
  bool revoke_ = false;
  bool metrics_ = false;
  AdminFlags admin_;
};

}  // namespace

void AddAdminAccountCommands(CommandList& commands) {
  commands.Add<AdminAccountsCommand>(
      "accounts", "Make accounts from a roster, or list them");
  commands.Add<AdminTokenCommand>(
      "token", "Issue a token for an account, or revoke its tokens");
}

}  // namespace botarena::client
