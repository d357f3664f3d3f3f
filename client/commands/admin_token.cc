#include "client/admin/admin_client.h"
#include "client/command.h"
#include "client/support/output.h"
#include "sdk/cpp/internal/logins.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

class AdminToken final : public Command {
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
    ARENA_ASSIGN_OR_RETURN(const AdminClient client,
                           AdminClient::Connect(admin_));
    if (metrics_) {
      PrintLine(MetricsTokenFor(client.arena().token()));
      return absl::OkStatus();
    }
    if (revoke_) {
      ARENA_ASSIGN_OR_RETURN(const v1::RevokeTokensResponse response,
                             client.RevokeTokens(label_));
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
    ARENA_ASSIGN_OR_RETURN(const auto added, client.AddAccounts(request));
    if (!added.issued().empty()) {
      Note("Made the new account " + Quoted(label_) + ".");
      return added.issued(0).token();
    }
    ARENA_ASSIGN_OR_RETURN(const v1::Token further, client.IssueToken(label_));
    return further.token();
  }

  std::string label_;
  bool revoke_ = false;
  bool metrics_ = false;
  AdminFlags admin_;
};

}  // namespace

std::unique_ptr<Command> AdminTokenCommand() {
  return std::make_unique<AdminToken>();
}

}  // namespace botarena::client
