#include "client/command.h"
#include "client/support/output.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/files.h"

namespace botarena::client {
namespace {

constexpr char kUsualTokenFile[] = "arena.db.admin-token";

class AdminToken final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin token team-blue");
    flags.RequiredText(
        "LABEL", "", label_,
        "The account's private label; a new one makes an account");
    flags.Text("--admin-token-file", "FILE", token_file_,
               absl::StrCat("As the server wrote it ($ARENA_ADMIN_TOKEN, or ",
                            kUsualTokenFile, ")"));
    DeclareServer(flags, server_);
    flags.Text("--ca", "FILE", ca_file_,
               "Trust this certificate, in PEM; implies TLS");
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const std::string admin_token, FindAdminToken());
    ARENA_ASSIGN_OR_RETURN(Endpoint endpoint, FindEndpoint(server_));
    if (!ca_file_.empty()) ARENA_RETURN_IF_ERROR(endpoint.Trust(ca_file_));
    ARENA_ASSIGN_OR_RETURN(Client client, Client::Connect(endpoint));
    client.set_token(admin_token);
    ARENA_ASSIGN_OR_RETURN(const v1::Token issued, client.IssueToken(label_));
    PrintLine(Printable(issued.token()));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::string> FindAdminToken() const {
    const std::string given = Environment("ARENA_ADMIN_TOKEN");
    if (token_file_.empty() && !given.empty())
      return Within("ARENA_ADMIN_TOKEN", CleanToken(given));
    absl::StatusOr<std::string> token =
        ReadTokenFile(token_file_.empty() ? kUsualTokenFile : token_file_);
    if (token.ok()) return token;
    return Invalid(
        token.status().message(),
        "; the server writes the administrator's token beside its database: "
        "give --admin-token-file or ARENA_ADMIN_TOKEN");
  }

  std::string label_;
  std::string token_file_;
  std::string server_;
  std::string ca_file_;
};

}  // namespace

std::unique_ptr<Command> AdminTokenCommand() {
  return std::make_unique<AdminToken>();
}

}  // namespace botarena::client
