// `arena admin accounts`, `token`, `rename` and `delete`.

#include <filesystem>

#include "absl/strings/str_join.h"
#include "client/admin/admin_client.h"
#include "client/admin/roster.h"
#include "client/admin/token_table.h"
#include "client/commands/command.h"
#include "client/support/output.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/cpp/logins.h"

namespace botarena::client {
namespace {

// Within the largest request that a server takes.
constexpr size_t kLargestRoster = 4'000'000;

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
    flags.Text("--team", "HEADING|N", team_column_,
               "Rows with the same text in this column share an account");
    flags.Switch("--dry-run", dry_run_,
                 "Show the accounts that it would make, and change nothing");
    flags.Switch("--update", update_,
                 "Replace what an earlier roster said of an account");
    flags.Switch("--whole-lines", layout_.whole_lines,
                 "Each line is a label, commas and all");
    flags.Switch("--further-tokens", further_tokens_,
                 "Also give a token to each account that exists");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    const int layouts =
        !layout_.columns.empty() + !team_column_.empty() + layout_.whole_lines;
    if (roster_.empty()) {
      if (out_.empty() && layouts == 0 && !further_tokens_ && !dry_run_ &&
          !update_)
        return List();
      return Invalid("these flags need a ROSTER, which goes before them");
    }
    if (layouts > 1)
      return Invalid("give only one of --column, --team and --whole-lines");
    if (!team_column_.empty())
      layout_ = {.columns = {team_column_}, .is_teams = true};
    if (std::error_code error;
        std::filesystem::equivalent(out_, roster_, error))
      return Invalid("--out must not be the roster itself");
    ARENA_ASSIGN_OR_RETURN(const std::string file,
                           ReadFile(roster_, kMaxFileBytes));
    ARENA_ASSIGN_OR_RETURN(const Roster roster,
                           WithContext(roster_, ReadRoster(file, layout_)));
    for (const std::string& remark : roster.remarks) Note(remark);
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    ARENA_ASSIGN_OR_RETURN(const v1::AddAccountsResponse planned,
                           Send(client, roster, /*dry_run=*/true));
    if (!dry_run_) return Add(client, roster);
    PrintPlan(roster, planned);
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::AddAccountsResponse> Send(const AdminClient& client,
                                               const Roster& roster,
                                               bool dry_run) const {
    v1::AddAccountsRequest request;
    request.mutable_labels()->Add(roster.labels.begin(), roster.labels.end());
    request.mutable_entries()->Add(roster.entries.begin(),
                                   roster.entries.end());
    request.set_further_tokens(further_tokens_);
    request.set_update(update_);
    request.set_dry_run(dry_run);
    if (request.ByteSizeLong() > kLargestRoster)
      return Invalid(
          "the roster has too many cells; split it, or leave some columns out");
    return client.Call(&AdminStub::AddAccounts, request);
  }

  static void PrintPlan(const Roster& roster,
                        const v1::AddAccountsResponse& planned) {
    Table rows = {{"label", ">people"}};
    for (size_t i = 0; i < roster.labels.size(); ++i)
      rows.push_back({roster.labels[i],
                      absl::StrCat(roster.entries.empty()
                                       ? 1
                                       : roster.entries[i].rows_size())});
    PrintTable(rows);
    Print("This would make ",
          Counted(std::ssize(roster.labels) - planned.existing(), "account"),
          ", and issue ", Counted(planned.issued_size(), "token"),
          ". Nothing has changed.");
  }

  absl::Status Add(const AdminClient& client, const Roster& roster) const {
    TokenTable tokens;
    ARENA_RETURN_IF_ERROR(tokens.Open(out_, roster));
    ARENA_ASSIGN_OR_RETURN(const v1::AddAccountsResponse added,
                           Send(client, roster, /*dry_run=*/false));
    ARENA_RETURN_IF_ERROR(tokens.Write(added, roster));
    const int accounts = static_cast<int>(roster.labels.size());
    const int made = accounts - added.existing();
    Note(absl::StrCat("Made ", Counted(made, "account"), ", and issued ",
                      Counted(added.issued_size(), "token"), "."));
    if (added.existing() > 0 && !further_tokens_) {
      Note(absl::StrCat(added.existing(),
                        " existed already, and their tokens still hold. If "
                        "those are lost, give --further-tokens."));
    }
    if (const int revoked = accounts - added.issued_size();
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
  std::string team_column_;
  bool further_tokens_ = false;
  bool dry_run_ = false;
  bool update_ = false;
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

class AdminRenameCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin rename 'Red Tem' 'Red Team'");
    flags.RequiredText("LABEL", "", label_, "The account's label");
    flags.RequiredText("NEW", "", new_label_, "Its new label");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::RenameAccountRequest request;
    request.set_label(RepairUtf8(label_));
    request.set_new_label(RepairUtf8(new_label_));
    return client.PrintReport(&AdminStub::RenameAccount, request);
  }

 private:
  std::string label_;
  std::string new_label_;
  AdminFlags admin_;
};

class AdminDeleteCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin delete 'Test Student'");
    flags.RequiredText("LABEL", "", label_, "The account's label");
    flags.Switch("--with-bots", with_bots_,
                 "Even if it has entered; its sources and logs are erased");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::DeleteAccountRequest request;
    request.set_label(RepairUtf8(label_));
    request.set_with_bots(with_bots_);
    return client.PrintReport(&AdminStub::DeleteAccount, request);
  }

 private:
  std::string label_;
  bool with_bots_ = false;
  AdminFlags admin_;
};

}  // namespace

void AddAdminAccountCommands(CommandList& commands) {
  commands.Add<AdminAccountsCommand>(
      "accounts", "Make accounts from a roster, or list them");
  commands.Add<AdminTokenCommand>(
      "token", "Issue a token for an account, or revoke its tokens");
  commands.Add<AdminRenameCommand>("rename", "Give an account another label");
  commands.Add<AdminDeleteCommand>("delete", "Delete an account");
}

}  // namespace botarena::client
